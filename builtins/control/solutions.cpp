// Bags, which findall/3 and aggregate_all/3 fill in a failure-driven loop.
#include <cmath>

#include "builtins/common/builtin.hpp"
#include "engine/arithmetic/arithmetic.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {
namespace {

using Kind = Bag::Kind;

bool open(Context& context, Kind kind) {
  OwnTask& task = context.ownTask();
  task.ledger.openBag(kind, task.choiceLevel());
  return true;
}

Bag& innermost(Context& context) {
  std::vector<Bag>& bags = context.ownTask().ledger.bags;
  if (bags.empty()) existenceError(context, "bag", Cell::integer(0));
  return bags.back();
}

bool openList(Context& context, const Cell* arguments) {
  checkOutputList(context, arguments[0]);
  return open(context, Kind::List);
}

bool openTotal(Context& context, const Cell* arguments) {
  switch (expectAtom(context, arguments[0])) {
    case "count"_atom: return open(context, Kind::Count);
    case "sum"_atom: return open(context, Kind::Sum);
    case "max"_atom: return open(context, Kind::Max);
    case "min"_atom: return open(context, Kind::Min);
    default: break;
  }
  if (arguments[0] == context.atom(">")) return open(context, Kind::Greatest);
  if (arguments[0] == context.atom("<")) return open(context, Kind::Least);
  domainError(context, "aggregate", arguments[0]);
}

/// Of equal extremes the first stays, so the result does not depend on how the search was split.
Cell combine(Context& context, Kind kind, Cell total, Cell value) {
  if (kind == Kind::Sum) {
    return applyEvaluable(context, *findEvaluable(context.atoms(), Cell::functor("+"_atom, 2)),
                          total, value);
  }
  const int order = compareNumbers(context, value, total);
  return (kind == Kind::Max ? order > 0 : order < 0) ? value : total;
}

/// Empties the bag. None if it was empty.
Cell fold(Context& context, Bag& bag) {
  Cell total{};
  for (Cell rest = bag.take(context); rest != kNil; rest = context.argument(rest, 1)) {
    const Cell value = context.argument(rest, 0);
    total = total ? combine(context, bag.kind, total, value) : value;
  }
  return total;
}

/// Numbers below 2^900 cannot overflow a float, however many are added up.
bool isHuge(const Store& store, Cell number) {
  constexpr std::size_t kMostWords = 900 / 64;
  return store.isFloat(number) ? !(std::abs(store.floatOf(number)) < 0x1p900)
                               : store.cells(number)->boxWords() > kMostWords;
}

/// Tasks to the right have been adding integers up out of order, and putting floats aside on the
/// guess that adding them will raise no error.
void checkSummand(Context& context, Bag& bag, Cell box) {
  const bool inexact = bag.inexact || context.isFloat(box);
  const bool huge = bag.huge || isHuge(context, box);
  if (inexact != bag.inexact || huge != bag.huge) context.ownTask().revokeFrom(bag.level);
  bag.inexact = inexact;
  bag.huge = huge;
}

void accumulate(Context& context, Bag& bag, Cell value) {
  if (bag.kind == Kind::Sum && value.isBox()) checkSummand(context, bag, value);
  if (bag.inexact && bag.huge && context.ownTask().ledger.isPartial()) context.requireTurn();
  if (bag.inexact && context.ownTask().ledger.isPartial()) return bag.append(context, value);
  if (Cell* total = bag.soleInteger()) {
    const Cell combined = combine(context, bag.kind, *total, value);
    if (combined.isSmallInteger()) {
      *total = combined;
      return;
    }
  }
  const Cell total = fold(context, bag);
  bag.append(context, total ? combine(context, bag.kind, total, value) : value);
}

/// A NaN has no order, so after one every candidate is kept.
void addCandidate(Context& context, Bag& bag, Cell candidate) {
  if (!context.hasFunctor(candidate, "-"_atom, 2)) typeError(context, "pair", candidate);
  const Cell value = evaluate(context, context.argument(candidate, 0), context.dialect());
  bag.inexact = bag.inexact || (context.isFloat(value) && std::isnan(context.floatOf(value)));
  if (bag.inexact) return bag.append(context, candidate);
  if (!bag.best.empty()) {
    const int order = compareNumbers(context, value, bag.best.load(context));
    if (bag.kind == Kind::Greatest ? order <= 0 : order >= 0) return;
  }
  bag.replaceLatest(context, candidate);
  bag.best = Record(context, value);
}

bool add(Context& context, const Cell* arguments) {
  Bag& bag = innermost(context);
  if (bag.kind == Kind::List) {
    bag.append(context, arguments[0]);
    if (bag.bytes() > context.memoryLimit()) throw std::bad_alloc();
  } else if (bag.kind == Kind::Count) {
    ++bag.count;
  } else if (bag.holdsTerms()) {
    addCandidate(context, bag, context.deref(arguments[0]));
  } else {
    accumulate(context, bag, evaluate(context, arguments[0], context.dialect()));
  }
  return true;
}

bool close(Context& context, const Cell* arguments) {
  Ledger& ledger = context.ownTask().ledger;
  Bag& bag = innermost(context);
  if (ledger.isPartial()) context.requireTurn();
  if (bag.mayNameStreams) context.ownTask().stampPath(PathEvent::Collected);
  Cell result = Cell::natural(bag.count);
  if (bag.holdsTerms()) {
    result = bag.take(context);
  } else if (bag.kind != Kind::Count) {
    result = fold(context, bag);
    if (!result && bag.kind == Kind::Sum) result = Cell::integer(0);
  }
  ledger.closeBag();
  return result && context.unify(arguments[0], result);
}

/// After a cut that has removed the choice points of findall/3 and its kin, as the tracer's may.
bool dropAbandoned(Context& context, const Cell* /*arguments*/) {
  OwnTask& task = context.ownTask();
  task.ledger.abandonFrom(task.choiceLevel());
  return true;
}

constexpr Builtin kSolutionBuiltins[] = {
    {"$bag_open", 1, Effect::Local, openList},
    {"$bag_open_total", 1, Effect::Local, openTotal},
    {"$bag_add", 1, Effect::Local, add},
    {"$bag_close", 1, Effect::Local, close},
    {"$bag_drop_abandoned", 0, Effect::Local, dropAbandoned},
};

}  // namespace

BuiltinTable solutionBuiltins() { return kSolutionBuiltins; }

}  // namespace orrery
