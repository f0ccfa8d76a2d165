#include "engine/program/goals.hpp"

#include <unordered_map>

#include "engine/terms/errors.hpp"
#include "engine/terms/revisits.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

/// Raises the error for a goal that is not callable; says whether one is a variable.
bool hasVariableGoal(Store& store, Cell body) {
  bool found = false;
  Revisits revisits;
  SmallStack<Cell> pending;
  for (pending.push(body); !pending.empty();) {
    const Cell goal = pending.pop();
    if (goal.isVariable()) {
      found = true;
    } else if (!goal.isCallable()) {
      typeError(store, "callable", body);
    } else if (isControlFunctor(store.functorOf(goal)) && !revisits.seen(goal)) {
      pending.push(store.argument(goal, 1));
      pending.push(store.argument(goal, 0));
    }
  }
  return found;
}

}  // namespace

Qualified stripQualifiers(const Store& store, Cell term, Atom module) {
  Revisits revisits;
  while (hasQualifier(store, term) && store.argument(term, 0).isAtom() && !revisits.seen(term)) {
    module = store.argument(term, 0).asAtom();
    term = store.argument(term, 1);
  }
  return {module, term};
}

bool isCompiledAsControl(Cell functor) {
  for (const Atom name : {"\\+"_atom, "not"_atom, "once"_atom, "ignore"_atom}) {
    if (functor == Cell::functor(name, 1)) return true;
  }
  return functor == Cell::functor("forall"_atom, 2);
}

bool isGoalArgument(Cell functor, std::size_t index) {
  if (functor == Cell::functor("findall"_atom, 3) || functor == Cell::functor(":"_atom, 2)) {
    return index == 1;
  }
  return isControlFunctor(functor) || isCompiledAsControl(functor);
}

Cell convertToBody(Store& store, Cell goal) {
  goal = store.deref(goal);
  const bool isPlain = goal.isCallable() && !isControlFunctor(store.functorOf(goal));
  if (isPlain || !hasVariableGoal(store, goal)) return goal;

  struct Step {
    Cell goal;
    Offset target;
  };
  std::unordered_map<std::uint64_t, Cell> copies;
  SmallStack<Step> pending;
  const Cell result = store.variable();
  for (pending.push({goal, result.offset()}); !pending.empty();) {
    auto [part, target] = pending.pop();
    if (part.isVariable()) {
      part = store.compound("call"_atom, {part});
    } else if (isControlFunctor(store.functorOf(part))) {
      Cell& copy = copies[part.bits];
      if (!copy) {
        copy = store.skeleton(store.functorOf(part));
        pending.push({store.argument(part, 0), Store::argumentsOf(copy)});
        pending.push({store.argument(part, 1), Store::argumentsOf(copy) + sizeof(Cell)});
      }
      part = copy;
    }
    store.at(target) = part;
  }
  return store.deref(result);
}

}  // namespace orrery
