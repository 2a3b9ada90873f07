kibitz_layer(people COLD
  PUBLIC kibitz_catalog kibitz_report kibitz_server
  PRIVATE kibitz_coach PkgConfig::utf8proc SQLiteCpp tomlplusplus::tomlplusplus)
