// Unicode as the reader and the writer see it. All text in the system is UTF-8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace orrery::syntax {

inline constexpr char32_t kMaxCodePoint = 0x10FFFF;

constexpr bool isCharacterCode(std::int64_t code) {
  return code >= 0 && code <= kMaxCodePoint && (code < 0xD800 || code > 0xDFFF);
}

constexpr bool isContinuationByte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

struct Character {
  char32_t code;
  unsigned length;  // in bytes

  // False for a byte that begins no UTF-8 sequence. Its code is then its Latin-1 meaning.
  [[nodiscard]] constexpr bool wellFormed() const { return code < 0x80 || length > 1; }
};

Character firstWideCharacter(std::string_view text);

// The text must not be empty.
inline Character firstCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return lead < 0x80 ? Character{lead, 1} : firstWideCharacter(text);
}

// Removes the first character of a non-empty text and returns it.
inline char32_t takeCharacter(std::string_view& text) {
  const Character first = firstCharacter(text);
  text.remove_prefix(first.length);
  return first.code;
}

char32_t lastCharacter(std::string_view text);
void appendCharacter(std::string& text, char32_t code);
std::size_t countCharacters(std::string_view text);
std::size_t countNewlines(std::string_view text);

enum class CharacterClass : std::uint8_t {
  Small,    // starts an atom: lower-case letters and letters without case
  Capital,  // starts a variable: upper-case letters and the underscore
  Digit,    // 0 to 9
  Mark,     // only continues a name: accents and the digits of other scripts
  Symbol,   // + - * and their kin
  Layout,
  Punctuation,  // brackets, quotes and ! , ; | %
  Illegal,      // allowed only in quotes and comments
};

CharacterClass classifyWide(char32_t code);

constexpr CharacterClass classifyAscii(char32_t code) {
  if (code >= 'a' && code <= 'z') return CharacterClass::Small;
  if ((code >= 'A' && code <= 'Z') || code == '_') return CharacterClass::Capital;
  if (code >= '0' && code <= '9') return CharacterClass::Digit;
  if (code == ' ' || (code >= '\t' && code <= '\r')) return CharacterClass::Layout;
  if (code < ' ' || code == 0x7F) return CharacterClass::Illegal;
  switch (code) {
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case '\'':
    case '"':
    case '`':
    case '!':
    case ',':
    case ';':
    case '|':
    case '%': return CharacterClass::Punctuation;
    default: return CharacterClass::Symbol;
  }
}

inline constexpr auto kAsciiClasses = [] {
  std::array<CharacterClass, 0x80> classes{};
  for (char32_t code = 0; code < classes.size(); ++code) classes[code] = classifyAscii(code);
  return classes;
}();

inline CharacterClass classify(char32_t code) {
  return code < 0x80 ? kAsciiClasses[code] : classifyWide(code);
}

inline bool isAlphanumeric(char32_t code) { return classify(code) <= CharacterClass::Mark; }
inline bool isSymbol(char32_t code) { return classify(code) == CharacterClass::Symbol; }
inline bool isLayout(char32_t code) { return classify(code) == CharacterClass::Layout; }

// False for characters that a quoted atom shows as an escape sequence.
bool isPrintable(char32_t code);

// Names a character that is often pasted in place of another, and says what to type instead. Empty
// for any other.
std::string describeLookalike(char32_t code);

// Names a character that is illegal outside quotes, and says what to type instead.
std::string describeIllegal(Character character);

}  // namespace orrery::syntax
