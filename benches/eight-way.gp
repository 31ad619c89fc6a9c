\\ Counts the eight-way families of 7 cards, the slot included. Run with `gp -q`.
\\ It tries only fixed cards that sum to 2 modulo 3 and end in 1, 3, 7 or 9, and gives up on
\\ them at the first composite member. `ispseudoprime` is a proof below 2^64.

default(debugmem, 0);
default(parisize, "200M");

cards = 7;
fills = [2, 3, 5, 6, 8, 9, 11, 12];
scale(rank) = if(rank < 10, 10, 100);

\\ Every row of n cards, as [the number it spells, 10 to the power of its length].
rows(n) =
{
  if(n == 0, return([[0, 1]]));
  concat([[[row[1] * scale(rank) + rank, row[2] * scale(rank)] | rank <- [1..13]] | row <- rows(n - 1)]);
}

is_family(left, right, shift) =
{
  foreach(fills, fill, if(!ispseudoprime((left * scale(fill) + fill) * shift + right), return(0)));
  1;
}

{
  found = 0;
  for(slot = 0, cards - 2,
    \\ The last few cards are listed once, and sorted by their remainders modulo 3.
    listed = min(3, cards - 1 - slot);
    endings = [row | row <- rows(listed), gcd(row[1], 10) == 1];
    by_remainder = vector(3, r, [row | row <- endings, row[1] % 3 == r - 1]);
    middles = rows(cards - 1 - slot - listed);
    foreach(rows(slot), left,
      foreach(middles, middle,
        foreach(by_remainder[(2 - left[1] - middle[1]) % 3 + 1], ending,
          found += is_family(left[1], middle[1] * ending[2] + ending[1], middle[2] * ending[2])))));
  print(found);
}
quit
