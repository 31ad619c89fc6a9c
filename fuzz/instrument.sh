#!/usr/bin/env bash
# Cargo's RUSTC_WRAPPER. It adds libFuzzer's counters to mexbook alone, so that the dependencies
# need no build of their own and run at full speed.
if [[ " $* " != *" --crate-name mexbook "* ]]; then
  exec "$@"
fi
exec "$@" --cfg fuzzing -C lto=off -C passes=sancov-module \
  -C llvm-args=-sanitizer-coverage-level=3 \
  -C llvm-args=-sanitizer-coverage-inline-8bit-counters \
  -C llvm-args=-sanitizer-coverage-pc-table \
  -C llvm-args=-sanitizer-coverage-trace-compares
