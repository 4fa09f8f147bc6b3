#!/usr/bin/env bash
# Checks that every example holds or fails as intended, under CI's seeds and under seeds 1 to 20.
# An argument sets another last seed.
set -euo pipefail
cd "$(dirname "$0")"

check() {
  local output
  if ! output=$(env MT_SAVE=0 "$1" cargo test --quiet --all-features --tests 2>&1); then
    printf '%s\nfailed with %s\n' "$output" "$1" >&2
    exit 1
  fi
  echo "as intended with $1"
}

unset MT_SEED MT_CASES MT_REPLAY
check CI=1
for seed in $(seq "${1:-20}"); do
  check "MT_SEED=$seed"
done
