kibitz_layer(gamemaster COLD PUBLIC kibitz_bots)
