cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Search is many times slower without optimisation")
project(my_kibitz LANGUAGES C CXX)

find_package(kibitz REQUIRED)

add_library(liars_dice entry.cpp)
target_link_libraries(liars_dice PUBLIC kibitz::kibitz)
# Stored results go stale when these files change, and only then.
kibitz_source_digest(liars_dice liars_dice_source liars_dice.hpp entry.cpp)

add_executable(my_kibitz main.cpp)
target_link_libraries(my_kibitz PRIVATE liars_dice)

add_executable(self_play self_play.cpp)
target_link_libraries(self_play PRIVATE liars_dice)
