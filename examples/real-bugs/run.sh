#!/bin/sh
# Runs every case over 20 seeds: on the releases with the bugs, and on those that mend them.
# Compatible versions of a crate cannot share a lock file, so each side is a workspace.
set -eu
cd "$(dirname "$0")"
for side in buggy unfixed fixed; do
  cargo test --quiet --locked --manifest-path $side/Cargo.toml --target-dir target survey -- --nocapture
done

# The relations of the latest releases run once. Those that are violated have `should_fail`.
cargo test --quiet --locked --manifest-path current/Cargo.toml --target-dir target
