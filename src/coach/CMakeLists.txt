kibitz_layer(coach COLD PUBLIC kibitz_core PRIVATE kibitz_gamemaster)
