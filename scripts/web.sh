# shellcheck shell=bash
# The tools of web/. Sourced by ./dev, which sets $root.

find_chromium() {
  local name
  for name in "${KIBITZ_CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if command -v "$name"; then return; fi
  done
  return 1
}

find_firefox() { command -v "${KIBITZ_FIREFOX:-}" || command -v firefox-esr || command -v firefox; }

need_web_tools() {
  need build
  node "${root:?}/web/tools/install.js" --dev
}

# web_tool NAME [ARGS]: runs a program of web/node_modules in web/.
web_tool() { (cd "${root:?}/web" && "node_modules/.bin/$1" "${@:2}"); }

# Where the system has no Chromium, Playwright fetches its own.
need_browser() {
  need build test
  need_web_tools
  if KIBITZ_FIREFOX=$(find_firefox); then export KIBITZ_FIREFOX; fi
  if KIBITZ_CHROMIUM=$(find_chromium); then
    export KIBITZ_CHROMIUM
    return
  fi
  web_tool playwright install --only-shell chromium ||
    say "the browser tests will fail: install Chromium or Chrome, or name it in KIBITZ_CHROMIUM"
}

lint_web() {
  web_tool biome ci --error-on-warnings --colors=off
  web_tool tsc
}
