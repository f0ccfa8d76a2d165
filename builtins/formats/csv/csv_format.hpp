// The options of a table, as csv_options/2 prepares them.
#pragma once

#include <string>

#include "builtins/common/builtin.hpp"
#include "parser/characters.hpp"

namespace orrery::csv {

/// The arguments of the term csv_format(...), in order. csv_options.pl makes it.
enum class Setting : std::uint8_t {
  Separator,     // a code, or 0 for that which the start of the table has shown
  IgnoreQuotes,  // this and the next five are true or false
  Strip,         // or `auto`
  Convert,
  MatchArity,
  KeepBlankRows,
  EscapeFormulas,  // or `auto`
  Case,            // preserve, up or down
  Functor,
  Arity,      // an integer, or a variable that the first row binds
  Decimal,    // a code, or 0 if none was given
  Thousands,  // the same
  Types,      // a list, which is empty if none was given
  Empty,      // [Value], or []
  Start,      // a hash of which options for the start of the table were given
  Options,    // the list that it was made from
  Count
};

class Format {
 public:
  Format(Store& store, Cell term) : store_(store), term_(term) {
    if (!term.isStructure() ||
        store.functorOf(term).arity() != static_cast<std::size_t>(Setting::Count)) {
      rejectTerm(store, "csv_options", term);
    }
  }

  Cell operator[](Setting setting) const {
    return store_.argument(term_, static_cast<std::size_t>(setting));
  }
  [[nodiscard]] bool has(Setting setting) const { return (*this)[setting] == "true"_cell; }
  [[nodiscard]] char32_t code(Setting setting) const {
    return expectCode(store_, (*this)[setting]);
  }

  static char32_t expectCode(Store& store, Cell term) {
    const std::int64_t code = expectInteger(store, term);
    if (!syntax::isCharacterCode(code)) representationError(store, "character_code");
    return static_cast<char32_t>(code);
  }

 private:
  Store& store_;
  Cell term_;
};

inline std::string spelling(char32_t code) {
  std::string text;
  syntax::appendCharacter(text, code);
  return text;
}

}  // namespace orrery::csv
