// The parser's descriptions have this form, in which only the cause is always there:
//
//     ... while parsing CONTEXT - CAUSE; last read: 'TOKEN'; expected WHAT
#include "builtins/formats/json/json_faults.hpp"

#include <algorithm>

#include "parser/formatted.hpp"

namespace orrery {
namespace {

struct JsonFault {
  std::string_view clue;
  std::string_view name;
  std::string_view words;
};

constexpr JsonFault kJsonContexts[] = {
    {"parsing object key", "illegal_json", "a key in double quotes"},
    {"parsing object separator", "illegal_json", "a colon after the key"},
    {"parsing object", "illegal_object", "a comma or }"},
    {"parsing array", "illegal_array", "a comma or ]"},
    {"", "illegal_json", "a value"},
};

/// Faults within a token.
constexpr JsonFault kJsonCauses[] = {
    {"closing quote", "eof_in_string", "the JSON ends in the middle of a string"},
    {"after backslash", "illegal_string_escape", R"(unknown escape; a backslash is written \\)"},
    {"hex digits", "illegal_string_escape", R"(\u must be followed by four hexadecimal digits)"},
    {"surrogate", "illegal_surrogate_pair", R"(this \u escape is only half of a character)"},
    {"U+000A", "illegal_string", R"(the string is not closed on its line; a newline is \n)"},
    {"control character", "illegal_string", R"(a control character needs an escape, such as \t)"},
    {"UTF-8", "illegal_string", "the bytes are not UTF-8"},
    {"invalid number", "illegal_number", "a digit is missing in this number"},
    {"missing closing '*/'", "unterminated_comment", "the comment is not closed"},
};

/// What other notations have, and what a file in UTF-16 seems to hold.
constexpr JsonFault kJsonStrangers[] = {
    {"NaN", "illegal_json", "JSON has no NaN; write null"},
    {"Infinity", "illegal_json", "JSON has no Infinity; write null"},
    {"True", "illegal_json", "JSON writes this as true"},
    {"False", "illegal_json", "JSON writes this as false"},
    {"None", "illegal_json", "JSON writes this as null"},
    {"'", "illegal_json", "JSON needs double quotes around text"},
    {"```", "illegal_json", "this is a Markdown code fence, which is no part of the JSON"},
    {{"\0", 1}, "illegal_json", "a zero byte; for UTF-16, open the file with encoding(utf16le)"},
};

bool holds(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// How far back the token starts that the parser did not expect.
std::size_t misplacedBytes(JsonInput& input, std::string_view cause, std::string_view token) {
  const bool isNumber = holds(cause, "unexpected number");
  if (isNumber) input.unreadLookAhead();
  if (isNumber || holds(cause, "unexpected string")) {
    return input.recent().ends_with(token) ? token.size() : 1;
  }
  for (const std::string_view word : {"true", "false", "null"}) {
    if (holds(cause, word)) return word.size();
  }
  // A word that only begins as one of those, or the end.
  std::string_view begun = input.recent();
  const std::size_t last = input.hasEnded() ? 0 : 1;
  if (!holds(cause, "invalid literal")) return last;
  begun.remove_suffix(last);
  return last + begun.size() - (begun.find_last_not_of("truefalsn") + 1);
}

bool isLeadingZero(std::string_view recent, std::size_t back) {
  return back < recent.size() && recent[recent.size() - back - 1] == '0' &&
         recent.substr(recent.size() - back).find_first_of("0123456789") == 0;
}

}  // namespace

void raiseTextAfterJson(JsonInput& input, std::size_t back) {
  input.raiseSyntaxError("end_of_file_expected", "more text follows the JSON value", back);
}

void raiseLeadingZero(JsonInput& input, std::size_t back) {
  input.raiseSyntaxError("illegal_number", "a JSON number has no leading zero", back);
}

void raiseJsonFault(JsonInput& input, std::string_view description, std::string_view token) {
  const std::string_view cause = description.substr(0, description.find(';'));
  const std::string_view detail = description.substr(0, description.find("; last read"));
  const std::size_t last = input.hasEnded() ? 0 : 1;
  const auto raise = [&](const JsonFault& fault, std::size_t back) {
    input.raiseSyntaxError(fault.name, std::string(fault.words), back);
  };
  if (!holds(cause, "invalid string")) {
    for (const JsonFault& fault : kJsonStrangers) {
      if (input.ahead(last).starts_with(fault.clue)) raise(fault, last);
    }
  }
  for (const JsonFault& fault : kJsonCauses) {
    if (holds(detail, fault.clue)) raise(fault, last);
  }
  const std::size_t back = misplacedBytes(input, cause, token);
  if (isLeadingZero(input.recent(), back)) raiseLeadingZero(input, back + 1);
  if (description.ends_with("; expected end of input")) raiseTextAfterJson(input, back);
  if (holds(cause, "parsing value - invalid literal")) {
    for (const std::string_view word : {"true", "false", "null"}) {
      if (!input.ahead(back).starts_with(word.front())) continue;
      input.raiseSyntaxError("json_expected",
                             formatted("this is neither {} nor text in double quotes", word), back,
                             word);
    }
  }
  const JsonFault& context = *std::ranges::find_if(
      kJsonContexts, [&](const JsonFault& fault) { return holds(cause, fault.clue); });
  if (input.hasEnded() && holds(cause, "unexpected end")) {
    input.raiseSyntaxError(context.clue.empty() ? "unexpected_end_of_file" : context.name,
                           formatted("the JSON ends where {} should be", context.words), 0);
  }
  input.raiseSyntaxError(context.name, formatted("JSON needs {} here", context.words), back);
}

}  // namespace orrery
