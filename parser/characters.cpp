#include "parser/characters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "parser/formatted.hpp"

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
    Lookalike{0x200B, 0x200D, "zero-width character", "delete it"},
    Lookalike{0x2060, 0x2064, "zero-width character", "delete it"},
    Lookalike{0x180E, 0x180E, "zero-width character", "delete it"},
    Lookalike{0x034F, 0x034F, "zero-width character", "delete it"},
    Lookalike{0xFE00, 0xFE0F, "invisible variation selector", "delete it"},
    Lookalike{0x200E, 0x200F, "invisible mark of writing direction", "delete it"},
    Lookalike{0x202A, 0x202E, "invisible mark of writing direction", "delete it"},
    Lookalike{0x2066, 0x2069, "invisible mark of writing direction", "delete it"},
    Lookalike{0x061C, 0x061C, "invisible mark of writing direction", "delete it"},
    Lookalike{0x00AD, 0x00AD, "soft hyphen", "delete it"},
    Lookalike{0x2800, 0x2800, "blank Braille pattern", "use a plain space"},
    Lookalike{0x2018, 0x201B, "curly single quote", "use the straight quote '"},
    Lookalike{0x2039, 0x203A, "angle quote", "use the straight quote '"},
    Lookalike{0x00B4, 0x00B4, "acute accent", "use the straight quote '"},
    Lookalike{0x2032, 0x2032, "prime", "use the straight quote '"},
    Lookalike{0x201C, 0x201F, "curly double quote", "use the straight quote \""},
    Lookalike{0x00AB, 0x00AB, "angle quote", "use the straight quote \""},
    Lookalike{0x00BB, 0x00BB, "angle quote", "use the straight quote \""},
    Lookalike{0x2033, 0x2033, "double prime", "use the straight quote \""},
    Lookalike{0x2010, 0x2015, "typographic dash", "use the hyphen -"},
    Lookalike{0x2212, 0x2212, "typographic minus sign", "use the hyphen -"},
    Lookalike{0x2026, 0x2026, "ellipsis", "use plain full stops"},
    Lookalike{0x037E, 0x037E, "Greek question mark", "use the semicolon ;"},
    Lookalike{0x3001, 0x3001, "ideographic comma", "use the comma ,"},
    Lookalike{0x3002, 0x3002, "ideographic full stop", "use the full stop ."},
    Lookalike{0x2236, 0x2236, "ratio sign", "use the colon :"},
    Lookalike{0x2223, 0x2223, "divides sign", "use the bar |"},
    Lookalike{0x00D7, 0x00D7, "multiplication sign", "use the asterisk *"},
    Lookalike{0x2217, 0x2217, "typographic asterisk", "use the asterisk *"},
    Lookalike{0x2044, 0x2044, "fraction slash", "use the slash /"},
    Lookalike{0x2215, 0x2215, "division slash", "use the slash /"},
    Lookalike{0x2264, 0x2264, "less-or-equal sign", "use =<"},
    Lookalike{0x2265, 0x2265, "greater-or-equal sign", "use >="},
    Lookalike{0x2260, 0x2260, "not-equal sign", R"(use \= or =\=)"},
    Lookalike{0xFFFD, 0xFFFD, "replacement character", "a conversion has lost what was here"},
    Lookalike{0x001B, 0x001B, "escape", "are these colour codes, copied from a terminal?"},
    Lookalike{0x0000, 0x0000, "NUL", "is this a binary file, or UTF-16 with no byte order mark?"},
};

std::string unicodeNumber(char32_t code) { return formatted("U+{:04X}", std::uint32_t{code}); }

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
  constexpr std::uint64_t kHighBits = 0x8080808080808080;
  const std::size_t size = text.size();
  // Eight bytes at a time, for as long as they are ASCII.
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if ((word & kHighBits) != 0) break;
  }
  return size - static_cast<std::size_t>(std::ranges::count_if(text, isContinuationByte));
}

std::size_t countNewlines(std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
    ++count;
  return count;
}

CharacterClass classifyWide(char32_t code) {
  // Joining files leaves byte order marks in the middle of the text. U+0085 is "next line".
  if (code == 0xFEFF || code == 0x85) return CharacterClass::Layout;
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
    case UTF8PROC_CATEGORY_ZS:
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

std::string describeLookalike(char32_t code) {
  const auto described = [code](std::string_view name, std::string_view advice) {
    return formatted("{} ({}): {}", name, unicodeNumber(code), advice);
  };
  if (code >= 0xFF01 && code <= 0xFF5E) {
    const auto plain = static_cast<char>(code - 0xFF01 + '!');
    return described("full-width character", std::string("use the plain ") + plain);
  }
  for (const Lookalike& known : kLookalikes) {
    if (code >= known.first && code <= known.last) return described(known.name, known.advice);
  }
  return {};
}

std::string describeIllegal(Character character) {
  if (!character.wellFormed()) return "the text is not valid UTF-8";
  if (std::string known = describeLookalike(character.code); !known.empty()) return known;
  const std::string number = unicodeNumber(character.code);
  if (categoryOf(character.code) == UTF8PROC_CATEGORY_CF) {
    return "invisible character (" + number + "): delete it";
  }
  return "the character " + number + " is allowed only in quotes";
}

}  // namespace orrery::syntax
