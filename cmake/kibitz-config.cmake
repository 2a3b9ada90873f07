# find_package(kibitz) gives the target kibitz::kibitz and the function kibitz_source_digest.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SourceDigest.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kibitz-targets.cmake)
