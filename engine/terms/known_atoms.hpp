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
    "//", "**", "mod", "rem", "div", "<<", ">>", "/\\", "\\/", "xor", "min", "max", "abs",
    "inf", "infinite", "count", "sum", "bag", "codes", "chars",
    "user", "system", "$builtin", "module", "dynamic", "parallel", "meta_predicate",
    "user_input", "user_output", "user_error",
    "$choice", "$cut", "$call", "$catch", "$cleanup", "$run_cleanup", "$wake", "$saved",
    "$bag_open", "$bag_add", "$bag_close", "$soft_cut", "$query", "$race",
});
// clang-format on

consteval Atom operator""_atom(const char* text, std::size_t size) {
  if (size == 1) return static_cast<Atom>(text[0]);
  // An atom that is not in the table runs off its end, which does not compile.
  std::uint32_t index = 0;
  while (kKnownAtoms.at(index) != std::string_view(text, size)) ++index;
  return static_cast<Atom>(kAsciiAtoms + index);
}

consteval Cell operator""_cell(const char* text, std::size_t size) {
  return Cell::atom(operator""_atom(text, size));
}

inline constexpr Cell kNil = "[]"_cell;
inline constexpr Cell kListFunctor = Cell::functor("."_atom, 2);

}  // namespace orrery
