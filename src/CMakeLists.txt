# From the bottom up. A layer may include the headers of those before it, and no others.
set(layers base core nn search audit games catalog process bots gamemaster stats coach lab pages
           report server people cli)

foreach(layer ${layers})
  # A layer without a CMakeLists.txt is all headers, or has one in each of its folders.
  file(GLOB lists CONFIGURE_DEPENDS ${layer}/CMakeLists.txt ${layer}/*/CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endforeach()

kibitz_check_includes(kibitz ${layers})
