// How JSON maps to terms, and how it is laid out, from the options of library(json).
#pragma once

#include "builtins/io/term_text.hpp"

namespace orrery {

/// Arrays and objects may lie so deep in one another, in reading and in writing.
inline constexpr std::size_t kDeepestJson = 10'000;

struct JsonOptions {
  /// `form` is the atom `term` or `dict`, which sets the defaults. Unknown options are ignored.
  JsonOptions(Context& context, Cell form, Cell list);

  bool makesDicts;
  Cell nullTerm, trueTerm, falseTerm;
  /// The key that holds the tag of a dict. This and the next two may be none.
  Cell tagKey{};
  Cell defaultTag{};
  Cell endOfFile{};
  syntax::QuotedAs strings;

  /// 0 for a single line.
  std::size_t width = 72;
  std::size_t step = 2;
  std::size_t tab = 8;
  std::size_t indent = 0;
  bool serializesUnknown = false;
  syntax::QuotedAs result = syntax::QuotedAs::Atom;
};

}  // namespace orrery
