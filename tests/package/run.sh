#!/usr/bin/env bash
# Installs a build, then builds and runs the C++ examples outside the tree: run.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/prefix" >/dev/null
cd "$work"

# Without optimisation, which would take longer than it saves.
build() {
  cmake -S "prefix/share/doc/kibitz/examples/$1" -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING
  cmake --build "$1"
}

# beats_random AGENT FIELD: reads the results of a study or a tournament.
beats_random() {
  python3 -c '
import json, sys
results = {row["agent"]: row[sys.argv[2]] for row in json.load(sys.stdin)["results"]}
assert results[sys.argv[1]] > results["random"], results' "$@"
}

build agent
agent/my_kibitz study pandemic --agent random --agent planner:width=4,eval=full_cities --games 20 \
  --out paired --json | beats_random planner:width=4,eval=full_cities mean_score
agent/my_kibitz study pandemic --agent random --agent firefighter --games 50 --out study --json |
  beats_random firefighter mean_score

build game
game/my_kibitz check liars_dice
for agent in odds mcts:simulations=100 "exec:python3 $1/examples/bots/exec_python.py"; do
  game/my_kibitz tournament liars_dice --agent random --agent "$agent" --games 40 --json >results.json
  grep -vq '"forfeits":[1-9]' results.json
  case $agent in exec:*) ;; *) beats_random "$agent" wins <results.json ;; esac
done
game/my_kibitz play liars_dice --set dice=1 --record game.jsonl >/dev/null
game/my_kibitz replay game.jsonl --json | grep -q '"over":true'
"$1/scripts/check-site.sh" game/my_kibitz liars_dice
