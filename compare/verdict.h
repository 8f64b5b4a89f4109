// What verifying a scene comes to, and the forms in which CI systems take that.
#pragma once

#include "compare/json.h"
#include "compare/verify.h"

namespace twinlight {

/// All text, so that it can cross from the watched process to the watching one.
struct Verdict {
    std::string scene;
    int exit_status = 0;
    std::string
        status;  ///< "identical", "backends_differ", "golden_differs", "golden_missing", "golden_stale" or "error".
    std::string message;
    double seconds = 0;
    Json summary;  ///< Its entry in --json.
    Json views;    ///< Its pictures for the report, if one was asked for.

    std::vector<std::string> to_parts() const;
    static Verdict from_parts(const std::vector<std::string>& parts);
};

struct VerifyRequest {
    bool reference = true;
    const GpuBackend* device = nullptr;
    std::vector<std::string> edited_shaders;
    LockstepOptions lockstep;
    std::filesystem::path golden;  ///< Empty for none.
    bool update = false;
    bool may_be_blank = false;
    std::filesystem::path images;  ///< The folder for the pictures of a first difference; empty for a temporary one.
    bool with_views = false;
    std::string explain_command;  ///< Up to but not including --frame.
};

/// Throws what loading or running throws.
Verdict judge(const std::string& scene, const Shot& shot, const VerifyRequest& request);

Verdict error_verdict(const std::string& scene, int exit_status, const std::string& message,
                      const std::string& pass = "");

Json to_json(const std::vector<Verdict>& verdicts);
std::string to_junit(const std::vector<Verdict>& verdicts);

/// A word as a POSIX shell has to see it.
std::string shell_quoted(std::string_view word);

}  // namespace twinlight
