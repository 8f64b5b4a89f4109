find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)

# Whatever links this also links one of the two implementations of images.h below.
twinlight_library(twinlight_compare *.cpp)
target_link_libraries(twinlight_compare PUBLIC twinlight_reference twinlight_gpu twinlight_files
                      PRIVATE twinlight_spirv nlohmann_json::nlohmann_json ZLIB::ZLIB)
twinlight_glob(page report/*)
twinlight_embeds(report.cpp ${page})
set_source_files_properties(report.cpp PROPERTIES
                            COMPILE_DEFINITIONS TWINLIGHT_REPORT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/report")

add_library(twinlight_images OBJECT images/open_image_io.cpp)
target_link_libraries(twinlight_images PUBLIC twinlight_compare PRIVATE PkgConfig::OpenImageIO)
twinlight_configure(twinlight_images)

add_library(twinlight_raw_images OBJECT images/raw_only.cpp)
target_link_libraries(twinlight_raw_images PUBLIC twinlight_compare)
twinlight_configure(twinlight_raw_images)

twinlight_library(twinlight_truth_tools truth/*.cpp)
target_link_libraries(twinlight_truth_tools PUBLIC twinlight_compare twinlight_truth)

twinlight_library(twinlight_shader_tools shaders/*.cpp)
target_link_libraries(twinlight_shader_tools PUBLIC twinlight_compare twinlight_shader_compiler PRIVATE twinlight_spirv)
file(GLOB_RECURSE shader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/gpu/shaders/*.comp
     ${PROJECT_SOURCE_DIR}/gpu/shaders/*.glsl ${PROJECT_SOURCE_DIR}/common/*.glsl ${PROJECT_SOURCE_DIR}/common/math/*.h
     ${PROJECT_SOURCE_DIR}/common/layout/*.h ${PROJECT_SOURCE_DIR}/common/shading/*.h)
set(embedded "")
set(rows "")
foreach(file IN LISTS shader_sources)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  string(MAKE_C_IDENTIFIER ${path} name)
  string(APPEND embedded "TWINLIGHT_EMBED_TEXT(${name}, \"${file}\")\n")
  string(APPEND rows "        {\"${path}\", TWINLIGHT_EMBEDDED_TEXT(${name})},\n")
endforeach()
configure_file(shaders/sources.cpp.in ${TWINLIGHT_GENERATED}/shader_sources.cpp @ONLY)
twinlight_embeds(${TWINLIGHT_GENERATED}/shader_sources.cpp ${shader_sources})
target_sources(twinlight_shader_tools PRIVATE ${TWINLIGHT_GENERATED}/shader_sources.cpp)
