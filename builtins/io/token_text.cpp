#include "builtins/io/token_text.hpp"

#include <utility>

#include "parser/characters.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

template <typename Test>
bool allCharacters(std::string_view text, Test test) {
  while (!text.empty()) {
    if (!test(syntax::takeCharacter(text))) return false;
  }
  return true;
}

bool needsQuotes(std::string_view name) {
  if (name.empty()) return true;
  switch (syntax::classify(syntax::firstCharacter(name).code)) {
    case syntax::CharacterClass::Small: return !allCharacters(name, syntax::isAlphanumeric);
    case syntax::CharacterClass::Symbol:
      return name == "." || name.starts_with("/*") || !allCharacters(name, syntax::isSymbol);
    default: return name != "[]" && name != "{}" && name != "!" && name != ";";
  }
}

void appendEscaped(TextBuffer& text, char32_t code, char quote, syntax::Notation notation,
                   Escapes escapes) {
  if (code == static_cast<char32_t>(quote) || code == '\\') {
    text.appendCharacter(notation.freeQuotes && escapes != Escapes::None ? '\\' : code);
    text.appendCharacter(code);
  } else if (code == ' ' || syntax::isPrintable(code) || escapes == Escapes::None) {
    text.appendCharacter(code);
  } else if (code >= '\a' && code <= '\r') {
    text.append('\\');
    text.append(std::string_view("abtnvfr")[code - '\a']);
  } else if (escapes == Escapes::Unicode) {
    text.append(code <= 0xFFFF ? formatted("\\u{:04X}", std::uint32_t{code})
                               : formatted("\\U{:08X}", std::uint32_t{code}));
  } else if (notation.freeQuotes) {
    text.append(formatted("\\x{:X}\\", std::uint32_t{code}));
  } else if (code < 0x80) {
    text.append(formatted("\\{:o}\\", std::uint32_t{code}));
  } else {
    text.append(formatted("\\x{:x}\\", std::uint32_t{code}));
  }
}

}  // namespace

void TokenText::separateIfJoined(char32_t next) {
  const bool functional = std::exchange(afterPrefixOperator_, false) &&
                          (next == '(' || (next == '{' && size() == tagEnd_));
  if (text_.size() == start_) return;
  const auto byte = static_cast<unsigned char>(text_.view().back());
  const char32_t last = byte < 0x80 ? byte : syntax::lastCharacter(text_.view().substr(start_));
  const bool quoteJoins = next == '\'' && (last == '\'' || (last >= '0' && last <= '9'));
  if (functional || quoteJoins || (syntax::isAlphanumeric(last) && syntax::isAlphanumeric(next)) ||
      (syntax::isSymbol(last) && syntax::isSymbol(next))) {
    text_.append(' ');
  }
}

void TokenText::quotedAtom(std::string_view name) {
  needsQuotes(name) ? inQuotes(name, '\'') : token(name);
}

void TokenText::inQuotes(std::string_view text, char quote) {
  token({&quote, 1});
  while (!text.empty()) {
    appendEscaped(text_, syntax::takeCharacter(text), quote, notation_, escapes_);
  }
  text_.append(quote);
}

}  // namespace orrery
