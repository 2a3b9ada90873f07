# shellcheck shell=bash
# The virtual environment build/venv, and the Python module. Sourced by ./dev, which sets $root.

pip_packages() {
  case $1 in
    module) echo 'nanobind>=3.1,<4' 'numpy>=1.24' cloudpickle ;;
    dask) echo 'dask[distributed]' ;;
    llm) echo openai ;;
    data) echo pyarrow ;;
    test) echo openai pyarrow pytest pandas gymnasium pettingzoo 'dask[distributed]' optuna matplotlib nbclient ipykernel ;;
    fuzz) echo atheris ;;
    lint) echo 'ruff==0.12.*' 'mypy==1.17.*' pandas-stubs ;;
  esac
}

# need_pip GROUP...
need_pip() {
  local venv=${root:?}/build/venv group wanted
  # With the system's packages, so that an agent can import what its author has installed.
  [ -x "$venv/bin/pip" ] || python3 -m venv --clear --system-site-packages "$venv"
  for group in "$@"; do
    read -ra wanted <<<"$(pip_packages "$group")"
    [ "$(cat "$venv/has-$group" 2>/dev/null)" != "${wanted[*]}" ] || continue
    say "installing with pip into build/venv: ${wanted[*]}"
    "$venv/bin/pip" install -q --disable-pip-version-check "${wanted[@]}"
    echo "${wanted[*]}" >"$venv/has-$group"
  done
  for group in "$venv"/lib/python3*/site-packages; do
    grep -qsxF "$root/python" "$group/kibitz.pth" || echo "$root/python" >"$group/kibitz.pth"
  done
}

# configure_python [GROUP]: adds the module to the release build.
configure_python() {
  need build python
  need_pip module "$@"
  configure release KIBITZ_PYTHON "-DPython_EXECUTABLE=$root/build/venv/bin/python"
}

build_python() {
  configure_python "$@"
  compile release kibitz_python
}
