find_package(hwy REQUIRED)

twinlight_for_each_pass(declarations "struct @struct@;")
twinlight_for_each_pass(functions "void run(const @struct@& pass);")
twinlight_for_each_pass(rows "    &call<twinlight::@struct@>,")
configure_file(pass_table.cpp.in ${TWINLIGHT_GENERATED}/pass_table.cpp @ONLY)

# The passes are built once for each lane width, each in its own namespace.
twinlight_glob(passes passes/*.cpp lib/*.cpp)
foreach(lanes one_lane avx2)
  add_library(twinlight_${lanes} OBJECT ${passes} ${TWINLIGHT_GENERATED}/pass_table.cpp)
  twinlight_configure(twinlight_${lanes})
  target_compile_definitions(twinlight_${lanes} PRIVATE TWINLIGHT_PASS_TABLE=twinlight_passes_${lanes})
endforeach()
# Tracing is compiled into the one-lane passes only; see lib/trace.h.
target_compile_definitions(twinlight_one_lane PRIVATE TWINLIGHT_TRACING)
target_compile_definitions(twinlight_avx2 PRIVATE TWINLIGHT_LANES=avx2 TWINLIGHT_SIMD HWY_DISABLE_PCLMUL_AES)
target_compile_options(twinlight_avx2 PRIVATE -march=x86-64-v3 -mtune=haswell
                       $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique -mmove-max=256 -mstore-max=256>)
target_link_libraries(twinlight_avx2 PRIVATE hwy::hwy)

# Inline functions that other code shares (std::vector's, say) are compiled with AVX2 in those objects. Joining them and
# hiding every symbol but the table keeps the linker from handing such a copy to code that must run on any processor.
# It takes the GNU linker, which CMAKE_LINKER is not wherever Clang finds its own.
find_program(TWINLIGHT_GNU_LINKER ld.bfd REQUIRED)
set(sealed ${CMAKE_CURRENT_BINARY_DIR}/avx2_passes.o)
add_custom_command(OUTPUT ${sealed}
  COMMAND ${TWINLIGHT_GNU_LINKER} -r --force-group-allocation -o ${sealed} $<TARGET_OBJECTS:twinlight_avx2>
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=twinlight_passes_avx2 ${sealed}
  DEPENDS twinlight_avx2 $<TARGET_OBJECTS:twinlight_avx2> COMMAND_EXPAND_LISTS VERBATIM)

twinlight_library(twinlight_reference *.cpp)
target_sources(twinlight_reference PRIVATE $<TARGET_OBJECTS:twinlight_one_lane> ${sealed})
target_link_libraries(twinlight_reference PUBLIC twinlight_common)
set_source_files_properties(backend.cpp PROPERTIES COMPILE_DEFINITIONS TWINLIGHT_TRACING)

add_subdirectory(truth)
