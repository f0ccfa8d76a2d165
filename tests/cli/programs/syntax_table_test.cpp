// Ulrich Neumerkel's table of ISO syntax cases. Each case runs in a process of its own, since many
// change the operators.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

// Prints what the query prints; then how it ended, and its bindings, each after a form feed.
constexpr std::string_view kTableDriver = R"(
main :-
    read(Init), catch(Init, _, true),
    catch(read_term(Query, [variable_names(Names)]), error(syntax_error(_), _), Refused = true),
    (   Refused == true
    ->  write('\f<syntax_err>')
    ;   catch(answer(Query, Names), error(Formal, _), ( write('\f'), writeq(Formal) ))
    ).
answer(Query, Names) :-
    (   call(Query)
    ->  write('\f<succeeds>'),
        forall(( member(Name=Value, Names), nonvar(Value) ), format('\f~w=~q', [Name, Value]))
    ;   write('\f<fails>')
    ).
)";

struct TableCase {
  int number;
  std::string init;
  std::string input;
  std::string expected;
};

std::vector<std::string> splitAt(const std::string& text, std::string_view separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + separator.size();
  }
  return parts;
}

std::string tableField(const std::string& entry, const std::string& label) {
  const std::size_t found = entry.find("\n" + label + ": ");
  if (found == std::string::npos) return "true.";
  const std::string rest = entry.substr(found + label.size() + 3);
  const std::string_view open = "<string>";
  if (!rest.starts_with(open)) return rest.substr(0, rest.find('\n'));
  return rest.substr(open.size(), rest.find("</string>") - open.size());
}

std::vector<TableCase> parseTable(const std::string& text) {
  std::vector<TableCase> cases;
  for (const std::string& entry : splitAt(text, "TEST: ")) {
    if (entry.empty()) continue;
    cases.push_back({std::stoi(entry), tableField(entry, "Init   "), tableField(entry, "Input  "),
                     tableField(entry, "Output ")});
  }
  return cases;
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// _17+_9+_17 becomes _A+_B+_A.
std::string withLetteredVariables(std::string text) {
  std::vector<std::string> seen;
  for (std::size_t at = text.find('_'); at != std::string::npos; at = text.find('_', at + 1)) {
    const std::string digits =
        text.substr(at + 1, text.find_first_not_of("0123456789", at + 1) - at - 1);
    if (digits.empty()) continue;
    const auto index = std::find(seen.begin(), seen.end(), digits) - seen.begin();
    if (index == std::ssize(seen)) seen.push_back(digits);
    text.replace(at + 1, digits.size(), 1, static_cast<char>('A' + index));
  }
  return text;
}

// The table gives bindings in any order, sometimes in parentheses, and cuts long ones short.
bool bindingsMatch(const std::string& answer, const std::vector<std::string>& bindings) {
  std::string expected = withoutSpaces(answer);
  if (expected.ends_with(',')) return bindings.size() == 1 && bindings[0].starts_with(expected);
  if (expected.ends_with('.')) expected.pop_back();
  expected = "," + expected + ",";
  for (const std::string& binding : bindings) {
    std::string bracketed = binding;
    bracketed.insert(binding.find('=') + 1, "(");
    if (!contains(expected, "," + binding + ",") && !contains(expected, "," + bracketed + "),")) {
      return false;
    }
  }
  return std::ssize(bindings) == std::count(expected.begin(), expected.end(), '=');
}

bool meetsTable(const std::string& expected, const std::string& output) {
  const std::vector<std::string> parts = splitAt(output, "\f");
  if (parts.size() < 2) return false;
  const std::string& ending = parts[1];
  if (expected == "syntax err./succ." && ending == "<succeeds>") return true;
  if (expected == "<waits/>" || expected.starts_with("syntax")) return ending == "<syntax_err>";
  if (expected.starts_with('<')) return ending == expected;
  if (expected.starts_with("p._e.")) {
    const std::string action = expected.starts_with("p._e.(m") ? "modify" : "create";
    const std::string culprit = expected.substr(expected.find(',', expected.find(',') + 1));
    return ending == "permission_error(" + action + ",operator" + culprit;
  }
  if (ending != "<succeeds>") return false;
  if (expected.starts_with(' ')) return bindingsMatch(expected, {parts.begin() + 2, parts.end()});
  for (const std::string& alternative : splitAt(expected, " or")) {
    const std::string text = alternative.substr(alternative.find_first_not_of(" \n"));
    if (withLetteredVariables(text) == withLetteredVariables(parts[0])) return true;
  }
  return false;
}

TEST_CASE("the ISO syntax table passes, but for the exceptions in docs/syntax.md") {
  const auto path = sharedPathOrSkip("cases/iso-syntax-table.txt");
  if (!path) return;
  const std::set<int> exceptions{75, 106, 121, 235};
  const std::vector<TableCase> cases = parseTable(readFile(*path));
  CHECK(cases.size() == 268);
  for (const TableCase& each : cases) {
    const RunResult result = runProgram(kTableDriver, {"-w", "1", "-g", "main"},
                                        {.input = each.init + "\n" + each.input});
    INFO("case ", each.number, ": ", each.input, "\nwanted: ", each.expected, "\ngot: ", result.out,
         result.err);
    CHECK(meetsTable(each.expected, result.out) == !exceptions.contains(each.number));
  }
}

}  // namespace
}  // namespace orrery::test
