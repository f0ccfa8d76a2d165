// What the text of a cell means. The reader and the writer share these rules, which is why a table
// reads back as it was written.
#pragma once

#include <optional>
#include <string_view>

#include "builtins/common/text_buffer.hpp"
#include "engine/terms/store.hpp"

namespace orrery::csv {

struct NumberStyle {
  char32_t decimal = '.';
  char32_t thousands = 0;
  /// Also takes what is more often a code than a number, such as 007, +44 and 12e5.
  bool lenient = false;
};

/// The text of a cell, taken as a number.
class Numeral {
 public:
  Numeral(std::string_view text, NumberStyle style);

  explicit operator bool() const { return isValid_; }
  [[nodiscard]] bool hasDecimalMark() const { return hasDecimalMark_; }

  // These give nothing for a float that is out of range.
  std::optional<Cell> asNumber(Store& store) const;
  std::optional<Cell> asFloat(Store& store) const;
  /// 12.0 and 1.2E+1 are 12, and 12.5 is none.
  std::optional<Cell> asInteger(Store& store) const;

 private:
  bool parse(NumberStyle style);
  bool take(std::string_view prefix);
  bool takeMark(char32_t mark);
  std::size_t takeDigits();

  std::string_view rest_;
  TextBuffer plain_;  // as std::from_chars wants it
  bool hasDecimalMark_ = false;
  bool isFloat_ = false;
  bool isValid_ = false;
};

/// Whether a person would take it for a number, as with 007, $12, (3.50) and 1 234.
bool resemblesNumber(std::string_view text);

/// Whether it is a number such as 1.234,5 or 1,234.5.
bool hasBothMarks(std::string_view text);

/// Whether a text must be quoted to be read as that text, with no option given.
bool needsQuotes(std::string_view text, std::string_view separator);
/// The same if the separator is known to be the tab. Many readers of such files take no quotes.
bool needsQuotesAmongTabs(std::string_view text);

/// Whether a spreadsheet might run what follows any apostrophes. Passing over those means that
/// adding one can always be undone.
bool needsEscape(std::string_view text);
/// Whether the writer could have put the apostrophe that it starts with.
inline bool looksEscaped(std::string_view text) {
  return text.starts_with('\'') && needsEscape(text);
}

std::string_view withoutBlanks(std::string_view text);

}  // namespace orrery::csv
