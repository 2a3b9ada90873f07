# shellcheck shell=bash
# Installs what a job needs and does not have. Sourced by ./dev, which sets $root.

apt_packages() {
  case $1 in
    build)
      echo g++ cmake ninja-build ccache pkg-config libcli11-dev libfmt-dev libsqlite3-dev \
        libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev nlohmann-json3-dev libsodium-dev
      command -v npm >/dev/null || echo nodejs npm
      # Debian 12's default Boost is too old, and other releases have no package of this name.
      if grep -qs bookworm /etc/os-release; then echo libboost1.81-dev; else echo libboost-dev; fi
      ;;
    test)
      echo libgtest-dev libgmock-dev zsh fish
      apt_packages package
      command -v javac >/dev/null || echo default-jdk-headless
      find_chromium >/dev/null || ! grep -qsx ID=debian /etc/os-release || echo chromium
      ;;
    fuzz) echo clang-19 libclang-rt-19-dev llvm-19 ;;
    package) echo dpkg-dev file python3 ;;
    python) echo python3-dev python3-venv ;;
    lint)
      echo clang-format-19 shellcheck git python3-venv
      # Version 22 skips the libraries' headers, and is three times as fast. Debian 12 has it only
      # among its security updates.
      if apt-cache show clang-tidy-22 >/dev/null 2>&1; then echo clang-tidy-22; else echo clang-tidy-19; fi
      ;;
  esac
}

missing_apt_packages() {
  local installed package
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
  done
}

# Fails if apt cannot provide the packages.
install_with_apt() {
  command -v apt-get >/dev/null || return 1
  local group wanted=() missing as_root=(env DEBIAN_FRONTEND=noninteractive)
  for group in "$@"; do
    # shellcheck disable=SC2207
    wanted+=($(apt_packages "$group"))
  done
  missing=$(missing_apt_packages "${wanted[@]}")
  [ -n "$missing" ] || return 0
  missing=${missing//$'\n'/ }
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null || ! { sudo -n true 2>/dev/null || { [ -t 2 ] && say "root is needed to install: $missing" && sudo -v; }; }; then
      say "without root, this cannot be run: apt-get install $missing"
      return 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing with apt: $missing"
  "${as_root[@]}" apt-get update -qq || true
  # shellcheck disable=SC2086
  "${as_root[@]}" apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends $missing
}

install_with_conda() {
  local prefix=${root:?}/.env tool
  if ! cmp -s "$root/environment.yml" "$prefix/environment.yml"; then
    tool=$(command -v micromamba || command -v mamba || command -v conda) ||
      die "cannot install packages: run this where apt is allowed, or install micromamba, mamba or conda"
    say "installing the packages of environment.yml into .env/ with ${tool##*/}"
    rm -rf "$prefix" "$root"/build/{release,sanitize,venv}
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
      "$tool" env create -q -p "$prefix" -f "$root/environment.yml"
    # The compilers bring no `ar`. The package is for Linux only, which the file cannot say.
    [ "$(uname)" != Linux ] || "$tool" install -q -y -p "$prefix" --override-channels -c conda-forge binutils
    cp "$root/environment.yml" "$prefix/"
  fi
  export PATH=$prefix/bin:$PATH CONDA_PREFIX=$prefix CMAKE_PREFIX_PATH=$prefix
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig CC=$prefix/bin/cc CXX=$prefix/bin/c++
  # As activating it would. CMake's checks must see the headers that the build will see: conda's
  # iconv.h needs a library, and the system's does not.
  export CFLAGS="-isystem $prefix/include" CXXFLAGS="-isystem $prefix/include"
  export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
}

# need GROUP...: build, python, test or lint. Once .env/ exists, it serves every later run.
need() {
  if [ -f "$root/.env/environment.yml" ] || ! install_with_apt "$@"; then install_with_conda; fi
  case " $* " in *" lint "*) need_pip module test lint && PATH=$root/build/venv/bin:$PATH ;; esac
}
