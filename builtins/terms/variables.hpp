// Walks over the subterms and the variables of a term. All take any term: long, deep, shared or
// cyclic.
#pragma once

#include <vector>

#include "engine/task/context.hpp"
#include "engine/terms/revisits.hpp"
#include "engine/terms/small_stack.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

/// Whether a walk passes over the arguments of a compound that it has met before.
enum class Repeats : bool { Follow, Skip };

/// Visits dereferenced subterms depth first, left to right, until `visit` returns false, and tells
/// whether it never did. A shared subterm may be visited several times. Walks that are given the
/// same `revisits` count as one.
template <Repeats repeats = Repeats::Skip, class Visit>
bool forEachSubterm(const Store& store, Cell term, Visit visit, Revisits& revisits) {
  struct Arguments {
    Offset next, end;
  };
  SmallStack<Arguments> pending;
  Arguments current{0, 0};
  for (term = store.deref(term); visit(term); current.next += sizeof(Cell)) {
    if (term.isCompound() && (repeats == Repeats::Follow || !revisits.seen(term))) {
      if (current.next != current.end) pending.push(current);
      current.next = Store::argumentsOf(term);
      current.end = current.next + store.functorOf(term).arity() * sizeof(Cell);
    }
    if (current.next == current.end) {
      if (pending.empty()) return true;
      current = pending.pop();
    }
    term = store.deref(store.at(current.next));
  }
  return false;
}

template <Repeats repeats = Repeats::Skip, class Visit>
bool forEachSubterm(const Store& store, Cell term, Visit visit) {
  Revisits revisits;
  return forEachSubterm<repeats>(store, term, visit, revisits);
}

/// Of a dereferenced term; none if it has no such attribute.
Cell attributeOf(const Store& store, Cell term, Atom module);
/// As put_attr/3, for an unbound variable. Returns the variable as it is now.
Cell setAttribute(Context& context, Cell variable, Atom module, Cell value);

bool isGround(const Store& store, Cell term);
bool isAcyclic(const Store& store, Cell term);

/// In order of first occurrence.
std::vector<Cell> variablesOf(Store& store, Cell term);

}  // namespace orrery
