#!/usr/bin/env bash
# Installs a build, then builds and runs the C++ examples outside the tree, both today's and those of
# the first release: run.sh SOURCE_DIR BUILD_DIR [PYTHON]. PYTHON is one that can import kibitz.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$2" --prefix "$work/prefix" >/dev/null
cd "$work"

examples=$work/prefix/share/doc/kibitz/examples

# build SOURCE FOLDER. Without optimisation, which would take longer than it saves.
build() {
  cmake -S "$1" -B "$2" -G Ninja -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_PREFIX_PATH="$work/prefix" --log-level=WARNING
  cmake --build "$2"
}

# beats_random AGENT FIELD: reads the results of a study or a tournament.
beats_random() {
  python3 -c '
import json, sys
results = {row["agent"]: row[sys.argv[2]] for row in json.load(sys.stdin)["results"]}
assert results[sys.argv[1]] > results["random"], results' "$@"
}

build "$examples/agent" agent
agent/my_kibitz study pandemic --agent random --agent planner:width=4,eval=full_cities --games 20 \
  --out paired --json | beats_random planner:width=4,eval=full_cities mean_score
agent/my_kibitz study pandemic --agent random --agent firefighter --games 50 --out study --json |
  beats_random firefighter mean_score

build "$examples/game" game
game/my_kibitz check liars_dice
for agent in odds mcts:simulations=100 "exec:python3 $1/examples/bots/exec_python.py"; do
  game/my_kibitz tournament liars_dice --agent random --agent "$agent" --games 40 --json >results.json
  grep -vq '"forfeits":[1-9]' results.json
  case $agent in exec:*) ;; *) beats_random "$agent" wins <results.json ;; esac
done
game/my_kibitz play liars_dice --set dice=1 --record game.jsonl >/dev/null
game/my_kibitz replay game.jsonl --json | grep -q '"over":true'
"$1/scripts/check-site.sh" game/my_kibitz liars_dice
# Each seat sees its 6 faces, 2 counts of dice and one of 25 bids.
game/self_play | grep -E '^Seat 0 won [1-9][0-9]+ of [1-9][0-9]+ games, seeing 33 numbers'

build "$1/tests/package/version_1/agent" old_agent
old_agent/my_kibitz study pandemic --agent random --agent firefighter --games 50 --out old --json |
  beats_random firefighter mean_score
build "$1/tests/package/version_1/game" old_game
old_game/my_kibitz check liars_dice
old_game/my_kibitz tournament liars_dice --agent random --agent odds --games 40 --fresh --json |
  beats_random odds wins

[ $# -gt 2 ] || exit 0
export KIBITZ_PYTHON=$3
counter=py:$examples/game/counter.py:Counter
game/my_kibitz tournament liars_dice --agent random --agent "$counter" --games 40 --fresh --json |
  beats_random "$counter" wins
# It forfeits, which fails the check, unless its view has all that is promised.
probe=py:$1/tests/package/probe.py:Probe
game/my_kibitz check liars_dice "$probe:observations=true"
old_game/my_kibitz check liars_dice "$probe:observations=false"
