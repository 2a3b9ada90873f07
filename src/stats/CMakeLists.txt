find_package(Boost 1.74 REQUIRED)

kibitz_layer(stats COLD PUBLIC kibitz_base PRIVATE $<BUILD_INTERFACE:Boost::headers>)
