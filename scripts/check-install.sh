#!/usr/bin/env bash
# Installs the last commit as a user would, from a wheel and from a git URL, each into a clean
# virtual environment outside the checkout, and uses it. The two builds share ccache.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd -P)
commit=$(git -C "$root" rev-parse HEAD)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset KIBITZ_PYTHON PYTHONPATH
# With the build folder inside each source tree, the compiler sees the same relative paths.
export TMPDIR=$work CCACHE_BASEDIR=$work CCACHE_NOHASHDIR=1 SKBUILD_BUILD_DIR=build/wheel
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1

use() {
  local bin=$work/$1/bin
  mkdir "$work/$1-use"
  cd "$work/$1-use"
  cp "$root/examples/python/agent.py" .
  "$bin/kibitz" study pandemic --agent best --agent py:agent.py:Healer --games 2 --out study
  grep -q '<svg' study/report.html
  "$bin/python" agent.py 2
  "$bin/python" -c 'import game_logic, kibitz.pandemic; kibitz.Batch("hanabi", 2)'

  "$root/scripts/check-site.sh" "$bin/kibitz" healer --bot pandemic:healer=py:agent.py:Healer
  echo "The $1 install works."
}

cd "$work"
git clone -q "$root" source
# What ./dev leaves in a checkout must stay out of the wheel.
mkdir source/python/kibitz/bin
touch source/python/kibitz/{stale.so,bin/stale}
python3 -m venv wheel
wheel/bin/pip wheel --no-deps --wheel-dir dist ./source
rm -rf source
wheel/bin/pip install dist/kibitz-*.whl
[ -z "$(find wheel -path '*/kibitz/*' -name 'stale*')" ]
ls -l dist
use wheel

python3 -m venv "$work/git"
"$work/git/bin/pip" install "git+file://$root@$commit"
use git
