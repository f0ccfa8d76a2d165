// Terms to text (ISO 7.10.5). What is written with `quoted` reads back as the same term.
//
// A cyclic term is written as @(Skeleton, [_S1=Value, ...]). Text too large for the memory limit,
// which a small but heavily shared term can have, throws std::bad_alloc.
#pragma once

#include <cstddef>
#include <string>

#include "engine/terms/store.hpp"
#include "parser/operators.hpp"

namespace orrery {

struct WriteOptions {
  bool quoted = false;
  bool ignoreOperators = false;
  bool numberVariables = false;
  /// A space after each comma.
  bool spacious = false;
  /// Writes '$verbatim'(Atom) as that text. This is how portray/1's output gets in.
  bool verbatim = false;
  int priority = syntax::kMaxPriority;
  /// 0 for no limit.
  std::size_t maxDepth = 0;
  /// A proper list of Atom=Term. The first name of each variable is used.
  Cell variableNames = kNil;
};

inline constexpr WriteOptions kAsWrite{.numberVariables = true};
inline constexpr WriteOptions kAsWriteq{.quoted = true, .numberVariables = true};
inline constexpr WriteOptions kAsCanonical{.quoted = true, .ignoreOperators = true};

std::string writeTerm(const Store& store, const syntax::OperatorTable& operators, Cell term,
                      const WriteOptions& options);

/// Throws std::bad_alloc if a text of this size is more than a program may build.
void requireTextRoom(const Store& store, std::size_t bytes);

}  // namespace orrery
