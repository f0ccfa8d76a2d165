// The primitives under concurrent_maplist in thread.pl.
//
// Each call runs in a branch of its own, and a copy of its results comes back through a bag. That
// is the same as running the calls in a row, provided that a call changes nothing but its *own*
// variables, those that no other call can reach, and that its results name no other old variable.
// A plan says which variables are whose. Whether a call kept to that is read off the trail.
//
//     '$plan'(Closure, Lists, Columns, Owned)
//
// A column has the elements of one list as its arguments, or is [] for a list that is unbound,
// whose elements are made in the branches. Owned has a list of variables for each call, or is [].
#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "builtins/common/builtin.hpp"
#include "builtins/terms/variables.hpp"

namespace orrery {
namespace {

enum PlanField : std::uint8_t { PlanClosure, PlanLists, PlanColumns, PlanOwned };

/// Up to this position, and at every power of two, the scheduler gets a chance to share the loop. A
/// few calls that are slow in builtins would otherwise all fit in one quantum.
constexpr std::size_t kEagerPositions = 16;

/// The compounds that a result may take from terms other than its own elements.
constexpr std::size_t kMostBorrowed = 256;

Cell attributesOf(const Store& store, Cell attributed) {
  return store.at(attributed.offset() + sizeof(Cell));
}

/// Finds who reaches each variable. A subterm is entered once for its first owner, and once more
/// if it turns out to be shared, so the time is linear however many elements have it.
class VariableOwners {
 public:
  static constexpr std::size_t kShared = SIZE_MAX;

  explicit VariableOwners(const Store& store) : store_(store) {}

  void reach(Cell term, std::size_t owner) {
    for (pending_ = {{store_.deref(term), owner}}; !pending_.empty();) {
      auto [subterm, reacher] = pending_.back();
      pending_.pop_back();
      if (subterm.isAtomic()) continue;
      // Binding it wakes goals, which must not run a second time when the result is unified.
      if (subterm.isAttributed()) reacher = kShared;
      const auto [entry, isNew] = owners_.try_emplace(subterm.bits, reacher);
      if (!isNew) {
        if (entry->second == reacher || entry->second == kShared) continue;
        entry->second = reacher = kShared;
      }
      if (subterm.isAttributed()) {
        pending_.emplace_back(store_.deref(attributesOf(store_, subterm)), kShared);
      } else if (subterm.isVariable()) {
        if (isNew) variables_.push_back(subterm);
      } else {
        for (std::size_t index = store_.functorOf(subterm).arity(); index-- > 0;) {
          pending_.emplace_back(store_.argument(subterm, index), reacher);
        }
      }
    }
  }

  [[nodiscard]] std::size_t ownerOf(Cell variable) const { return owners_.at(variable.bits); }
  [[nodiscard]] const std::vector<Cell>& variables() const { return variables_; }

