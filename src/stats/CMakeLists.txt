find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

kibitz_layer(stats COLD
  PUBLIC kibitz_base
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>)
