cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Search is many times slower without optimisation")
project(my_kibitz LANGUAGES C CXX)

find_package(kibitz REQUIRED)

add_executable(my_kibitz main.cpp)
target_link_libraries(my_kibitz PRIVATE kibitz::kibitz)

# Stored results go stale when these files change, and only then.
kibitz_source_digest(my_kibitz firefighter_source main.cpp)
