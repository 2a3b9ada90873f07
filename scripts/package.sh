#!/usr/bin/env bash
# Packs a build, then unpacks each package outside the checkout and uses it: package.sh BUILD_DIR [OUT_DIR]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset KIBITZ_PYTHON

use() (
  local prefix=$1
  cd "$(mktemp -d "$work/use-XXXXXX")"
  PATH=$prefix/bin:$PATH
  kibitz study --games 1 --out study >study.txt 2>&1 || { cat study.txt && false; }
  grep -q '<svg' study/report.html
  "$root/scripts/check-site.sh" kibitz pandemic
  GameMaster "@$prefix/share/kibitz/Random.vs.Random.txt" >transcript.txt 2>&1
  grep -q 'FINAL Random' transcript.txt
  ls "$prefix"/share/{bash-completion/completions/kibitz,zsh/*/_kibitz,fish/*/kibitz.fish} \
    "$prefix"/share/doc/kibitz/{LICENSE,docs/bots.md,third-party/preact} >/dev/null
)

(umask 022 && cpack --config "$1/CPackConfig.cmake" -B "$work/made" >&2)

dpkg-deb --extract "$work"/made/*.deb "$work/deb"
dpkg-deb --field "$work"/made/*.deb Depends | grep -q libsqlite3
use "$work/deb/usr"

mkdir "$work/tar"
tar -xzf "$work"/made/*.tar.gz -C "$work/tar" --strip-components=1
if ldd "$work/tar/bin/kibitz" | grep -F '=>' | grep -vF "$work/tar" |
  grep -vE 'lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so'; then
  echo "The tarball needs those libraries, and does not have them." >&2
  exit 1
fi
use "$work/tar"

if [ $# -gt 1 ]; then
  mkdir -p "$2"
  for package in "$work"/made/*.{deb,tar.gz}; do
    cp "$package" "$2"
    echo "$2/${package##*/}"
  done
fi
