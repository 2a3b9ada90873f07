kibitz_layer(referee COLD PUBLIC kibitz_core PRIVATE kibitz_catalog Threads::Threads tomlplusplus::tomlplusplus)
