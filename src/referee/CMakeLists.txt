kibitz_layer(referee COLD PUBLIC kibitz_core PRIVATE Threads::Threads tomlplusplus::tomlplusplus)
