kibitz_layer(lab COLD
  PUBLIC kibitz_gamemaster kibitz_stats
  PRIVATE Threads::Threads SQLiteCpp tomlplusplus::tomlplusplus)
