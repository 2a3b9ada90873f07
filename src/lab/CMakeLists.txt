kibitz_layer(lab COLD
  PUBLIC kibitz_gamemaster kibitz_stats
  PRIVATE kibitz_coach Threads::Threads SQLiteCpp tomlplusplus::tomlplusplus)
