# Programs that make the tables committed in common/. They are built only on request, or for a test.
add_library(twinlight_ltc_fit STATIC EXCLUDE_FROM_ALL ltc_fit.cpp)
twinlight_configure(twinlight_ltc_fit)

add_executable(twinlight-fit-ltc EXCLUDE_FROM_ALL ltc_main.cpp)
twinlight_configure(twinlight-fit-ltc)
target_link_libraries(twinlight-fit-ltc PRIVATE twinlight_ltc_fit)
