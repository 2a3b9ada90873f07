kibitz_layer(bots COLD
  PUBLIC kibitz_process
  PRIVATE Threads::Threads tomlplusplus::tomlplusplus)
