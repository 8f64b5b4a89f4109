#include "tests/import/fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    // A scene file may name any file; without separators or escapes, it stays in the fuzzer's folder.
    if (std::string_view(bytes, size).find_first_of("/\\") == std::string_view::npos)
        twinlight::test::fuzz_file("input.toml", bytes, size);
    return 0;
}
