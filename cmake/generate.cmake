# The tables that tie a pass's files together. A header common/layout/passes/tone_map.h that defines `struct ToneMap`
# declares the pass `tone_map`, which reference/passes/tone_map.cpp and gpu/shaders/tone_map.comp then implement.

twinlight_glob(TWINLIGHT_PASS_HEADERS ${PROJECT_SOURCE_DIR}/common/layout/passes/*.h)
set(TWINLIGHT_PASSES "")
foreach(header IN LISTS TWINLIGHT_PASS_HEADERS)
  cmake_path(GET header STEM name)
  list(APPEND TWINLIGHT_PASSES ${name})
  string(REPLACE "_" ";" words ${name})
  set(TWINLIGHT_STRUCT_${name} "")
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 first)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${first} first)
    string(APPEND TWINLIGHT_STRUCT_${name} ${first}${rest})
  endforeach()
endforeach()

# Sets `variable` to `pattern` repeated for each pass, with @name@, @struct@ and @index@ filled in.
function(twinlight_for_each_pass variable pattern)
  set(text "")
  set(index 0)
  foreach(name IN LISTS TWINLIGHT_PASSES)
    set(struct ${TWINLIGHT_STRUCT_${name}})
    string(CONFIGURE "${pattern}\n" line @ONLY)
    string(APPEND text "${line}")
    math(EXPR index "${index} + 1")
  endforeach()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# Generates `output`, a header with `visit_fields(value, visitor)` for each plain struct in the headers that follow.
function(twinlight_visit_fields target output)
  set(script ${PROJECT_SOURCE_DIR}/cmake/visit_fields.cmake)
  add_custom_command(OUTPUT ${TWINLIGHT_GENERATED}/${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${TWINLIGHT_GENERATED}/${output} "-DHEADERS=${ARGN}"
            -P ${script}
    DEPENDS ${script} ${ARGN} VERBATIM)
  target_sources(${target} PRIVATE ${TWINLIGHT_GENERATED}/${output})
endfunction()
