find_package(Boost 1.74 REQUIRED)

kibitz_layer(lab COLD
  PUBLIC kibitz_core kibitz_referee
  PRIVATE kibitz_pages kibitz_replay Threads::Threads SQLiteCpp tomlplusplus::tomlplusplus $<BUILD_INTERFACE:Boost::headers>)
kibitz_embed(kibitz_lab report_style ${PROJECT_SOURCE_DIR}/web/report/report.css)
