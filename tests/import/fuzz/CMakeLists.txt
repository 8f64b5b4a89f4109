# twinlight-fuzz-scene, -gltf, -pack and -golden. libFuzzer needs Clang whichever compiler builds the rest, so the readers are
# compiled again here, with coverage and sanitizers.

find_program(TWINLIGHT_CLANG clang++ REQUIRED)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(root ${PROJECT_SOURCE_DIR})

function(fuzz_object list source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} DEPFILE ${name}.d
    COMMAND ${TWINLIGHT_CLANG} -std=c++20 -O1 -DNDEBUG -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitize} -I${root}
            -I${TWINLIGHT_GENERATED} -MD -MF ${name}.d -c ${source} -o ${name}.o
    VERBATIM)
  set(${list} ${${list}} ${name}.o PARENT_SCOPE)
endfunction()

twinlight_glob(sources ${root}/scenes/*.cpp ${root}/scenes/pack/*.cpp ${root}/scenes/import/*.cpp
               ${root}/scenes/import/*/*.cpp ${root}/common/scene/*.cpp ${root}/common/support/*.cpp ${root}/compare/golden.cpp
               ${root}/common/frame/replay.cpp ${root}/common/frame/meshlets.cpp)
foreach(source IN LISTS sources)
  fuzz_object(objects ${source})
endforeach()

foreach(reader scene gltf pack golden)
  set(all ${objects})
  fuzz_object(all ${CMAKE_CURRENT_SOURCE_DIR}/${reader}.cpp)
  set(program ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/twinlight-fuzz-${reader})
  add_custom_command(OUTPUT ${program} DEPENDS ${all} twinlight_common
    COMMAND ${TWINLIGHT_CLANG} ${sanitize} ${all} $<TARGET_FILE:twinlight_common> -o ${program}
            ${oiio_LDFLAGS} ${draco_LDFLAGS} ${codecs_LDFLAGS} ${zstd_LDFLAGS}
            -lmeshoptimizer -ltbb -lxxhash -lfmt
    VERBATIM)
  list(APPEND programs ${program})
endforeach()
add_custom_target(twinlight-fuzz DEPENDS ${programs})
add_dependencies(twinlight-fuzz twinlight_pack)
