find_package(Vulkan REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang CONFIG REQUIRED)

twinlight_library(twinlight_spirv spirv.cpp)

twinlight_library(twinlight_shader_compiler compiler/*.cpp)
target_link_libraries(twinlight_shader_compiler PRIVATE twinlight_spirv glslang::glslang glslang::SPIRV
                      glslang::glslang-default-resource-limits SPIRV-Tools-opt)

add_executable(twinlight-shader-build ${PROJECT_SOURCE_DIR}/apps/shader_build.cpp)
twinlight_configure(twinlight-shader-build)
target_link_libraries(twinlight-shader-build PRIVATE twinlight_shader_compiler)
set_target_properties(twinlight-shader-build PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(modules "")
set(recorders "")
set(record_rows "")
twinlight_glob(recorded passes/*.cpp)
foreach(name IN LISTS TWINLIGHT_PASSES)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(OUTPUT ${module} COMMAND twinlight-shader-build ${PROJECT_SOURCE_DIR} ${name} ${module}
                     DEPENDS twinlight-shader-build DEPFILE ${module}.d COMMENT "Compiling shader ${name}" VERBATIM)
  list(APPEND modules ${module})
  set(struct ${TWINLIGHT_STRUCT_${name}})
  if(${CMAKE_CURRENT_SOURCE_DIR}/passes/${name}.cpp IN_LIST recorded)
    string(APPEND recorders "struct ${struct};\nvoid record(Recorder& recorder, const ${struct}& pass);\n")
    string(APPEND record_rows "    &call<${struct}>,\n")
  else()
    string(APPEND record_rows "    nullptr,\n")
  endif()
endforeach()
twinlight_for_each_pass(embedded "TWINLIGHT_EMBED(@name@, \"${CMAKE_CURRENT_BINARY_DIR}/@name@.spv\")")
twinlight_for_each_pass(module_rows "        {\"@name@\", {twinlight_@name@_begin, twinlight_@name@_end}},")
configure_file(built_in_shaders.cpp.in ${TWINLIGHT_GENERATED}/built_in_shaders.cpp @ONLY)
configure_file(record_table.cpp.in ${TWINLIGHT_GENERATED}/record_table.cpp @ONLY)
twinlight_embeds(${TWINLIGHT_GENERATED}/built_in_shaders.cpp ${modules})

twinlight_glob(sources *.cpp vulkan/*.cpp passes/*.cpp)
list(FILTER sources EXCLUDE REGEX "/spirv\\.cpp$")
add_library(twinlight_gpu STATIC ${sources} ${TWINLIGHT_GENERATED}/built_in_shaders.cpp
            ${TWINLIGHT_GENERATED}/record_table.cpp)
twinlight_configure(twinlight_gpu)
target_link_libraries(twinlight_gpu PUBLIC twinlight_common PRIVATE twinlight_spirv Vulkan::Vulkan SPIRV-Tools-opt)
