# What every target of the project has in common.

set(TWINLIGHT_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(TWINLIGHT_PUBLIC_HEADERS ${PROJECT_BINARY_DIR}/include)
# Clang leaves a sanitizer's functions for the program to define.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(TWINLIGHT_NO_UNDEFINED LINKER:--no-undefined)
endif()

function(twinlight_configure target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             PRIVATE ${TWINLIGHT_GENERATED})
  # Without contraction and errno, C++'s operators are the IEEE operations that the shaders reproduce.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                         -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${TWINLIGHT_WERROR}>:-Werror>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# The sources that match the patterns, so that a new file needs no entry in any list.
function(twinlight_glob variable)
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

function(twinlight_library target)
  twinlight_glob(sources ${ARGN})
  add_library(${target} STATIC ${sources})
  twinlight_configure(${target})
endfunction()

# Says that a source holds the given files. A unity file would not be rebuilt when they change.
function(twinlight_embeds source)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
