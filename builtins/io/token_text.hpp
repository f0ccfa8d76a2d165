// Text built from tokens, with a space only where two of them would otherwise read as one.
#pragma once

#include <string_view>

#include "builtins/common/text_buffer.hpp"
#include "parser/dialect.hpp"

namespace orrery {

/// How a character that cannot be seen is written in quotes: as \x1B\, as \u001B, or as it is.
enum class Escapes : std::uint8_t { Numbered, Unicode, None };

class TokenText {
 public:
  /// It appends to the buffer, and takes no notice of what is there.
  TokenText(TextBuffer& text, syntax::Notation notation, Escapes escapes)
      : text_(text), start_(text.size()), notation_(notation), escapes_(escapes) {}

  void token(std::string_view token) {
    if (token.empty()) return;
    separateFrom(syntax::firstCharacter(token).code);
    text_.append(token);
  }
  void integer(std::int64_t value) {
    separateFrom(value < 0 ? '-' : '0');
    digits(value);
  }
  /// Continues the last token.
  void digits(std::int64_t value) { text_.appendInteger(value); }
  void atom(std::string_view name, bool quoted) { quoted ? quotedAtom(name) : token(name); }
  void string(std::string_view text, bool quoted) { quoted ? inQuotes(text, '"') : token(text); }

  /// Needs no space before it.
  void punctuation(std::string_view marks) {
    text_.append(marks);
    afterPrefixOperator_ = false;
  }
  void punctuation(char mark) {
    text_.append(mark);
    afterPrefixOperator_ = false;
  }

  /// A parenthesis that came next would make the operator a functor, so it gets a space.
  void notePrefixOperator() { afterPrefixOperator_ = true; }
  /// The same, and so does a brace if it would make the operator the tag of a dict.
  void notePossibleTag() {
    notePrefixOperator();
    tagEnd_ = notation_.dicts ? size() : SIZE_MAX;
  }

  /// Whether a space was put at this place.
  [[nodiscard]] bool hasSpaceAt(std::size_t place) const {
    return place < size() && text_.view()[place] == ' ';
  }
  [[nodiscard]] std::size_t size() const { return text_.size(); }
  void clear() {
    text_.truncate(start_);
    afterPrefixOperator_ = false;
  }

 private:
  void quotedAtom(std::string_view name);
  void inQuotes(std::string_view text, char quote);
  void separateFrom(char32_t next) {
    const char last = text_.size() == start_ ? ',' : text_.view().back();
    if (afterPrefixOperator_ || (last != ',' && last != '(' && last != '[')) separateIfJoined(next);
  }
  void separateIfJoined(char32_t next);

  TextBuffer& text_;
  std::size_t start_;
  syntax::Notation notation_;
  Escapes escapes_;
  bool afterPrefixOperator_ = false;
  std::size_t tagEnd_ = SIZE_MAX;
};

}  // namespace orrery
