kibitz_layer(base
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE Iconv::Iconv PkgConfig::sodium PkgConfig::utf8proc Threads::Threads tomlplusplus::tomlplusplus)
target_compile_features(kibitz_base PUBLIC cxx_std_20)
target_compile_options(kibitz_base INTERFACE -ffp-contract=off)
target_include_directories(kibitz_base PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/kibitz>)

kibitz_public_headers(base/error.hpp base/json_fwd.hpp base/mix_bits.hpp)
