// Everything that a running program can change about how text is read.
#pragma once

#include <cstdint>
#include <map>

#include "parser/operators.hpp"

namespace orrery::syntax {

enum class QuotedAs : std::uint8_t { Codes, Chars, Atom };

struct Dialect {
  OperatorTable operators;
  QuotedAs doubleQuotes = QuotedAs::Codes;
  QuotedAs backQuotes = QuotedAs::Codes;
  bool convertCharacters = false;            // the flag char_conversion
  std::map<char32_t, char32_t> conversions;  // set by char_conversion/2
  std::size_t mostTreeBytes = SIZE_MAX;      // reading a larger term throws std::bad_alloc
};

}  // namespace orrery::syntax
