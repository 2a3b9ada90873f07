#!/usr/bin/env bash
# Runs the fuzzer of a build: fuzz.sh BUILD_DIR [TARGET|all|FINDING] [SECONDS]
set -euo pipefail
fuzzer=$1/bin/fuzzer
python=$1/../venv/bin/python
sources=$(cd "$(dirname "$0")/../tests/fuzz" && pwd)
wanted=${2:-all}
[ ! -f "$wanted" ] || wanted=$(realpath "$wanted")

# An input can reach no file outside this folder.
mkdir -p "$1"/work/{findings,logs}
cd "$1/work"
TMPDIR=$(mktemp -d "$PWD/scratch-XXXXXX")
trap 'rm -rf "$TMPDIR"' EXIT
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1

# fuzz TARGET ARGS...: a parser in Python has a script of its own, which takes libFuzzer's flags too.
fuzz() {
  if [ -f "$sources/$1.py" ]; then
    "$python" "$sources/$1.py" "${@:2}"
  else
    "$fuzzer" "--target=$1" "${@:2}"
  fi
}

if [ -f "$wanted" ]; then
  name=${wanted##*/}
  fuzz "${name%%-*}" "$wanted"
  exit
fi

targets=$("$fuzzer" && basename -s .py "$sources"/*.py)
if [ "$wanted" != all ]; then
  grep -qxF -- "$wanted" <<<"$targets" || {
    echo "dev: unknown target \"$wanted\"; known: all ${targets//$'\n'/ }" >&2
    exit 2
  }
  targets=$wanted
fi

# For speed, leaks are looked for once, at the end, and allocations keep a short stack.
export ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=32
status=0
for target in $targets; do
  mkdir -p "corpus/$target"
  log=$PWD/logs/$target.log
  verdict="nothing found"
  fuzz "$target" "-max_total_time=${3:-60}" -timeout=60 -close_fd_mask=3 \
    -mutate_depth=2 -detect_leaks=0 -print_final_stats=1 "-artifact_prefix=$PWD/findings/$target-" \
    "corpus/$target" "seeds/$target" </dev/null >"$log" 2>&1 || {
    verdict="FAILED: see $log, and give ./dev fuzz the file that it names"
    status=1
  }
  printf '%-24s %9s inputs  %s\n' "$target" \
    "$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")" "$verdict"
done
exit $status
