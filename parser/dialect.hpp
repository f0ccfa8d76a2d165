// All that decides how text is read and written.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "parser/operators.hpp"

namespace orrery::syntax {

enum class QuotedAs : std::uint8_t { Codes, Chars, Atom, String };

// The ways in which text may depart from ISO's. A program cannot change these.
struct Notation {
  // Quotes may hold newlines and tabs, an escape needs no closing backslash, and 0'' is a quote.
  // Escapes are written as \' and \x1B\.
  bool freeQuotes = false;
  // 1r3, 1E5 and 1 000 are numbers. An exponent is written with its sign.
  bool moreNumbers = false;
  // `- 1` is a compound, and any operator may stand as an operand. Lists and braces are written as
  // such even without operators, and '$VAR'('Name') is a variable.
  bool freeOperators = false;
  // Tag{Key:Value}, Dict.Key and name(). The dot is not the list's name, which is '[|]', and
  // '[]' is not the empty list.
  bool dicts = false;
  // A syntax error has a FaultName. A text may hold no term, or more than the one that is read.
  bool namedFaults = false;
};

inline constexpr Notation kSwiNotation{true, true, true, true, true};

struct Dialect {
  // What SWI-Prolog 9 starts with.
  static Dialect swi();

  // The same with other operators.
  [[nodiscard]] Dialect with(OperatorTable other) const {
    return {std::move(other),  notation,    doubleQuotes,  backQuotes, capitalsAreAtoms,
            convertCharacters, conversions, mostTreeBytes, alternative};
  }

  OperatorTable operators;
  Notation notation{};
  QuotedAs doubleQuotes = QuotedAs::Codes;
  QuotedAs backQuotes = QuotedAs::Codes;
  bool capitalsAreAtoms = false;               // a variable then starts with an underscore
  bool convertCharacters = false;              // the flag char_conversion
  std::map<char32_t, char32_t> conversions{};  // set by char_conversion/2
  std::size_t mostTreeBytes = SIZE_MAX;        // reading a larger term throws std::bad_alloc
  // A syntax error tells whether this one would have read the clause.
  const Dialect* alternative = nullptr;
};

inline Dialect Dialect::swi() { return {OperatorTable::swi(), kSwiNotation, QuotedAs::String}; }

}  // namespace orrery::syntax
