kibitz_layer(process COLD PUBLIC kibitz_core PRIVATE Threads::Threads)
