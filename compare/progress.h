// What long work tells the user, on standard error.
#pragma once

#include <chrono>
#include <string>

namespace twinlight {

/// Prints a line, in place of any progress line on the terminal.
void tell(std::string_view line);

/// With two spaces before each line.
std::string indented(std::string_view text);

/// Silent at first. Then a terminal gets one line that is rewritten, and a log gets a line every ten seconds.
class Progress {
public:
    Progress(std::string label, std::size_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// `done` may count parts of a step.
    void update(double done);

private:
    std::string label_;
    std::size_t total_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    double shown_at_s_ = 0;
};

double seconds_since(std::chrono::steady_clock::time_point start);

}  // namespace twinlight
