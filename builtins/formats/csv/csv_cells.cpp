#include "builtins/formats/csv/csv_cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/terms/big_integer.hpp"
#include "parser/characters.hpp"

namespace orrery::csv {
namespace {

constexpr std::string_view kTypographicMinus = "\u2212";
constexpr std::size_t kGroupDigits = 3;
constexpr double kLeastInexact = 0x1p53;

bool isDecimalDigit(char byte) { return byte >= '0' && byte <= '9'; }

bool endsCell(char byte) {
  return byte == '"' || byte == '\t' || byte == '\n' || byte == '\r' || byte == '\0';
}

bool needsQuotesAnywhere(std::string_view text) {
  return std::ranges::any_of(text, endsCell) || withoutBlanks(text) != text ||
         text.starts_with("\uFEFF") || text.starts_with("sep=") || Numeral(text, {});
}

/// Whether a sign before it leaves a spreadsheet nothing to work out, as in -1,234 and ---.
bool isInertAfterSign(std::string_view text) {
  constexpr std::size_t kNone = std::string_view::npos;
  if (text.find_first_not_of("0123456789 .,()%-") != kNone) return false;
  if (text.find('-') == kNone || text.find_first_not_of('-') == kNone) return true;
  // +1-555 is a difference, but +46 70-123 is no formula.
  const std::size_t gap = text.find(' ');
  return gap != kNone && gap > 0 && gap + 1 < text.size() && isDecimalDigit(text[gap - 1]) &&
         (isDecimalDigit(text[gap + 1]) || text[gap + 1] == '(');
}

}  // namespace

Numeral::Numeral(std::string_view text, NumberStyle style)
    : rest_(style.lenient ? withoutBlanks(text) : text) {
  isValid_ = parse(style);
}

bool Numeral::take(std::string_view prefix) {
  const bool found = rest_.starts_with(prefix);
  if (found) rest_.remove_prefix(prefix.size());
  return found;
}

// A space stands for the spaces that do not break, too.
bool Numeral::takeMark(char32_t mark) {
  if (mark == 0 || rest_.empty()) return false;
  const syntax::Character next = syntax::firstCharacter(rest_);
  const bool found =
      next.code == mark || (mark == ' ' && (next.code == U'\u00A0' || next.code == U'\u202F'));
  if (found) rest_.remove_prefix(next.length);
  return found;
}

std::size_t Numeral::takeDigits() {
  const std::size_t count = std::ranges::find_if_not(rest_, isDecimalDigit) - rest_.begin();
  plain_.append(rest_.substr(0, count));
  rest_.remove_prefix(count);
  return count;
}

bool Numeral::parse(NumberStyle style) {
  const bool hasPlus = take("+");
  if (!hasPlus && (take("-") || take(kTypographicMinus))) plain_.append('-');
  if (rest_ == "1.0Inf" || (rest_ == "1.5NaN" && plain_.empty())) {
    plain_.append(rest_.substr(3));
    return isFloat_ = true;
  }

  const bool startsWithZero = rest_.starts_with('0');
  const std::size_t whole = takeDigits();
  if (!style.lenient && (whole == 0 || (startsWithZero && whole > 1))) return false;
  while (whole > 0 && whole <= kGroupDigits && !startsWithZero && takeMark(style.thousands)) {
    if (takeDigits() != kGroupDigits) return false;
  }

  std::size_t fraction = 0;
  if (takeMark(style.decimal)) {
    isFloat_ = hasDecimalMark_ = true;
    plain_.append('.');
    fraction = takeDigits();
    if (fraction == 0 && !style.lenient) return false;
  }

  if (take("e") || take("E")) {
    isFloat_ = true;
    const bool negative = take("-");
    const bool hasSign = negative || take("+");
    plain_.append(negative ? "e-" : "e");
    const bool isScientific = hasSign || hasDecimalMark_ || (whole == 1 && !startsWithZero);
    if (takeDigits() == 0 || !(isScientific || style.lenient)) return false;
  }
  return whole + fraction > 0 && rest_.empty() && (!hasPlus || isFloat_ || style.lenient);
}

std::optional<Cell> Numeral::asNumber(Store& store) const {
  return isFloat_ ? asFloat(store) : asInteger(store);
}

std::optional<Cell> Numeral::asFloat(Store& store) const {
  const std::string_view text = plain_.view();
  double value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec != std::errc()) return std::nullopt;
  return store.floating(value);
}

std::optional<Cell> Numeral::asInteger(Store& store) const {
  std::string_view text = plain_.view();
  if (text.find('e') != std::string_view::npos) {
    double value = 0;
    const bool isExact = std::from_chars(text.begin(), text.end(), value).ec == std::errc() &&
                         std::abs(value) < kLeastInexact && value == std::trunc(value);
    return isExact ? std::optional(store.integer(static_cast<std::int64_t>(value))) : std::nullopt;
  }
  if (isFloat_) {
    const std::size_t last = text.find_last_not_of('0');
    if (text[last] != '.' || last == 0 || !isDecimalDigit(text[last - 1])) return std::nullopt;
    text = text.substr(0, last);
  }
  std::int64_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value).ec == std::errc()) {
    return store.integer(value);
  }
  const bool negative = text.starts_with('-');
  return integerFromDigits(store, text.substr(negative ? 1 : 0), 10, negative);
}

bool resemblesNumber(std::string_view text) {
  constexpr std::u32string_view kCharacters = U"0123456789 ,.'()%+$€£¥\u00A0\u202F";
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.ends_with('-')) text.remove_suffix(1);
  for (std::string_view rest = text; !rest.empty();) {
    if (kCharacters.find(syntax::takeCharacter(rest)) == std::u32string_view::npos) return false;
  }
  return std::ranges::any_of(text, isDecimalDigit);
}

bool hasBothMarks(std::string_view text) {
  return std::ranges::any_of(std::initializer_list<NumberStyle>{{',', '.'}, {',', ' '}, {'.', ','}},
                             [&](NumberStyle style) {
                               const Numeral numeral(text, style);
                               return numeral && numeral.hasDecimalMark();
                             });
}

bool needsQuotes(std::string_view text, std::string_view separator) {
  const auto maySeparate = [](char byte) { return byte == ',' || byte == ';' || byte == '|'; };
  return std::ranges::any_of(text, maySeparate) || text.find(separator) != std::string_view::npos ||
         needsQuotesAnywhere(text);
}

bool needsQuotesAmongTabs(std::string_view text) {
  return needsQuotesAnywhere(text) || hasBothMarks(text);
}

bool needsEscape(std::string_view text) {
  const std::size_t start = text.find_first_not_of("'\t\r");
  if (start == std::string_view::npos || start + 1 == text.size()) return false;
  if (text[start] == '=' || text[start] == '@') return true;
  return (text[start] == '+' || text[start] == '-') && !isInertAfterSign(text.substr(start + 1)) &&
         !Numeral(text.substr(start), {.lenient = true});
}

std::string_view withoutBlanks(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

}  // namespace orrery::csv
