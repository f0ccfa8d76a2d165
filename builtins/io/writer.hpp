// Terms to text (ISO 7.10.5). What is written with `quoted` reads back as the same term.
//
// A cyclic term is written as @(Skeleton, [_S1=Value, ...]). Text too large for the memory limit,
// which a small but heavily shared term can have, throws std::bad_alloc.
#pragma once

#include <cstddef>
#include <new>
#include <string>

#include "builtins/common/text_buffer.hpp"
#include "builtins/io/token_text.hpp"
#include "engine/terms/store.hpp"
#include "parser/dialect.hpp"

namespace orrery {

/// How a list is written: [a], .(a,[]) or '[|]'(a,[]).
enum class ListForm : std::uint8_t { Brackets, Dots, Cells };

struct WriteOptions {
  bool quoted = false;
  bool ignoreOperators = false;
  bool numberVariables = false;
  /// Variables are A, B and so on, or _ if they occur once.
  bool letterVariables = false;
  /// {a} stays so even without operators.
  bool keepBraces = false;
  ListForm lists = ListForm::Brackets;
  Escapes escapes = Escapes::Numbered;
  /// A space after each comma.
  bool spacious = false;
  /// Writes '$verbatim'(Atom) as that text. This is how portray/1's output gets in.
  bool verbatim = false;
  /// What follows the term.
  bool fullStop = false;
  bool newline = false;
  int priority = syntax::kMaxPriority;
  /// The term itself has depth 1.
  std::size_t maxDepth = SIZE_MAX;
  /// A proper list of Atom=Term. The first name of each variable is used.
  Cell variableNames = kNil;
  /// Whose operators are used, if the dialect has local ones.
  Atom module = "user"_atom;
};

inline constexpr WriteOptions kAsWrite{.numberVariables = true};
inline constexpr WriteOptions kAsWriteq{.quoted = true, .numberVariables = true};
inline constexpr WriteOptions kAsCanonical{.quoted = true, .ignoreOperators = true};

bool isVariableName(std::string_view name);

void appendWritten(const Store& store, const syntax::Dialect& dialect, Cell term,
                   const WriteOptions& options, TextBuffer& text);
std::string writeTerm(const Store& store, const syntax::Dialect& dialect, Cell term,
                      const WriteOptions& options);

/// The longest text that a program may build. It is copied as it grows, and again on its way out.
inline std::size_t textLimit(const Store& store) { return store.memoryLimit() / 8; }

inline void requireTextRoom(const Store& store, std::size_t bytes) {
  if (bytes > textLimit(store)) throw std::bad_alloc();
  store.claim(2 * bytes);
}

}  // namespace orrery
