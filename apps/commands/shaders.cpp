#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/command.h"
#include "common/support/error.h"
#include "compare/shader_file.h"
#include "compare/shaders/folder.h"

namespace twinlight {
namespace {

class Shaders final : public Command {
public:
    Flags flags() override {
        return {{"action", "export|build", &action_, "Write the sources into a folder, or compile one", true},
                {"folder", "DIR", &folder_, "The folder of sources", true},
                {"-o,--output", "FILE", &output_, "What `build` writes, for --shaders"}};
    }

    int run() override {
        if (action_ == "export") {
            if (!output_.empty()) throw InputError("`shaders export DIR` writes into DIR, and takes no -o");
            export_shaders(folder_);
            fmt::print("Wrote {} files to {}\n", built_in_sources().size(), folder_);
        } else if (action_ == "build") {
            if (output_.empty()) throw InputError("`shaders build DIR` needs -o FILE");
            const ShaderSet shaders = compile_shader_folder(folder_);
            write_shader_file(shaders, output_);
            const auto edited = edited_shaders(shaders);
            fmt::print("Wrote {}; edited shaders: {}\n", output_,
                       edited.empty() ? "none" : fmt::format("{}", fmt::join(edited, ", ")));
        } else {
            throw InputError(fmt::format("`shaders` takes export or build, not '{}'", action_));
        }
        return kExitDone;
    }

private:
    std::string action_;
    std::string folder_;
    std::string output_;
};

const Registration<Shaders> kShaders("shaders", "Export the shaders' sources, or compile edited ones into one file");

}  // namespace
}  // namespace twinlight
