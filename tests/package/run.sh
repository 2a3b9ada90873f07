#!/usr/bin/env bash
# Installs a build, then uses it from outside the tree: run.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/prefix" >/dev/null
cp -R "$1/examples/agent" "$work/agent"
cd "$work"

prefix/bin/GameMaster @prefix/share/kibitz/Random.vs.Random.txt >transcript.txt
grep -q 'FINAL Random' transcript.txt

cmake -S agent -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING
cmake --build build
build/my_kibitz study pandemic --agent random --agent firefighter --games 50 --out study --json |
  python3 -c '
import json, sys
results = {row["agent"]: row for row in json.load(sys.stdin)["results"]}
assert results["firefighter"]["games"] == 50
assert results["firefighter"]["mean_score"] > results["random"]["mean_score"], results'
