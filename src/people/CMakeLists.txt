kibitz_layer(people COLD
  PUBLIC kibitz_catalog kibitz_lab kibitz_server
  PRIVATE kibitz_replay SQLiteCpp tomlplusplus::tomlplusplus)
