#include "compare/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace twinlight {
namespace {

constexpr double kTerminalInterval = 0.25;
constexpr double kLogInterval = 10;

bool on_terminal() { return isatty(STDERR_FILENO) != 0; }
const char* erase_line() { return on_terminal() ? "\r\x1b[K" : ""; }

}  // namespace

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void tell(std::string_view line) {
    std::fflush(stdout);
    fmt::print(stderr, "{}{}\n", erase_line(), line);
}

std::string indented(std::string_view text) {
    std::string result = "  ";
    for (const char letter : text) result.append(letter == '\n' ? "\n  " : std::string_view(&letter, 1));
    return result;
}

Progress::Progress(std::string label, std::size_t total) : label_(std::move(label)), total_(total) {}

Progress::~Progress() { std::fputs(erase_line(), stderr); }

void Progress::update(double done) {
    const double elapsed = seconds_since(started_);
    if (elapsed - shown_at_s_ < (on_terminal() ? kTerminalInterval : kLogInterval) || done <= 0) return;
    shown_at_s_ = elapsed;
    const double fraction = done / static_cast<double>(total_);
    fmt::print(stderr, "{}{}: {:.0f}% of {}, about {:.0f} s to go{}", erase_line(), label_, 100 * fraction, total_,
               elapsed / fraction - elapsed, on_terminal() ? "" : "\n");
}

}  // namespace twinlight
