#!/usr/bin/env bash
# Checks that a program serves the site's page and script, and offers a game or agent:
#   check-site.sh KIBITZ NAME [ARGS OF SERVE]
set -euo pipefail
work=$(mktemp -d)
mkfifo "$work/banner"
"$1" serve --port 0 --data "$work/data" --log "$work/log" "${@:3}" >"$work/banner" &
server=$!
trap 'kill "$server"; wait "$server"; rm -rf "$work"' EXIT
exec 3<"$work/banner"
read -r -u 3 line
python3 - "${line##* }" "$2" <<'PYTHON'
import re, sys, urllib.parse, urllib.request

opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
fetch = lambda path: opener.open(urllib.parse.urljoin(sys.argv[1], path)).read().decode()
assert len(fetch(re.search(r'<script[^>]* src="([^"]+)"', fetch("/"))[1])) > 1000
assert f'"{sys.argv[2]}"' in fetch("/api/site")
PYTHON
