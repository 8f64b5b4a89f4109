twinlight_library(twinlight_files files.cpp)
