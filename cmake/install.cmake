# `cmake --install`, the package that `find_package(twinlight)` finds, and CPack's .deb.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS twinlight twinlight-replay)
# The program looks for its module here, whatever the system calls its library folder.
install(TARGETS twinlight_program LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/twinlight)
install(TARGETS twinlight_shared twinlight_shared_import EXPORT twinlight)
install(DIRECTORY ${TWINLIGHT_PUBLIC_HEADERS}/ DESTINATION include)
install(DIRECTORY docs/ examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The libraries need no other package's headers, so the list of targets is the whole configuration.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/twinlight)
install(EXPORT twinlight NAMESPACE twinlight:: DESTINATION ${package_folder} FILE twinlightConfig.cmake)
write_basic_package_version_file(twinlightConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/twinlightConfigVersion.cmake DESTINATION ${package_folder})

add_custom_target(twinlight-installed)
add_dependencies(twinlight-installed twinlight twinlight-replay twinlight_shared twinlight_shared_import)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Twinlight project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Lighting renderer whose CPU reference and Vulkan port agree bit for bit")
set(CPACK_PACKAGE_DESCRIPTION "The twinlight and twinlight-replay programs, the library, its headers and its CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libvulkan-dev, vulkan-validationlayers")
include(CPack)
