# twinlight_api is for code in this tree, which links the parts that it needs. Other projects get two shared libraries.
twinlight_library(twinlight_api *.cpp)
target_include_directories(twinlight_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(twinlight_api PUBLIC twinlight_compare twinlight_pack)

twinlight_library(twinlight_import_api import/*.cpp)
target_link_libraries(twinlight_import_api PUBLIC twinlight_api twinlight_import)

twinlight_glob(headers ${PROJECT_SOURCE_DIR}/include/twinlight/*.h)
set(script ${PROJECT_SOURCE_DIR}/cmake/install_headers.cmake)
add_custom_command(OUTPUT headers.stamp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${TWINLIGHT_PUBLIC_HEADERS}
          -DSTAMP=${CMAKE_CURRENT_BINARY_DIR}/headers.stamp -P ${script}
  DEPENDS ${script} ${headers} DEPFILE headers.stamp.d COMMENT "Gathering the public headers" VERBATIM)
add_custom_target(twinlight_headers DEPENDS headers.stamp)
file(MAKE_DIRECTORY ${TWINLIGHT_PUBLIC_HEADERS})

# Every function of the `whole` libraries is exported, whether or not another one calls it.
function(twinlight_shared_library target file name)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "WHOLE;USING")
  list(TRANSFORM arg_WHOLE REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} SHARED ${objects})
  add_library(twinlight::${name} ALIAS ${target})
  add_dependencies(${target} twinlight_headers)
  target_link_libraries(${target} PRIVATE ${arg_USING} ${arg_WHOLE})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${TWINLIGHT_PUBLIC_HEADERS}>
                             $<INSTALL_INTERFACE:include>)
  # A host's copy of an inline function, perhaps compiled with fused arithmetic, must not replace ours.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:--version-script=${exports}
                      LINKER:--as-needed ${TWINLIGHT_NO_UNDEFINED})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${name} LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

twinlight_shared_library(twinlight_shared twinlight twinlight WHOLE twinlight_api twinlight_common twinlight_pack
                         USING twinlight_raw_images)
twinlight_shared_library(twinlight_shared_import twinlight-import import WHOLE twinlight_import_api twinlight_import
                         USING twinlight_images)
target_link_libraries(twinlight_shared_import INTERFACE twinlight_shared)
