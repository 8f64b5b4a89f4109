#include "compare/watchdog.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "compare/progress.h"
#include "gpu/backend.h"

namespace twinlight {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kPollMilliseconds = 100;

/// Memory that both processes see.
struct Board {
    std::atomic<Clock::rep> timed_since = 0;  ///< 0 while no device is working.
    std::array<char, 256> activity{};
    std::array<char, 128> pass{};
};

Board& board() {
    static Board* const kBoard = [] {
        void* const memory = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED) throw std::bad_alloc();
        return new (memory) Board;
    }();
    return *kBoard;
}

void clear_board() {
    board().timed_since = 0;
    board().activity[0] = '\0';
    board().pass[0] = '\0';
}

/// An answer is its number of parts, and then each part after its size.
void send_answer(std::FILE* pipe, const std::vector<std::string>& answer) {
    const auto send_size = [&](std::size_t size) { std::fwrite(&size, sizeof size, 1, pipe); };
    send_size(answer.size());
    for (const std::string& part : answer) {
        send_size(part.size());
        std::fwrite(part.data(), 1, part.size(), pipe);
    }
    std::fflush(nullptr);
}

void take_whole_answers(std::string_view received, std::vector<Outcome>& outcomes) {
    const auto take_size = [&](std::size_t& size) {
        if (received.size() < sizeof size) return false;
        std::memcpy(&size, received.data(), sizeof size);
        received.remove_prefix(sizeof size);
        return true;
    };
    for (std::size_t parts = 0; take_size(parts);) {
        Outcome outcome;
        for (std::size_t size = 0; outcome.answer.size() < parts; received.remove_prefix(size)) {
            if (!take_size(size) || received.size() < size) return;
            outcome.answer.emplace_back(received.substr(0, size));
        }
        outcomes.push_back(std::move(outcome));
    }
}

/// Reads until the child has gone. False if a device outlasted the limit first.
bool listen(int pipe, double timeout_s, std::string& received) {
    std::vector<char> block(std::size_t{1} << 16);
    for (pollfd wanted{.fd = pipe, .events = POLLIN};;) {
        if (poll(&wanted, 1, kPollMilliseconds) > 0) {
            const ssize_t size = read(pipe, block.data(), block.size());
            if (size <= 0) return true;
            received.append(block.data(), static_cast<std::size_t>(size));
        }
        const Clock::rep since = board().timed_since;
        if (since != 0 && seconds_since(Clock::time_point(Clock::duration(since))) > timeout_s) return false;
    }
}

std::string describe_end(bool in_time, int status, double timeout_s) {
    const std::string activity = board().activity[0] != '\0' ? board().activity.data() : "the program";
    if (!in_time)
        return fmt::format("{} did not finish in {} s; if it is only slow, raise --timeout", activity, timeout_s);
    if (!WIFSIGNALED(status)) return fmt::format("{} ended early with status {}", activity, WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL) return activity + " was killed, as happens when memory runs out";
    return fmt::format("{} crashed ({}){}", activity, strsignal(WTERMSIG(status)),
                       board().timed_since != 0 ? "; --checked finds accesses out of range" : "");
}

[[noreturn]] void work(pid_t parent, int pipe, std::size_t first, std::size_t count, const Job& job) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) std::_Exit(EXIT_FAILURE);
    std::FILE* const answers = fdopen(pipe, "w");
    for (std::size_t index = first; index < count; ++index) send_answer(answers, job(index));
    std::_Exit(EXIT_SUCCESS);
}

}  // namespace

Watch::Watch(const Backend& backend, std::string_view activity) {
    const bool device = dynamic_cast<const GpuBackend*>(&backend) != nullptr;
    auto& text = board().activity;
    *fmt::format_to_n(text.data(), text.size() - 1, "{} on the {}", activity, device ? "GPU" : "reference").out = '\0';
    board().timed_since = device ? Clock::now().time_since_epoch().count() : 0;
}

Watch::Watch(const Backend& backend, const Pass& pass) : Watch(backend, fmt::format("the pass '{}'", pass.name)) {
    auto& name = board().pass;
    name.at(pass.name.copy(name.data(), name.size() - 1)) = '\0';
}

Watch::~Watch() { clear_board(); }

void run_watched(Backend& backend, const Pass& pass) {
    const Watch watch(backend, pass);
    backend.run_pass(pass);
}

void run_in_steps(Backend& backend, const FramePlan& plan) {
    backend.begin_frame(plan);
    for (const Pass& pass : plan.passes) run_watched(backend, pass);
}

std::vector<Outcome> supervise(std::size_t count, double timeout_s, const Job& job,
                               const std::function<void(std::size_t, const Outcome&)>& on_fault) {
    std::vector<Outcome> outcomes;
    while (timeout_s <= 0 && outcomes.size() < count) outcomes.push_back({job(outcomes.size())});
    while (outcomes.size() < count) {
        clear_board();
        std::fflush(nullptr);
        // Inherited as "ignore", this would make the child's status vanish.
        std::signal(SIGCHLD, SIG_DFL);
        std::array<int, 2> ends{};
        const pid_t parent = getpid();
        const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
        if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
        if (child == 0) work(parent, ends[1], outcomes.size(), count, job);

        close(ends[1]);
        std::string received;
        const bool in_time = listen(ends[0], timeout_s, received);
        if (!in_time) kill(child, SIGKILL);
        close(ends[0]);
        int status = 0;
        waitpid(child, &status, 0);
        take_whole_answers(received, outcomes);
        if (outcomes.size() == count) break;
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE) std::raise(SIGPIPE);
        outcomes.push_back({.fault = describe_end(in_time, status, timeout_s), .pass = board().pass.data()});
        if (on_fault) on_fault(outcomes.size() - 1, outcomes.back());
    }
    return outcomes;
}

}  // namespace twinlight
