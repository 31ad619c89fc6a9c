\\ Counts the prime quadruplets p, p + 2, p + 6, p + 8 below 10^9. Run with `gp -q`.
\\ Apart from 5, 7, 11, 13, the first prime of a quadruplet is 11, 101 or 191 modulo 210.
\\ `ispseudoprime` is gp's fastest test, and is a proof below 2^64.

is_quadruplet(p) = ispseudoprime(p) && ispseudoprime(p + 2) && ispseudoprime(p + 6) && ispseudoprime(p + 8);

{
  found = 1;
  foreach([11, 101, 191], first,
    forstep(p = first, 10^9 - 9, 210, found += is_quadruplet(p)));
  print(found);
}
quit
