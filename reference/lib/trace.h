// TRACE(value) names an intermediate value of a pass, for comparison with the same trace point in its shader.
//
// TRACE_ITEM(pixel or item) says what the trace points after it are about; for_each_pixel does that itself. Only the
// one-lane build of the passes traces.
#pragma once

#ifndef TWINLIGHT_TRACING

#define TRACE(...) static_cast<void>(sizeof(__VA_ARGS__))
#define TRACE_ITEM(...) static_cast<void>(sizeof(__VA_ARGS__))

#else

#include <array>
#include <bit>

#include "common/layout/dispatch.h"

namespace twinlight {

/// A traced pass runs on one thread, whose tracer this is.
struct Tracer {
    bool listening = false;
    bool on_item = false;
    Int2 pixel;
    uint item = 0;
};

inline thread_local constinit Tracer tracer;

/// Defined by the backend.
void record_trace(const char* name, const char* file, uint line, uint kind, const uint* words, uint count);

inline void trace_item(const Int2& pixel) { tracer.on_item = tracer.listening && pixel == tracer.pixel; }
inline void trace_item(uint item) { tracer.on_item = tracer.listening && item == tracer.item; }

template <class T>
constexpr uint traced_kind() {
    if constexpr (std::is_class_v<T>) {
        return traced_kind<decltype(T::x)>();
    } else if constexpr (std::is_floating_point_v<T>) {
        return kTracedFloat;
    } else {
        return std::is_same_v<T, int> ? kTracedInt : kTracedUint;
    }
}

template <class T>
[[gnu::cold, gnu::noinline]] void trace_point(const char* name, const char* file, uint line, T value) {
    if constexpr (std::is_same_v<T, bool>) {
        const uint word = value ? 1 : 0;
        record_trace(name, file, line, kTracedBool, &word, 1);
    } else {
        const auto words = std::bit_cast<std::array<uint, sizeof(T) / sizeof(uint)>>(value);
        record_trace(name, file, line, traced_kind<T>(), words.data(), words.size());
    }
}

}  // namespace twinlight

#define TRACE(...) \
    (::twinlight::tracer.on_item ? ::twinlight::trace_point(#__VA_ARGS__, __FILE__, __LINE__, __VA_ARGS__) : void())
#define TRACE_ITEM(...) ::twinlight::trace_item(__VA_ARGS__)

#endif
