find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

twinlight_library(twinlight_viewer ${PROJECT_SOURCE_DIR}/viewer/*.cpp)
target_link_libraries(twinlight_viewer PUBLIC twinlight_api PRIVATE PkgConfig::imgui glfw OpenGL::GL)
target_link_libraries(twinlight_program PRIVATE twinlight_viewer)
