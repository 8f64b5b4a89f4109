#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

namespace {

bool all_skipped = false;

struct SkipWatcher final : doctest::ConsoleReporter {
    using ConsoleReporter::ConsoleReporter;

    void test_run_end(const doctest::TestRunStats& stats) override {
        all_skipped = stats.numTestCasesPassingFilters == 0;
        ConsoleReporter::test_run_end(stats);
    }
};

}  // namespace

int main(int argc, char** argv) {
    constexpr int kSkipped = 77;
    setenv("TWINLIGHT_VALIDATION", "1", 0);
    doctest::registerReporter<SkipWatcher>("watched", 0, true);
    doctest::Context context;
    context.setOption("reporters", "watched");
    context.applyCommandLine(argc, argv);
    const int status = context.run();
    return all_skipped ? kSkipped : status;
}
