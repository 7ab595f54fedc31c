#!/usr/bin/env bash
# Runs each libFuzzer target for SECONDS, or with no time given for a short, seeded number of inputs.
# Usage: ./dev fuzz [SECONDS], or after that has built them: ./dev run tools/fuzz.sh SECONDS TARGET...
set -euo pipefail

seconds=${1:-}
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
node tests/fuzz/seeds.mjs "$corpus"

length=(-seed=1 -runs=10000)
[[ -z $seconds ]] || length=("-max_total_time=$seconds")
for name in "${@:2}"; do
  log=build/fuzz/$name.log
  if ! "build/fuzz/tests/fuzz/fuzz_$name" "${length[@]}" -max_len=4096 -timeout=60 -rss_limit_mb=4096 \
    -artifact_prefix="build/fuzz/$name-" "$corpus/$name" >"$log" 2>&1; then
    tail -n 60 "$log" >&2
    exit 1
  fi
  echo "$name: $(tail -n 1 "$log")"
done
