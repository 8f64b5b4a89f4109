// How much a scene may hold, and the values that its numbers may take. docs/limits.md lists the same figures.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace twinlight {

struct Limit {
    std::string_view what;
    std::uint64_t most;

    /// Says that `count` is too many.
    std::string refusal(std::uint64_t count) const;
    /// Throws InputError if `count` is too many.
    void check(std::uint64_t count) const;
};

constexpr Limit kFrameSideLimit{"pixels along a side of the frame", 8192};
constexpr Limit kFrameCountLimit{"frames", 1000000};
constexpr Limit kLightLimit{"lights", 1u << 20};
constexpr Limit kNodeLimit{"nodes", 1u << 23};
constexpr Limit kDepthLimit{"levels of nodes", 1024};
constexpr Limit kObjectLimit{"objects", 1u << 22};
constexpr Limit kTriangleLimit{"triangles, counting every instance", 1u << 28};
constexpr Limit kVertexLimit{"vertices, counting every morph target", 1u << 27};
constexpr Limit kDeformedVertexLimit{"skinned or morphed vertices, counting every instance", 1u << 24};
constexpr Limit kMorphTargetLimit{"morph targets on a mesh", 1024};
constexpr Limit kJointLimit{"joints in a skin", 65536};
constexpr Limit kKeyLimit{"numbers in animation keys", 1u << 27};
constexpr Limit kImageSideLimit{"texels along a side of an image", 16384};
constexpr Limit kTexelLimit{"texels in all textures", 1u << 31};
constexpr Limit kProbeLimit{"probes", 16};
constexpr Limit kVolumeLimit{"volumes", 16};
constexpr Limit kVolumeSideLimit{"cells along a side of a volume", 256};
constexpr Limit kVolumeCellLimit{"cells in all volumes", 1u << 25};
constexpr Limit kTextLimit{"bytes of scene file or glTF JSON", 1u << 30};
constexpr Limit kFileLimit{"bytes in a file", std::uint64_t{1} << 34};
constexpr Limit kUnpackedLimit{"bytes in a pack once it is decompressed", std::uint64_t{1} << 35};

/// Both ends are included.
struct Interval {
    double least;
    double most;

    /// False for NaN.
    bool holds(double value) const { return value >= least && value <= most; }
    /// Says that `value` is outside.
    std::string refusal(double value) const;
};

/// Products of a few numbers this large still fit a float.
constexpr double kLargestValue = 1e9;

constexpr Interval kAnyValue{-kLargestValue, kLargestValue};
constexpr Interval kNonNegative{0, kLargestValue};
constexpr Interval kPositive{1e-6, kLargestValue};
constexpr Interval kFraction{0, 1};
constexpr Interval kRefractiveIndex{1, 1000};
constexpr Interval kFieldOfViewDegrees{0.01, 179};
constexpr Interval kConeDegrees{0, 180};
constexpr Interval kSunRadiusDegrees{0, 45};
constexpr Interval kExposureStops{-40, 40};
constexpr Interval kFramesPerSecond{0.001, 100000};
constexpr Interval kStudMetres{1e-6, 1e6};

}  // namespace twinlight
