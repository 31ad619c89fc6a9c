#!/usr/bin/env bash
# Builds the fuzzer, and runs targets one after another: fuzz/run.sh SECONDS [TARGET…]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?give the seconds for each target}
shift
work=$PWD/target/fuzz
fuzzer=$PWD/target/debug/examples/mexbook-fuzz

# With the same versions and folder as the main package, its compiled dependencies are reused.
[ fuzz/Cargo.lock -nt Cargo.lock ] || cp Cargo.lock fuzz/
RUSTC_WRAPPER=$PWD/fuzz/instrument.sh cargo build --examples --manifest-path fuzz/Cargo.toml --target-dir target
fuzz/seed.sh "$work"
[ "$#" -gt 0 ] || mapfile -t all < <(FUZZ_TARGET='' "$fuzzer")

# `use` and `csv` read from the current folder.
cd tests/calc/files
for target in "$@" "${all[@]}"; do
  findings=$work/findings/$target log=$work/$target.log
  rm -rf "$findings" "$log"
  mkdir -p "$findings" "$work"/{corpus,seeds}/"$target"
  end=$((SECONDS + seconds))
  # A hang or a full memory ends libFuzzer, which then starts again for the time that is left.
  while [ "$SECONDS" -lt "$end" ]; do
    FUZZ_TARGET=$target FUZZ_FINDINGS=$findings "$fuzzer" \
      -max_total_time=$((end - SECONDS)) -timeout=10 -rss_limit_mb=2048 -max_len=600 \
      -dict="$work/words.dict" -artifact_prefix="$findings/" -print_final_stats=1 \
      -entropic=0 -len_control=0 -print_funcs=0 \
      "$work"/{corpus,seeds}/"$target" >>"$log" 2>&1 || sleep 1
  done
  awk -v target="$target" '/number_of_executed_units/ { n += $2 } END { print target ": " n " runs" }' "$log"
done
if find "$work/findings" -type f | grep .; then
  exit 1
fi
