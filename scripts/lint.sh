# shellcheck shell=bash
# The formatters and linters. Sourced by ./dev, which runs these at the top of the checkout.

llvm_tool() { command -v "$1-19" || command -v "$1"; }

# Passes the tracked and new files that match PATTERNS to COMMAND: on_files "PATTERNS" COMMAND...
on_files() {
  local patterns file files=()
  read -ra patterns <<<"$1"
  shift
  while IFS= read -rd '' file; do
    [ ! -f "$file" ] || files+=("$file")
  done < <(git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}")
  [ ${#files[@]} = 0 ] || "$@" "${files[@]}"
}

format() { on_files "*.cpp *.hpp *.c" "$(llvm_tool clang-format)" "$@"; }

# Reading each layer as one file spares parsing the same library headers over and over.
tidy_layers() {
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/sanitize/compile_commands.json |
    grep -v /generated/ | { grep -E "/build/sanitize/.*(${1:-.})" || true; } | tr '\n' '\0' |
    xargs -0 -r -n 1 -P "$(cores)" "${clang_tidy[@]}" -p build/sanitize
}

# The Python module is no part of the sanitizers' build, so its flags are given here.
tidy_bindings() {
  local nanobind python
  nanobind=$(build/venv/bin/python -m nanobind --include_dir)
  python=$(build/venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
  printf '#include "%s"\n' "$PWD"/python/bindings/*.cpp >build/sanitize/bindings.cpp
  "${clang_tidy[@]}" build/sanitize/bindings.cpp -- -std=c++20 '-DKIBITZ_VERSION=""' -I "$PWD/src" \
    -I "$PWD/python" -isystem "$nanobind" -isystem "$python" ${CONDA_PREFIX:+-isystem "$CONDA_PREFIX/include"}
}

# Clang takes GCC 12's own std::stable_sort for deprecated code; the compiler still warns of ours.
tidy() {
  local clang_tidy=("$(command -v clang-tidy-22 || llvm_tool clang-tidy)" --quiet --config-file=.clang-tidy
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations)
  {
    tidy_layers "$@"
    ! grep -qE "${1:-.}" <<<python/bindings || tidy_bindings
  } 2>&1 | sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

# Debian's fmt finds fmt::join without this header, and conda-forge's does not.
lint_includes() {
  ! git grep -l fmt::join -- '*.?pp' | xargs grep -L '<fmt/ranges.h>' | grep . ||
    die "these files use fmt::join, and must include <fmt/ranges.h>"
}

lint() {
  format --dry-run --Werror
  lint_includes
  on_files "*.py *.pyi" ruff format --quiet --check
  on_files "*.py *.pyi" ruff check --quiet
  on_files "*.py *.pyi :!tests/python" mypy --no-error-summary
  on_files "dev .ci/run *.sh scripts/kibitz-python" shellcheck --external-sources
  lint_web
  tidy "$@"
  say "no lint found"
}
