// Goals and clause bodies as terms.
#pragma once

#include "engine/terms/store.hpp"

namespace orrery {

struct Qualified {
  Atom module;
  Cell term;  // dereferenced
};

inline bool hasQualifier(const Store& store, Cell term) {
  return term.isStructure() && *store.cells(term) == Cell::functor(":"_atom, 2);
}

Qualified stripQualifiers(const Store& store, Cell term, Atom module);

/// Strips Module: prefixes for as long as they are atoms.
inline Qualified stripModule(const Store& store, Cell term, Atom module = "user"_atom) {
  term = store.deref(term);
  return hasQualifier(store, term) ? stripQualifiers(store, term, module) : Qualified{module, term};
}

/// Conjunction, disjunction and the two conditionals.
constexpr bool isControlFunctor(Cell functor) {
  const Atom name = functor.name();
  return functor.arity() == 2 && (name == ","_atom || name == ";"_atom || name == "->"_atom ||
                                  name == "*->"_atom || name == "|"_atom);
}

/// Negation, once/1, ignore/1 and forall/2.
bool isCompiledAsControl(Cell functor);

/// Whether the compiler may read this argument of a goal as a goal in turn.
bool isGoalArgument(Cell functor, std::size_t index);

constexpr bool isMetaCall(Cell functor) {
  return functor.name() == "call"_atom && functor.arity() > 0;
}

/// A goal as a clause body: variables become call/1. Raises type_error(callable, Goal).
Cell convertToBody(Store& store, Cell goal);

}  // namespace orrery
