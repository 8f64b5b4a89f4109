#include "tests/import/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    twinlight::test::fuzz_file("input.gltf", bytes, size);
    return 0;
}
