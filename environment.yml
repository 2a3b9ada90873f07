# What ./dev installs into .env/ where it cannot use apt.
name: kibitz
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.22
  - make
  - ninja
  - ccache
  - pkg-config
  - cli11
  - eigen
  - fmt >=9
  - libarchive
  - libboost-headers >=1.81
  - libhwy
  - libsodium
  - libutf8proc
  - nlohmann_json >=3.11
  - nodejs >=18
  - sqlite
  - sqlitecpp
  - tomlplusplus >=3
  # Tests
  - fish
  - gtest
  - gmock
  - openjdk
  - python >=3.10
  - zsh
  # Linters
  - clang-format 19.*
  - clang-tools 19.*
  - shellcheck
