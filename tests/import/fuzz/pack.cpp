// Inputs are a pack's contents after decompression, since no mutation would get past its checksum.
#include "common/scene/snapshot.h"
#include "common/support/error.h"
#include "scenes/pack/serial.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace twinlight;
    Scene scene;
    try {
        scene = deserialise({bytes, size});
    } catch (const InputError&) {
        return 0;
    }
    visible_bounds(scene, snapshot_at(scene, 0.7));
    deserialise(serialise(scene));
    return 0;
}
