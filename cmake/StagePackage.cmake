# Run by CPack between installing and packing: adds what only a package needs.
cmake_policy(VERSION 3.22)
set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

# The Debian packages whose code is compiled into the binary.
set(inside libcli11-dev libeigen3-dev libfmt-dev libsqlitecpp-dev libtomlplusplus-dev nlohmann-json3-dev)
file(GLOB boost RELATIVE /usr/share/doc /usr/share/doc/libboost1*-dev)
list(FILTER boost INCLUDE REGEX "^libboost[0-9.]+-dev$")
list(APPEND inside ${boost})

if(CPACK_GENERATOR STREQUAL "DEB")
  # Under /usr, Debian's zsh looks only here.
  file(RENAME ${prefix}/share/zsh/site-functions ${prefix}/share/zsh/vendor-completions)
  file(RENAME ${prefix}/share/doc/kibitz/LICENSE ${prefix}/share/doc/kibitz/copyright)
  file(CREATE_LINK copyright ${prefix}/share/doc/kibitz/LICENSE SYMBOLIC)
else()
  # A tarball cannot ask for libraries, so it brings all but the C and C++ runtimes.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/kibitz RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
  file(COPY ${libraries} DESTINATION ${prefix}/${CPACK_KIBITZ_LIBDIR}/kibitz FOLLOW_SYMLINK_CHAIN)
  foreach(library ${libraries})
    get_filename_component(name ${library} NAME)
    execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    list(APPEND inside ${owner})
  endforeach()
endif()

# The licences of all that is inside, the web pages' libraries included.
set(notices ${prefix}/share/doc/kibitz/third-party)
file(MAKE_DIRECTORY ${notices})
foreach(package ${inside})
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${notices}/${package})
  else()
    message(WARNING "The package lacks the licence of ${package}: it is not in /usr/share/doc")
  endif()
endforeach()
set(web ${CPACK_KIBITZ_SOURCE_DIR}/web)
execute_process(COMMAND npm ls --omit=dev --all --parseable WORKING_DIRECTORY ${web}
                OUTPUT_VARIABLE modules COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "node_modules/[^\n]+" modules "${modules}")
foreach(module ${modules})
  file(GLOB licences ${web}/${module}/LICEN[CS]E*)
  get_filename_component(name ${module} NAME)
  foreach(licence ${licences})
    file(COPY_FILE ${licence} ${notices}/${name})
  endforeach()
endforeach()
