// Atoms with the same index in every engine, so that C++ can name them as constants: "is"_atom.
// Every one-character ASCII atom is known too. For any other atom, use Store::atom.
#pragma once

#include <array>
#include <string_view>

#include "engine/terms/cell.hpp"

namespace orrery {

inline constexpr std::uint32_t kAsciiAtoms = 128;

// clang-format off
inline constexpr auto kKnownAtoms = std::to_array<std::string_view>({
    "[]", "{}", "", "true", "false", "fail", "otherwise", "end_of_file",
    ":-", "?-", "-->", "->", "*->", "\\+", "not", "call", "once", "ignore", "forall", "findall",
    "catch", "throw", "phrase", "error", "context", "att", "$VAR", "$stream",
    "\\=", "==", "\\==", "@<", "@>", "@=<", "@>=", "=..", "is", "=:=", "=\\=", "=<", ">=",
    "var", "nonvar", "atom", "number", "atomic", "compound", "callable", "integer", "float",
    "functor", "arg", "compare",
    "//", "**", "mod", "rem", "div", "<<", ">>", "/\\", "\\/", "xor", "min", "max", "abs", "sqrt",
    "inf", "infinite", "count", "sum", "bag", "codes", "chars",
    "user", "system", "$builtin", "module", "dynamic", "parallel", "meta_predicate",
    "helpers", "keeps_argument",
    "user_input", "user_output", "user_error",
    "$choice", "$cut", "$call", "$catch", "$cleanup", "$run_cleanup", "$wake", "$saved",
    "$bag_open", "$bag_add", "$bag_close", "$soft_cut", "$query", "$race",
    "nb_setarg", "nb_linkarg", "$counter", "occurs_check", "=>", ":=", "[|]", "$dot", "$dict", "$clause", "$frame",
    "$arg", "$delimited", "call_continuation", "string", "$table_run", "as",
    "op", "clpfd", "sup", "..", "msb", "lsb", "popcount", "rdiv",
});
// clang-format on

constexpr Atom knownAtom(std::string_view text) {
  if (text.size() == 1) return static_cast<Atom>(text[0]);
  // An atom that is not in the table runs off its end, which does not compile.
  std::uint32_t index = 0;
  while (kKnownAtoms.at(index) != text) ++index;
  return static_cast<Atom>(kAsciiAtoms + index);
}

template <char... kText>
inline constexpr Atom kKnownAtom = knownAtom(std::array{kText..., '\0'}.data());

// The literals take a GNU form. Clang 14 miscompiles a consteval literal inside a template, and
// crashes on one whose template argument is a class.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-string-literal-operator-template"
#endif

template <class Char, Char... kText>
constexpr Atom operator""_atom() {
  return kKnownAtom<kText...>;
}

template <class Char, Char... kText>
constexpr Cell operator""_cell() {
  return Cell::atom(kKnownAtom<kText...>);
}

#ifdef __clang__
#pragma clang diagnostic pop
#endif

inline constexpr Cell kNil = "[]"_cell;
/// A second atom with the same text, which no look-up finds: '[]' where that is not the empty list.
inline constexpr Cell kSpelledNil = Cell::atom(Atom{kAsciiAtoms + kKnownAtoms.size()});
/// Another, which names the structures that C++ code trusts. No program can make one, and one that
/// is the value of an attribute is not shown to a program.
inline constexpr Atom kSealedName{kAsciiAtoms + kKnownAtoms.size() + 1};
inline constexpr Cell kListFunctor = Cell::functor("."_atom, 2);

}  // namespace orrery
