# Each layer depends only on those before it. search/ is all headers, and comes with core.
add_subdirectory(core)
file(GLOB games CONFIGURE_DEPENDS games/*/CMakeLists.txt)
foreach(game ${games})
  get_filename_component(game ${game} DIRECTORY)
  add_subdirectory(${game})
endforeach()
