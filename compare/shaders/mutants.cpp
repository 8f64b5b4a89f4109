#include "compare/shaders/mutants.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <regex>

#include "common/support/hash.h"
#include "compare/shaders/folder.h"
#include "gpu/compiler/instrument.h"

namespace twinlight {
namespace {

using Swaps = std::map<std::string, std::string, std::less<>>;

constexpr std::string_view kSelfTestShader = "gpu/shaders/arithmetic.comp";

class Planter {
public:
    Planter(std::string path, std::string_view text) : path_(std::move(path)), code_(without_comments(text)) {
        // What only declares or observes is blanked, so that no rule sees it.
        for_each_match(R"(#(include|pragma)[^\n]*|\blayout\([^)]*\)|\bTRACE\w*\([^;]*;)",
                       [&](std::size_t at, const std::string& found) {
                           std::replace_if(
                               &code_[at], &code_[at + found.size()],
                               [](char letter) { return letter != '\n' && letter != ';'; }, ' ');
                       });
    }

    std::vector<Mutant> plant() {
        swap_operators();
        change_constants();
        change_indices();
        drop_statements();
        return std::move(mutants_);
    }

private:
    void for_each_match(const char* pattern, const std::function<void(std::size_t, const std::string&)>& visit) const {
        const std::regex expression(pattern);
        const std::string code = code_;
        for (std::sregex_iterator match(code.begin(), code.end(), expression); match != std::sregex_iterator(); ++match)
            visit(static_cast<std::size_t>(match->position()), match->str());
    }

    std::size_t line_start(std::size_t at) const { return code_.rfind('\n', at) + 1; }

    void add(std::string_view kind, std::size_t at, const std::string& before, const std::string& after) {
        const auto line = std::count(code_.data(), code_.data() + at, '\n') + 1;
        const std::string file = path_.substr(std::string_view(kShaderFolder).size());
        mutants_.push_back(
            {path_, fmt::format("{}:{}:{}:{}", file, line, at - line_start(at) + 1, kind), at, before, after});
    }

    /// The formatter puts a space on each side of a binary operator, and of no other.
    void swap_operators() {
        static const Swaps kOperators = {{"+", "-"},
                                         {"-", "+"},
                                         {"*", "+"},
                                         {"/", "%"},
                                         {"%", "/"},
                                         {"&&", "||"},
                                         {"||", "&&"},
                                         {"<<", ">>"},
                                         {">>", "<<"},
                                         {"&", "|"},
                                         {"|", "&"},
                                         {"^", "|"},
                                         {"+=", "-="},
                                         {"-=", "+="},
                                         {"*=", "+="},
                                         {"|=", "&="},
                                         {"&=", "|="},
                                         {"min", "max"},
                                         {"max", "min"},
                                         {"atomicMax", "atomicMin"},
                                         {"atomicMin", "atomicMax"}};
        static const Swaps kReversals = {{"<", ">="}, {"<=", ">"},  {">", "<="},
                                         {">=", "<"}, {"==", "!="}, {"!=", "=="}};
        static const Swaps kLoopEnds = {{"<", "<="}, {"<=", "<"}};
        for_each_match(R"([-+*/%&|^<>=!]+(?=\s)|\b(min|max|atomicMin|atomicMax)(?=\())",
                       [&](std::size_t at, const std::string& found) {
                           const bool ends_loop = code_.find("for (", line_start(at)) < at && kLoopEnds.contains(found);
                           if (kOperators.contains(found)) add("operator", at, found, kOperators.at(found));
                           if (kReversals.contains(found))
                               add("comparison", at, found, (ends_loop ? kLoopEnds : kReversals).at(found));
                       });
    }

    void change_constants() {
        for_each_match(R"(\b(0x[0-9a-f]+u?|\d+(\.\d*)?(e-?\d+)?[fu]?|true|false)\b)",
                       [&](std::size_t at, const std::string& found) { add("constant", at, found, changed(found)); });
    }

    static std::string changed(const std::string& literal) {
        if (literal == "true" || literal == "false") return literal == "true" ? "false" : "true";
        if (!literal.starts_with("0x") && literal.find_first_of(".ef") != std::string::npos) {
            float value = 0;
            std::from_chars(literal.data(), literal.data() + literal.size(), value);
            return fmt::format("{:#}f", value == 0 ? 1 : 2 * value);
        }
        const auto next = static_cast<std::uint32_t>(std::stoull(literal, nullptr, 0) + 1);
        return fmt::format("{}{}", next, literal.ends_with('u') ? "u" : "");
    }

    void change_indices() {
        static const Swaps kComponents = {{".x", ".y"}, {".y", ".x"}, {".z", ".y"}, {".w", ".z"}, {".a", ".b"}};
        for_each_match(R"(\.[xyzwa]\b)", [&](std::size_t at, const std::string& found) {
            add("index", at, found, kComponents.at(found));
        });
        // A name after a type is being declared, and a larger array is no fault.
        static const std::regex kDeclared(R"(\b(?!return\b|else\b)\w+ \w+$)");
        for_each_match(R"(\b\[[^\]\[\n]+\])", [&](std::size_t at, const std::string& found) {
            if (!std::regex_search(code_.substr(line_start(at), at - line_start(at)), kDeclared))
                add("index", at, found, fmt::format("[({}) + 1]", found.substr(1, found.size() - 2)));
        });
    }

    /// Assignments, calls and jumps, with any `if` that guards them. A declaration or a result cannot go.
    void drop_statements() {
        static const std::regex kKept(R"(^(for|while|else|(?!if\b)\w+\s+[\w-]))");
        for_each_match(R"([;{}]\s*\n +[^;{}#\\\s][^;{}#\\]*(?=;))", [&](std::size_t at, const std::string& found) {
            const std::size_t skipped = found.find_first_not_of(" \n", 1);
            const std::string statement = found.substr(skipped);
            if (std::regex_search(statement, kKept)) return;
            add(statement.find("arrier(") != std::string::npos ? "barrier" : "statement", at + skipped, statement,
                std::string(static_cast<std::size_t>(std::ranges::count(statement, '\n')), '\n'));
        });
    }

    std::string path_;
    std::string code_;
    std::vector<Mutant> mutants_;
};

}  // namespace

SourceReader Mutant::reader() const {
    return [*this](const std::string& wanted) {
        auto text = read_built_in_source(wanted);
        if (text && wanted == path) text->replace(offset, before.size(), after);
        return text;
    };
}

std::vector<Mutant> mutants_of(const std::string& path, std::string_view text) { return Planter(path, text).plant(); }

std::vector<Mutant> shuffled_mutants(std::uint32_t seed) {
    // Ordered by a hash of its name, a mutant keeps its place in the draw when other files change.
    std::multimap<std::uint64_t, Mutant> drawn;
    for (const auto& [path, text] : built_in_sources()) {
        if (!path.starts_with(kShaderFolder) || path == kDiagnosticsShader || path == kSelfTestShader) continue;
        for (const Mutant& mutant : mutants_of(path, text))
            drawn.emplace(hash_bytes(std::as_bytes(std::span(mutant.name)), seed), mutant);
    }
    std::vector<Mutant> mutants;
    mutants.reserve(drawn.size());
    for (auto& [hash, mutant] : drawn) mutants.push_back(std::move(mutant));
    return mutants;
}

}  // namespace twinlight
