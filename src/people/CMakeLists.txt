kibitz_layer(people COLD
  PUBLIC kibitz_catalog kibitz_report kibitz_server
  PRIVATE kibitz_coach SQLiteCpp tomlplusplus::tomlplusplus)
