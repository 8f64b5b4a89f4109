#include "tests/support/workspace.h"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdio>

#include "scenes/files.h"

namespace twinlight::test {

Ran Workspace::run(const std::string& command) const {
    const std::string script = fmt::format("exec 2>&1; cd '{0}' && export PATH='{1}':\"$PATH\" TMPDIR='{0}' && {2}",
                                           path().string(), bin_dir().string(), command);
    std::FILE* const pipe = popen(script.c_str(), "r");
    REQUIRE(pipe != nullptr);
    Ran ran;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
        ran.output += static_cast<char>(letter);
    const int status = pclose(pipe);
    ran.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return ran;
}

Ran Workspace::expect(int status, const std::string& command, std::initializer_list<std::string_view> texts) const {
    Ran ran = run(command);
    INFO(command, "\n", ran.output);
    REQUIRE(ran.status == status);
    for (const std::string_view text : texts) CHECK_MESSAGE(ran.says(text), "missing: ", std::string(text));
    return ran;
}

std::string Workspace::read(const std::filesystem::path& name) const { return read_file(path() / name); }

void Workspace::edit(const std::filesystem::path& name, std::string_view from, std::string_view to) const {
    std::string text = read(name);
    const std::size_t at = text.find(from);
    REQUIRE_MESSAGE(at != std::string::npos, name.string(), " lacks ", std::string(from));
    write(name, text.replace(at, from.size(), to));
}

}  // namespace twinlight::test
