# CPack makes a .deb and a tarball on Debian and its kin. `./dev package` runs it.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Kibitz authors")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_FILE_NAME kibitz-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION
    "Kibitz compares agents at board games, runs contests between bots written in
any language, and has a web site where people play with each other and with
agents. The headers and libraries for adding agents and games are included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The sandbox for bots.
set(CPACK_DEBIAN_PACKAGE_DEPENDS bubblewrap)
# For running a folder of bots, then for linking a program of one's own.
set(suggested
    python3 g++ make default-jdk-headless nodejs
    cmake pkg-config libfmt-dev libsqlite3-dev libsqlitecpp-dev libtomlplusplus-dev
    libutf8proc-dev nlohmann-json3-dev libsodium-dev libarchive-dev libhwy-dev)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/StagePackage.cmake)
set(CPACK_KIBITZ_SOURCE_DIR ${PROJECT_SOURCE_DIR})
set(CPACK_KIBITZ_LIBDIR ${CMAKE_INSTALL_LIBDIR})
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
