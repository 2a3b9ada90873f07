# shellcheck shell=bash
# Installs what a job needs and does not have. Sourced by ./dev, which sets $root.

apt_packages() {
  case $1 in
    build)
      echo g++ cmake ninja-build ccache pkg-config libcli11-dev libfmt-dev libsqlite3-dev \
        libsqlitecpp-dev libtomlplusplus-dev libutf8proc-dev nlohmann-json3-dev libsodium-dev \
        libarchive-dev libeigen3-dev libhwy-dev bubblewrap make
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

# The oldest version that will do, for a package that some releases have too old.
oldest_usable() {
  case $1 in
    cmake) echo 3.22 ;;
    g++) echo 4:12 ;;
    libboost-dev) echo 1.81 ;;
    libcli11-dev) echo 2.1 ;;
    libfmt-dev) echo 9 ;;
    libhwy-dev) echo 1.0 ;;
    libtomlplusplus-dev) echo 3 ;;
    nlohmann-json3-dev) echo 3.11 ;;
    nodejs) echo 18 ;;
  esac
}

# Fails, saying why, if a package is installed in too old a version or apt would install it so.
apt_is_new_enough() {
  local package oldest version
  for package in "$@"; do
    oldest=$(oldest_usable "$package")
    [ -n "$oldest" ] || continue
    version=$(dpkg-query -W -f '${db:Status-Status} ${Version}' "$package" 2>/dev/null | sed -n 's/^installed //p') || true
    [ -n "$version" ] || version=$(LC_ALL=C apt-cache policy "$package" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    if [ -n "$version" ] && dpkg --compare-versions "$version" lt "$oldest"; then
      say "this system's $package is version $version, and Kibitz needs $oldest or later"
      return 1
    fi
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
  apt_is_new_enough "${wanted[@]}" || return 1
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
  apt_is_new_enough "${wanted[@]}" || return 1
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
    # The compilers bring no `ar`. These packages are for Linux only, which the file cannot say.
    [ "$(uname)" != Linux ] ||
      "$tool" install -q -y -p "$prefix" --override-channels -c conda-forge binutils bubblewrap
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
