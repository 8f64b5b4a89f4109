find_package(CLI11 REQUIRED)

# A file in commands/ is a command of twinlight. Those named here are in twinlight-replay too.
twinlight_glob(commands commands/*.cpp)
set(portable ${commands})
set(portable_names "/(bench|devices|explain|pass|passes|render|verify)\\.cpp$")
list(FILTER portable INCLUDE REGEX ${portable_names})
list(FILTER commands EXCLUDE REGEX ${portable_names})

twinlight_glob(shared *.cpp)
list(FILTER shared EXCLUDE REGEX "/(launcher|shader_build|edition_[a-z]+)\\.cpp$")
add_library(twinlight_commands OBJECT ${shared} ${portable})
twinlight_configure(twinlight_commands)
target_link_libraries(twinlight_commands PUBLIC twinlight_api PRIVATE CLI11::CLI11)
set_source_files_properties(main.cpp sequence.cpp PROPERTIES COMPILE_DEFINITIONS TWINLIGHT_VERSION="${PROJECT_VERSION}")

add_library(twinlight_program MODULE edition_full.cpp ${commands})
twinlight_configure(twinlight_program)
target_link_libraries(twinlight_program PRIVATE twinlight_commands twinlight_images twinlight_shader_tools
                      twinlight_import twinlight_pack)
target_link_options(twinlight_program PRIVATE ${TWINLIGHT_NO_UNDEFINED} LINKER:-Bsymbolic)
set_target_properties(twinlight_program PROPERTIES PREFIX "" OUTPUT_NAME program
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/twinlight)

find_package(Vulkan REQUIRED)
add_executable(twinlight launcher.cpp)
twinlight_configure(twinlight)
target_compile_definitions(twinlight PRIVATE TWINLIGHT_PROGRAM_MODULE="../lib/twinlight/program.so")
target_link_libraries(twinlight PRIVATE Vulkan::Vulkan ${CMAKE_DL_LIBS})
add_dependencies(twinlight twinlight_program)

# commands/NAME.cmake adds what else that command needs to the target twinlight_program.
twinlight_glob(additions commands/*.cmake)
foreach(addition IN LISTS additions)
  include(${addition})
endforeach()

add_executable(twinlight-replay edition_replay.cpp)
twinlight_configure(twinlight-replay)
target_link_libraries(twinlight-replay PRIVATE twinlight_commands twinlight_raw_images twinlight_pack)
# An RPATH, unlike a RUNPATH, also serves the libraries' own needs.
target_link_options(twinlight-replay PRIVATE LINKER:--disable-new-dtags)
set_target_properties(twinlight-replay PROPERTIES BUILD_RPATH $ORIGIN/lib INSTALL_RPATH $ORIGIN/lib)
