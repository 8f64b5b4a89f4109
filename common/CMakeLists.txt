find_package(TBB REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

twinlight_library(twinlight_common support/*.cpp scene/*.cpp frame/*.cpp)
target_link_libraries(twinlight_common PRIVATE TBB::tbb meshoptimizer::meshoptimizer PkgConfig::xxhash)

twinlight_glob(layouts layout/*.h layout/passes/*.h)
list(FILTER layouts EXCLUDE REGEX "/layout/(buffer|fields|describe)\\.h$")
twinlight_visit_fields(twinlight_common layout_fields.h ${layouts})
twinlight_for_each_pass(rows "    {\"@name@\", @index@, &struct_type<@struct@>},")
twinlight_for_each_pass(lookups "template <> const PassType& pass_type<@struct@>() { return kPassTypes[@index@]; }")
configure_file(layout/pass_types.cpp.in ${TWINLIGHT_GENERATED}/pass_types.cpp @ONLY)
target_sources(twinlight_common PRIVATE ${TWINLIGHT_GENERATED}/pass_types.cpp)
