// What a command is. To add one, put a file in apps/commands/ that defines a Command and a Registration for it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/math/plain.h"

namespace twinlight {

constexpr int kExitDone = 0;
constexpr int kExitDifferent = 1;
constexpr int kExitBadInput = 2;
constexpr int kExitDeviceFault = 3;

struct Flag {
    std::string names;  ///< Such as "--size" or "-o,--output". A name without dashes is a positional argument.
    std::string value;  ///< What help calls the value. Ending in "...", the flag takes several.
    std::variant<bool*, std::string*, std::vector<std::string>*, uint*, std::optional<uint>*, double*,
                 std::optional<double>*>
        target;
    std::string help;
    bool required = false;
};

using Flags = std::vector<Flag>;

inline Flags operator+(Flags first, const Flags& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class Command {
public:
    Command() = default;
    virtual ~Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;

    virtual Flags flags() = 0;
    /// Returns the exit status. An InputError ends in kExitBadInput and a DeviceError in kExitDeviceFault.
    virtual int run() = 0;
};

struct CommandEntry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

std::vector<CommandEntry>& registered_commands();

template <class Kind>
struct Registration {
    Registration(const char* name, const char* summary) noexcept {
        registered_commands().push_back(
            {name, summary, []() -> std::unique_ptr<Command> { return std::make_unique<Kind>(); }});
    }
};

struct Failure {
    int status;
    std::string message;
};

/// What the exception that is being handled means for the user.
Failure current_failure();

/// The status of `body`, or of what it throws, whose message is printed.
int run_reporting_errors(const std::function<int()>& body);

}  // namespace twinlight
