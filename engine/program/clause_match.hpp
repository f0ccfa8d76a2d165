// Whether a stored clause may match a call, as far as one can tell without unifying.
#pragma once

#include <algorithm>

#include "engine/program/clause.hpp"
#include "engine/program/term_keys.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

inline Arguments callOf(const Store& store, std::span<const Cell> arguments) {
  return {TermCells(&store.at(0)), arguments};
}

inline Arguments headOf(std::span<const Cell> record, std::size_t arity) {
  return {TermCells(record.data()), record.first(arity)};
}

/// For a call and a head that both have a compound or a box in some argument.
[[gnu::noinline]] inline bool clashesInside(Arguments call, const Clause& clause,
                                            const FunctorSet* opaque) {
  const Arguments head = headOf(clause.cells(), call.row.size());
  if (clause.tree) return clash(call, head, opaque);
  return !std::ranges::equal(call.row, head.row, [&](Cell given, Cell wanted) {
    return given.isVariable() || wanted.isVariable() ||
           call.terms.key(given) == head.terms.key(wanted);
  });
}

/// Such as [H|T], which no list cell clashes with.
inline bool isOpenList(const Clause& clause, Cell pattern) {
  const Cell* pair = &clause.cells()[pattern.offset() / sizeof(Cell)];
  return pattern.isList() && pair[0].isVariable() && pair[1].isVariable();
}

[[gnu::always_inline]] inline bool mayMatch(Arguments call, const Clause& clause,
                                            const FunctorSet* opaque) {
  const Cell* pattern = clause.cells().data();
  bool hasMore = false;
  for (const Cell argument : call.row) {
    const Cell wanted = *pattern++;
    if (argument.isVariable() || wanted.isVariable()) continue;
    if (wanted.isImmediate() ? wanted != argument : wanted.tag() != argument.tag()) return false;
    hasMore = hasMore || !(wanted.isImmediate() || isOpenList(clause, wanted));
  }
  return !hasMore || !clashesInside(call, clause, opaque);
}

}  // namespace orrery
