// The Vulkan devices of this machine.
#pragma once

#include <string>
#include <vector>

namespace twinlight {

struct DeviceInfo {
    std::string name;
    std::string driver;
    bool hardware = false;
    std::string missing_feature;  ///< Empty if the device can run Twinlight.
};

/// In the order that device numbers count them. Empty where there is no Vulkan driver.
std::vector<DeviceInfo> list_devices();

/// Whether any of them is a real GPU that can run Twinlight.
bool has_hardware_device();

}  // namespace twinlight
