kibitz_layer(bots COLD
  PUBLIC kibitz_process
  PRIVATE PkgConfig::libarchive Threads::Threads tomlplusplus::tomlplusplus)
