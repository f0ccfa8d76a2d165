#include "parser/characters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace orrery::syntax {
namespace {

utf8proc_category_t categoryOf(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

struct Lookalike {
  char32_t first;
  char32_t last;
  std::string_view name;
  std::string_view advice;
};

// What word processors and web pages put in place of the characters that were typed.
constexpr std::array kLookalikes{
    Lookalike{0x00A0, 0x00A0, "no-break space", "use a plain space"},
    Lookalike{0x202F, 0x202F, "narrow no-break space", "use a plain space"},
    Lookalike{0x2000, 0x200A, "typographic space", "use a plain space"},
    Lookalike{0x3000, 0x3000, "ideographic space", "use a plain space"},
    Lookalike{0x200B, 0x200F, "zero-width character", "delete it"},
    Lookalike{0x00AD, 0x00AD, "soft hyphen", "delete it"},
    Lookalike{0x2018, 0x201B, "curly single quote", "use the straight quote '"},
    Lookalike{0x201C, 0x201F, "curly double quote", "use the straight quote \""},
    Lookalike{0x2010, 0x2015, "typographic dash", "use the hyphen -"},
    Lookalike{0x2212, 0x2212, "typographic minus sign", "use the hyphen -"},
    Lookalike{0x0000, 0x0000, "NUL", "is this a binary file, or UTF-16 with no byte order mark?"},
};

}  // namespace

Character firstWideCharacter(std::string_view text) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const std::size_t size = std::min(text.size(), bytes.size());
  std::copy_n(text.begin(), size, bytes.begin());
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(bytes.data(), static_cast<utf8proc_ssize_t>(size), &code);
  if (length <= 0) return {bytes[0], 1};
  return {static_cast<char32_t>(code), static_cast<unsigned>(length)};
}

char32_t lastCharacter(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start > 0 && isContinuationByte(text[start])) --start;
  return firstCharacter(text.substr(start)).code;
}

void appendCharacter(std::string& text, char32_t code) {
  if (code < 0x80) {
    text.push_back(static_cast<char>(code));
    return;
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

std::size_t countCharacters(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), isContinuationByte));
}

CharacterClass classifyWide(char32_t code) {
  // Joining files leaves byte order marks in the middle of the text.
  if (code == 0xFEFF) return CharacterClass::Layout;
  if (code == 0x2212) return CharacterClass::Illegal;
  switch (categoryOf(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT: return CharacterClass::Capital;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return CharacterClass::Small;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NO:
    case UTF8PROC_CATEGORY_PC: return CharacterClass::Mark;
    case UTF8PROC_CATEGORY_SM:
    case UTF8PROC_CATEGORY_SC:
    case UTF8PROC_CATEGORY_SK:
    case UTF8PROC_CATEGORY_SO:
    case UTF8PROC_CATEGORY_PO: return CharacterClass::Symbol;
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return CharacterClass::Layout;
    default: return CharacterClass::Illegal;
  }
}

bool isPrintable(char32_t code) {
  if (code < 0x80) return code >= ' ' && code != 0x7F;
  switch (categoryOf(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_ZS: return false;
    default: return true;
  }
}

std::string describeIllegal(Character character) {
  if (!character.wellFormed()) return "the text is not valid UTF-8";
  std::array<char, 16> digits{};
  const int length =
      std::snprintf(digits.data(), digits.size(), "U+%04X", static_cast<unsigned>(character.code));
  const std::string number(digits.data(), static_cast<std::size_t>(length));
  for (const Lookalike& known : kLookalikes) {
    if (character.code >= known.first && character.code <= known.last) {
      return std::string(known.name) + " (" + number + "): " + std::string(known.advice);
    }
  }
  return "the character " + number + " is allowed only in quotes";
}

}  // namespace orrery::syntax
