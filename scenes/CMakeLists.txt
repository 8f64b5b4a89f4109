find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(oiio REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET spng libturbojpeg libwebp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

twinlight_library(twinlight_files files.cpp)
target_link_libraries(twinlight_files PUBLIC twinlight_common)

twinlight_library(twinlight_pack pack/*.cpp)
target_link_libraries(twinlight_pack PUBLIC twinlight_files PRIVATE PkgConfig::zstd)
set(stored transform.h assets.h settings.h recording.h scene.h)
list(TRANSFORM stored PREPEND ${PROJECT_SOURCE_DIR}/common/scene/)
twinlight_visit_fields(twinlight_pack pack_fields.h ${stored})

twinlight_library(twinlight_import import/*.cpp import/gltf/*.cpp import/scene_file/*.cpp)
target_link_libraries(twinlight_import PUBLIC twinlight_pack
  PRIVATE PkgConfig::oiio meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco
          PkgConfig::codecs)

option(TWINLIGHT_FUZZ "Build libFuzzer programs for the readers, with clang++" OFF)
if(TWINLIGHT_FUZZ)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/import/fuzz fuzz)
endif()