 private:
  const Store& store_;
  std::unordered_map<std::uint64_t, std::size_t> owners_;
  std::vector<Cell> variables_;
  std::vector<std::pair<Cell, std::size_t>> pending_;
};

/// 0 unless one list is proper, and the others have or can be given its length.
std::size_t commonLength(const Store& store, const std::vector<Cell>& lists) {
  std::size_t longest = 0;
  std::size_t shortestProper = SIZE_MAX;
  for (const Cell list : lists) {
    const auto [length, tail] = store.skipList(list);
    if (tail != kNil && !tail.isVariable()) return 0;
    longest = std::max(longest, length);
    if (tail == kNil) shortestProper = std::min(shortestProper, length);
  }
  return longest == shortestProper ? longest : 0;
}

Cell ownedVariables(Store& store, const VariableOwners& owners, std::size_t count) {
  std::vector<Cell> owned;
  for (const Cell variable : owners.variables()) {
    const std::size_t owner = owners.ownerOf(variable);
    if (owner >= count) continue;
    owned.resize(count, kNil);
    owned[owner] = store.cons(variable, owned[owner]);
  }
  return owned.empty() ? kNil : store.compound("call"_atom, owned);
}

/// '$plan_calls'(+Closure, +Lists, -Count, -Plan). Fails if the lists' shapes leave nothing to
/// share.
bool planCalls(Context& context, const Cell* arguments) {
  const std::vector<Cell> lists = expectList(context, arguments[1]);
  const std::size_t count = commonLength(context, lists);
  if (count < 2 || count > Cell::kMaxArity) return false;

  VariableOwners owners(context);
  const auto share = [&](Cell common) {
    if (!isGround(context, common)) owners.reach(common, VariableOwners::kShared);
  };
  share(arguments[0]);
  share(context.root(Root::Globals));
  for (const auto& [key, copy] : context.ownTask().globalCopies) share(copy.value);
  std::vector<Cell> columns;
  std::vector<Cell> tails;
  for (Cell rest : lists) {
    const bool ground = isGround(context, rest);
    std::vector<Cell> elements;
    for (; rest.isList(); rest = context.argument(rest, 1)) {
      elements.push_back(context.argument(rest, 0));
      if (!ground) owners.reach(elements.back(), elements.size() - 1);
    }
    if (rest.isVariable()) {
      owners.reach(rest, count + tails.size());
      tails.push_back(rest);
    }
    columns.push_back(elements.empty() ? kNil : context.compound("call"_atom, elements));
  }
  // In a row, a call that can reach a tail would see it bound one element at a time.
  for (const Cell tail : tails) {
    if (owners.ownerOf(tail) == VariableOwners::kShared) return false;
  }
  const Cell plan = context.compound("$plan", {arguments[0], arguments[1], context.list(columns),
                                               ownedVariables(context, owners, count)});
  return context.unify(arguments[2], Cell::natural(count)) && context.unify(arguments[3], plan);
}

Cell expectPlan(Store& store, Cell term) {
  if (!term.isStructure() || store.functorOf(term).arity() != PlanOwned + 1) {
    typeError(store, "plan", term);
  }
  return term;
}

bool hasElement(const Store& store, Cell column, std::size_t index) {
  return column.isStructure() && index < store.functorOf(column).arity();
}

Cell ownedBy(const Store& store, Cell plan, std::size_t index) {
  const Cell owned = store.argument(plan, PlanOwned);
  return hasElement(store, owned, index) ? store.argument(owned, index) : kNil;
}

/// '$planned_call'(+Plan, +Position, -Goal, -Own). Own has the elements that the lists lack, the
/// last list's first, and then the call's own variables.
bool plannedCall(Context& context, const Cell* arguments) {
  const Cell plan = expectPlan(context, arguments[0]);
  const std::size_t position = expectNatural(context, arguments[1]);
  std::array<Cell, 4> parts{context.argument(plan, PlanClosure)};
  std::size_t arity = 1;
  Cell own = ownedBy(context, plan, position - 1);
  for (Cell rest = context.argument(plan, PlanColumns); rest.isList() && arity < parts.size();
       rest = context.argument(rest, 1)) {
    if (const Cell column = context.argument(rest, 0); hasElement(context, column, position - 1)) {
      parts[arity++] = context.argument(column, position - 1);
    } else {
      parts[arity] = context.variable();
      own = context.cons(parts[arity++], own);
    }
  }
  const Cell goal = context.compound("call"_atom, std::span(parts).first(arity));
  return context.unify(arguments[2], goal) && context.unify(arguments[3], own);
}

/// How many different compounds below `old` a term reaches, counting no further than past `most`.
/// The values of the `closed` variables, which are sorted, are left out.
std::size_t countOlder(const Store& store, Cell start, Offset old, std::size_t most,
                       std::span<const Offset> closed = {}) {
  std::unordered_set<std::uint64_t> seen;
  std::size_t count = 0;
  // Young terms need to be remembered only if they turn out to be shared or cyclic.
  std::size_t unremembered = (store.H - old) / sizeof(Cell);
  std::vector<Cell> pending;
  const auto reach = [&](Offset cell) {
    while (!std::ranges::binary_search(closed, cell)) {
      const Cell term = store.at(cell);
      if (term.isCompound()) pending.push_back(term);
      if (!term.isVariable() || term.offset() == cell) return;
      cell = term.offset();
    }
  };
  for (pending = {start}; !pending.empty() && count <= most;) {
    const Cell term = pending.back();
    pending.pop_back();
    if (term.offset() >= old && unremembered > 0) {
      --unremembered;
    } else if (!seen.insert(term.bits).second) {
      continue;
    }
    count += term.offset() < old ? 1 : 0;
    for (std::size_t index = store.functorOf(term).arity(); index-- > 0;) {
      reach(Store::argumentsOf(term) + index * sizeof(Cell));
    }
  }
  return count;
}

/// A large part of the closure would be copied once for each call.
bool borrowsMuch(Store& store, Cell goal, Cell results, Offset old, std::span<const Offset> own) {
  if (!goal.isStructure() || !results.isList() ||
      countOlder(store, results, old, kMostBorrowed) <= kMostBorrowed) {
    return false;
  }
  const Cell* first = store.cells(goal) + 2;
  const Cell elements = store.list(std::vector(first, first + store.functorOf(goal).arity() - 1));
  const std::size_t most =
      kMostBorrowed + (elements == kNil ? 0 : countOlder(store, elements, old, SIZE_MAX, own));
  return countOlder(store, results, old, most) > most;
}

/// '$kept_to_itself'(+Level, +Own, +Goal): since the choice point on this level, only the variables
/// of Own have changed. Their values name no other variable that is older, and are worth copying.
bool keptToItself(Context& context, const Cell* arguments) {
  const OwnTask::Tops choice = context.ownTask().topsAt(arguments[0]);
  std::vector<Offset> own;
  for (Cell rest = arguments[1]; rest.isList(); rest = context.argument(rest, 1)) {
    own.push_back(context.at(rest.offset()).offset());
  }
  std::ranges::sort(own);
  // The goal is the last of the older terms. The choice point's heap top does not tell, since it
  // rises above a global variable that the call has read.
  const Offset old = arguments[2].isPointer() ? arguments[2].offset() : choice.heap;
  const auto isForeign = [&](Offset cell) {
    return cell < old && !std::ranges::binary_search(own, cell);
  };

  bool trespassed = false;
  context.forEachChange(choice.trail, [&](const Store::Change& change) {
    const Offset cell = change.cell;
    // Of the roots, only the global variables keep anything of a call that is over.
    trespassed |=
        cell < Store::kRootCells * sizeof(Cell)
            ? cell == Context::rootOffset(Root::Globals)
            : isForeign(cell) || (change.overwritten && cell >= old && cell < choice.heap);
  });

  if (trespassed || borrowsMuch(context, arguments[2], arguments[1], old, own)) return false;
  if (isGround(context, arguments[1])) return true;
  const Store::Trial trial(context);
  for (std::vector<Cell> pending{arguments[1]}; !pending.empty();) {
    const Cell term = pending.back();
    pending.pop_back();
    const bool clean = forEachSubterm(context, term, [&](Cell subterm) {
      if (!subterm.isVariable()) return true;
      if (isForeign(subterm.offset())) return false;
      if (subterm.isAttributed()) pending.push_back(attributesOf(context, subterm));
      context.bind(subterm, kNil);
      return true;
    });
    if (!clean) return false;
  }
  return true;
}

/// '$take_results'(+Plan, +Results, +Last, -Rests): gives the first calls their results, each a
/// copy of its Own, and the next its Own itself if Last is [Own]. Rests is what is left of the
/// lists.
bool takeResults(Context& context, const Cell* arguments) {
  const Cell plan = expectPlan(context, arguments[0]);
  const std::vector<Cell> columns = expectList(context, context.argument(plan, PlanColumns));
  std::vector<Cell> rests = expectList(context, context.argument(plan, PlanLists));
  std::vector<Cell> results = expectList(context, arguments[1]);
  if (arguments[2].isList()) results.push_back(context.argument(arguments[2], 0));
  if (rests.size() != columns.size()) return false;

  std::vector<std::vector<Cell>> added(columns.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    Cell result = results[index];
    for (std::size_t column = columns.size(); column-- > 0;) {
      const bool present = hasElement(context, columns[column], index);
      Cell& list = present ? rests[column] : result;
      if (!list.isList()) return false;
      if (!present) added[column].push_back(context.argument(list, 0));
      list = context.argument(list, 1);
    }
    if (!context.unify(result, ownedBy(context, plan, index))) return false;
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (added[column].empty()) continue;
    const Cell tail = std::exchange(rests[column], context.variable());
    if (!context.unify(tail, context.list(added[column], rests[column]))) return false;
  }
  return context.unify(arguments[3], context.list(rests));
}

/// '$offer_work'(+Position)
bool offerWork(Context& context, const Cell* arguments) {
  const std::size_t position = expectNatural(context, arguments[0]);
  if (position <= kEagerPositions || std::has_single_bit(position)) context.requestPoll();
  return true;
}

constexpr Builtin kConcurrentBuiltins[] = {
    {"$plan_calls", 4, Effect::Local, planCalls},
    {"$planned_call", 4, Effect::Pure, plannedCall},
    {"$kept_to_itself", 3, Effect::Local, keptToItself},
    {"$take_results", 4, Effect::Pure, takeResults},
    {"$offer_work", 1, Effect::Local, offerWork},
};

}  // namespace

BuiltinTable concurrentBuiltins() { return kConcurrentBuiltins; }

}  // namespace orrery
