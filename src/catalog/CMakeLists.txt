get_property(games GLOBAL PROPERTY KIBITZ_GAMES)
kibitz_layer(catalog COLD PUBLIC kibitz_core ${games})
kibitz_public_headers(catalog/catalog.hpp)
