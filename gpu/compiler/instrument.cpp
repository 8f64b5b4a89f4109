#include "gpu/compiler/instrument.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace twinlight {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kSpace = " \t\r\n\\";

bool in_word(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// Where the body of the loop that starts with the word ending at `after` begins, or npos if that word starts none.
std::size_t loop_body(std::string_view code, std::string_view word, std::size_t after) {
    if (word == "do") return after;
    if (word != "for" && word != "while") return kNowhere;
    const std::size_t close = closing_parenthesis(code, code.find_first_not_of(kSpace, after));
    if (close == kNowhere) return kNowhere;
    const bool ends_a_do = word == "while" && code.find_first_not_of(kSpace, close + 1) == code.find(';', close);
    return ends_a_do ? kNowhere : close + 1;
}

}  // namespace

std::string without_comments(std::string_view text) {
    std::string code(text);
    for (std::size_t at = code.find('/'); at != kNowhere; at = code.find('/', at + 1)) {
        const std::string_view start = text.substr(at, 2);
        if (start != "//" && start != "/*") continue;
        const std::size_t last = start == "//" ? text.find('\n', at) : text.find("*/", at + 2);
        const std::size_t end = last == kNowhere ? text.size() : last + (start == "//" ? 0 : 2);
        std::replace_if(
            code.data() + at, code.data() + end, [](char letter) { return letter != '\n'; }, ' ');
    }
    return code;
}

std::size_t closing_parenthesis(std::string_view code, std::size_t open) {
    if (open >= code.size() || code[open] != '(') return kNowhere;
    int depth = 0;
    for (std::size_t at = open; at < code.size(); ++at) {
        if (code[at] == '(') ++depth;
        if (code[at] == ')' && --depth == 0) return at;
    }
    return kNowhere;
}

std::string instrument(const std::string& path, std::string_view text, std::vector<Site>& sites) {
    const std::string code = without_comments(text);
    std::string result;
    std::size_t copied = 0;
    const auto replace = [&](std::size_t begin, std::size_t end, std::string_view with) {
        result.append(code, copied, begin - copied).append(with);
        copied = end;
    };
    uint line = 1;
    for (std::size_t at = 0; at < code.size();) {
        if (code[at] == '\n') ++line;
        std::size_t end = at;
        while (end < code.size() && in_word(code[end])) ++end;
        const std::string_view word = std::string_view(code).substr(at, end - at);
        const std::size_t open = word == "TRACE" ? code.find_first_not_of(" \t", end) : kNowhere;
        if (const std::size_t close = closing_parenthesis(code, open); close != kNowhere && at >= copied) {
            sites.push_back({path, line, code.substr(open + 1, close - open - 1)});
            replace(at, open + 1, fmt::format("trace_point({}u, ", sites.size()));
        } else if (const std::size_t body = loop_body(code, word, end); body != kNowhere && body >= copied) {
            sites.push_back({path, line, ""});
            replace(body, body, fmt::format(" if (runs_away({}u)) break; else ", sites.size()));
        }
        at = std::max(end, at + 1);
    }
    return result.append(code, copied);
}

}  // namespace twinlight
