kibitz_layer(replay COLD PUBLIC kibitz_core PRIVATE kibitz_referee)
