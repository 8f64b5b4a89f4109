// The command line of twinlight and twinlight-replay, which differ in the commands and libraries that they link.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>

#include "apps/command.h"
#include "common/support/error.h"
#include "compare/progress.h"

namespace twinlight {
namespace {

template <class Number>
Number parse_number(const std::string& flag, const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !(number >= 0) || std::isinf(number)) {
        throw InputError(fmt::format("{} takes a {}number that is not negative, and '{}' is none", flag,
                                     std::is_integral_v<Number> ? "whole " : "", text));
    }
    return number;
}

struct Setter {
    const std::string& flag;
    const CLI::results_t& values;

    void operator()(bool* target) const { *target = true; }
    void operator()(std::string* target) const {
        if (values.back().empty()) throw InputError(flag + " is empty");
        *target = values.back();
    }
    void operator()(std::vector<std::string>* target) const { *target = values; }
    template <class Number>
    void operator()(Number* target) const {
        *target = parse_number<Number>(flag, values.back());
    }
    template <class Number>
    void operator()(std::optional<Number>* target) const {
        *target = parse_number<Number>(flag, values.back());
    }
};

void declare(CLI::App& app, const Flag& flag) {
    CLI::Option* const option = app.add_option(flag.names, CLI::callback_t([flag](const CLI::results_t& values) {
                                                   std::visit(Setter{flag.names, values}, flag.target);
                                                   return true;
                                               }),
                                               flag.help);
    option->type_name(flag.value)->required(flag.required);
    if (std::holds_alternative<bool*>(flag.target)) option->expected(0)->disable_flag_override();
    if (std::holds_alternative<std::vector<std::string>*>(flag.target))
        option->expected(1, -1)->allow_extra_args(flag.value.ends_with("..."))->take_all();
}

int run_command_line(int argc, char** argv) {
    CLI::App app("Twinlight: a lighting renderer whose C++ reference and Vulkan port agree bit for bit.");
    app.set_version_flag("--version", "Twinlight " TWINLIGHT_VERSION);
    app.require_subcommand(0, 1);
    std::ranges::sort(registered_commands(), {},
                      [](const CommandEntry& entry) { return std::string_view(entry.name); });
    std::map<const CLI::App*, std::unique_ptr<Command>> commands;
    for (const CommandEntry& entry : registered_commands()) {
        CLI::App* const parser = app.add_subcommand(entry.name, entry.summary);
        for (const Flag& flag : (commands[parser] = entry.make())->flags()) declare(*parser, flag);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kExitDone : kExitBadInput;
    }
    if (!app.get_subcommands().empty()) return commands[app.get_subcommands().front()]->run();
    tell(app.help());
    return kExitBadInput;
}

}  // namespace

std::vector<CommandEntry>& registered_commands() {
    static std::vector<CommandEntry> commands;
    return commands;
}

Failure current_failure() {
    try {
        throw;
    } catch (const DeviceError& error) {
        return {kExitDeviceFault, error.what()};
    } catch (const std::bad_alloc&) {
        return {kExitDeviceFault, "out of host memory"};
    } catch (const std::exception& error) {
        return {kExitBadInput, error.what()};
    }
}

int run_reporting_errors(const std::function<int()>& body) {
    try {
        return body();
    } catch (const std::exception&) {
        const Failure failure = current_failure();
        tell("error: " + failure.message);
        return failure.status;
    }
}

}  // namespace twinlight

int main(int argc, char** argv) {
    // A limit on file size should fail the write, as a full disk does, and not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return twinlight::run_reporting_errors([&] { return twinlight::run_command_line(argc, argv); });
}
