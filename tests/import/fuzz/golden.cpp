#include "compare/golden.h"

#include <cstdlib>

#include "common/support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace twinlight;
    Golden golden;
    try {
        golden = Golden::parse({bytes, size}, "input");
    } catch (const InputError&) {
        return 0;
    }
    // What was read is written the same, and never passes for a golden that it is not.
    if (compare_goldens(golden, Golden::parse(golden.text(), "output")).any()) std::abort();
    const GoldenChanges changes = compare_goldens(golden, Golden());
    if (changes.any() == golden.lines().empty() || describe(changes).empty() == changes.any()) std::abort();
    return 0;
}
