// Puts a file into the program. The build must name it in twinlight_embeds.
#pragma once

#include <string_view>

#define TWINLIGHT_EMBED_TEXT(name, path)                                                           \
    asm(".pushsection .rodata\ntwinlight_" #name "_begin:\n.incbin \"" path "\"\ntwinlight_" #name \
        "_end:\n.popsection");                                                                     \
    extern "C" [[gnu::visibility("hidden")]] const char twinlight_##name##_begin[];                \
    extern "C" [[gnu::visibility("hidden")]] const char twinlight_##name##_end[];

#define TWINLIGHT_EMBEDDED_TEXT(name) std::string_view(twinlight_##name##_begin, twinlight_##name##_end)
