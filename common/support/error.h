// The errors that Twinlight throws. `what()` names the cause in words meant for the user.
#pragma once

#include <stdexcept>

namespace twinlight {

class Error : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A bad file, value or call, or a request past a stated limit.
class InputError : public Error {
    using Error::Error;
};

/// No usable device, or a fault on the one in use.
class DeviceError : public Error {
public:
    enum class Cause { kUnavailable, kMissingFeature, kInexact, kOutOfMemory, kLost, kTimeout, kFault };

    DeviceError(Cause cause, const std::string& message) : Error(message), cause_(cause) {}
    Cause cause() const { return cause_; }

private:
    Cause cause_;
};

}  // namespace twinlight
