// The dialects, as data.
//
// Every clause is in one dialect, which decides what its goals mean. No builtin asks which is on.
// Instead a dialect has modules of its own whose predicates come before the standard ones, a table
// of arithmetic functions that comes before the standard one, and a syntax::Dialect to be read
// with. What is left for the machine to know is here.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "engine/terms/known_atoms.hpp"

namespace orrery {

enum class DialectId : std::uint8_t { Iso, Swi };

struct DialectTraits {
  std::string_view name;
  /// Of a list cell, as functor/3 and its kin show it.
  Atom listName;
  /// If not, [] also comes before every atom in the standard order.
  bool isNilAnAtom = false;
  /// If not, all floats come before all other numbers.
  bool ordersNumbersByValue = false;
  /// The quotient of two integers is an integer if that is exact.
  bool dividesExactly = false;
  /// What the predicates that are named after strings give is a string, and not an atom.
  bool givesStrings = false;
  /// An output argument of the wrong type is an error, and does not just fail.
  bool checksOutputs = false;
  /// An operator that a module defines is that module's own.
  bool hasLocalOperators = false;
  /// Head => Body is a rule, and what a grammar rule pushes back may be unknown until it runs.
  bool hasMoreRules = false;
  /// A goal that is passed to a meta-predicate comes with its module even within one module.
  bool qualifiesAlways = false;
  /// The context of a builtin's error is always context(system:Name/Arity, _).
  bool wrapsErrorContexts = false;
  /// An unknown option is ignored, Name = Value is one too, and an error names the faulty value.
  bool hasFreeOptions = false;
  /// A binary stream also carries text, and a character may be given as a code or as any text. A
  /// file's carriage returns are kept.
  bool hasFreeStreams = false;
  /// An error about a stream, a file or an operator says which type or which kind was wanted,
  /// where ISO has one domain for all.
  bool hasFinerIoErrors = false;
};

inline constexpr std::array kDialects = {
    DialectTraits{.name = "iso", .listName = "."_atom, .isNilAnAtom = true, .checksOutputs = true},
    DialectTraits{.name = "swi",
                  .listName = "[|]"_atom,
                  .ordersNumbersByValue = true,
                  .dividesExactly = true,
                  .givesStrings = true,
                  .hasLocalOperators = true,
                  .hasMoreRules = true,
                  .qualifiesAlways = true,
                  .wrapsErrorContexts = true,
                  .hasFreeOptions = true,
                  .hasFreeStreams = true,
                  .hasFinerIoErrors = true},
};

constexpr const DialectTraits& traitsOf(DialectId dialect) {
  return kDialects[static_cast<std::size_t>(dialect)];
}

constexpr std::optional<DialectId> findDialect(std::string_view name) {
  for (std::size_t index = 0; index < kDialects.size(); ++index) {
    if (kDialects[index].name == name) return static_cast<DialectId>(index);
  }
  return std::nullopt;
}

/// In some dialect.
constexpr bool mayNameList(Cell name) {
  return std::ranges::any_of(kDialects, [name](const DialectTraits& traits) {
    return name == Cell::atom(traits.listName);
  });
}

/// Of the term Dict.Key, which is shown as '.'/2 where the list is not.
inline constexpr Cell kDotFunctor = Cell::functor("$dot"_atom, 2);

/// A term's functor as the dialect shows it, and the way back.
constexpr Cell shownFunctor(Cell functor, DialectId dialect) {
  const Cell shownList = Cell::functor(traitsOf(dialect).listName, 2);
  if (functor == kDotFunctor && shownList != kListFunctor) return kListFunctor;
  return functor == kListFunctor ? shownList : functor;
}
constexpr Cell storedFunctor(Cell functor, DialectId dialect) {
  if (functor == Cell::functor(traitsOf(dialect).listName, 2)) return kListFunctor;
  return functor == kListFunctor ? kDotFunctor : functor;
}

}  // namespace orrery
