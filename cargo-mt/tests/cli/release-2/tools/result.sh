# Runs one relation under plain `cargo test`, prints its result file, and exits as cargo did.
rm -rf written
MT_REPORT="$PWD/written" cargo test --lib -- --include-ignored --exact "$1" >&2
status=$?
grep -rl first_failure written | while read -r file; do cat "$file"; done
exit $status
