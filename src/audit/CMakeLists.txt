kibitz_layer(audit COLD PUBLIC kibitz_core)
