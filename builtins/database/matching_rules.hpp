// Rules of the form `Head => Body` and `Head, Guard => Body`, whose heads match a call but bind
// nothing in it. Each is stored as an ordinary clause that tests its arguments and then cuts:
//
//     last([X], Y) => Y = X.      last(A, Y) :- nonvar(A), A = [X|B], nonvar(B), B = [], !, Y = X.
//
// After them comes one more clause, the *last resort*, which raises the error if none has matched.
#pragma once

#include "engine/program/database.hpp"

namespace orrery {

/// Whether the dialect takes the term as such a rule.
inline bool isMatchingRule(const Store& store, Cell term, DialectId dialect) {
  return store.hasFunctor(term, "=>"_atom, 2) && traitsOf(dialect).hasMoreRules;
}

/// The ordinary clause, as Head :- Body.
Cell translateMatchingRule(Store& store, Cell rule);

/// The rules of one predicate must be all of this kind, or all ordinary.
void checkKindOfRule(Context& context, Predicate& predicate, bool matches);

/// Call after adding such a clause. Returns whether it has added the last resort, in the place of
/// any earlier one.
bool keepLastResortLast(Context& context, Predicate& predicate, ClauseTable::End end,
                        SourcePlace place = {});

}  // namespace orrery
