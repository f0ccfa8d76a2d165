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
    "user_input", "user_output", "user_error",
    "$choice", "$cut", "$call", "$catch", "$cleanup", "$run_cleanup", "$wake", "$saved",
    "$bag_open", "$bag_add", "$bag_close", "$soft_cut", "$query", "$race",
});
// clang-format on

/// A string literal as a template argument. Clang 14 miscompiles the simpler consteval literal.
template <std::size_t kSize>
struct AtomLiteral {
  constexpr AtomLiteral(const char (&literal)[kSize]) {
    const std::string_view text(literal, kSize - 1);
    if (text.size() == 1) {
      index = static_cast<unsigned char>(text[0]);
      return;
    }
    // An atom that is not in the table runs off its end, which does not compile.
    while (kKnownAtoms.at(index - kAsciiAtoms) != text) ++index;
  }

  std::uint32_t index = kAsciiAtoms;
};

template <AtomLiteral kLiteral>
constexpr Atom operator""_atom() {
  return static_cast<Atom>(kLiteral.index);
}

template <AtomLiteral kLiteral>
constexpr Cell operator""_cell() {
  return Cell::atom(static_cast<Atom>(kLiteral.index));
}

inline constexpr Cell kNil = "[]"_cell;
inline constexpr Cell kListFunctor = Cell::functor("."_atom, 2);

}  // namespace orrery
