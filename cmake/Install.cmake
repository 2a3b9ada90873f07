include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kibitz)
write_basic_package_version_file(kibitz-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT kibitz NAMESPACE kibitz:: FILE kibitz-targets.cmake DESTINATION ${package_dir})
install(FILES cmake/kibitz-config.cmake cmake/Dependencies.cmake cmake/SourceDigest.cmake
              ${PROJECT_BINARY_DIR}/kibitz-config-version.cmake
        DESTINATION ${package_dir})

# Laid out as in the checkout, so that the manual's links work.
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples studies DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN __pycache__ EXCLUDE PATTERN ".*" EXCLUDE)
