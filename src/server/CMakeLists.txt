find_package(Boost 1.74 REQUIRED)

kibitz_layer(server COLD
  PUBLIC kibitz_core
  PRIVATE kibitz_bots kibitz_coach Threads::Threads SQLiteCpp $<BUILD_INTERFACE:Boost::headers>)
# Beast is slow to compile, so the one file that includes it stands alone.
set_source_files_properties(net/network.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
