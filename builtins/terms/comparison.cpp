// Unifying terms, and comparing them.
#include <algorithm>
#include <functional>

#include "builtins/common/builtin.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

struct Binding {
  Cell variable, value;
};

/// Tells whether the terms unify and, if so, what that would bind. Leaves them as they were.
bool findUnifier(Store& store, Cell left, Cell right, std::vector<Binding>& unifier) {
  const Store::Trial trial(store);
  if (!store.unify(left, right)) return false;
  for (const Cell variable : trial.bound()) {
    unifier.push_back({variable, store.at(variable.offset())});
  }
  return true;
}

/// Any new cycle passes through a new binding, so only the values of those need a look.
bool unifiesFinitely(Store& store, Cell left, Cell right) {
  const Store::Trial trial(store);
  if (!store.unify(left, right)) return false;
  if (trial.bound().size() == 1) return isAcyclic(store, trial.bound().front());
  Cell values = kNil;
  for (std::size_t index = 0; index < trial.bound().size(); ++index) {
    const Cell value = store.deref(trial.bound()[index]);
    if (value.isCompound()) values = store.cons(value, values);
  }
  return isAcyclic(store, values);
}

bool unifyWithOccursCheck(Context& context, const Cell* arguments) {
  return unifiesFinitely(context, arguments[0], arguments[1]) &&
         context.unify(arguments[0], arguments[1]);
}

[[gnu::noinline]] bool unifyOrRaiseOccurrence(Context& context, const Cell* arguments) {
  if (unifyWithOccursCheck(context, arguments)) return true;
  std::vector<Binding> unifier;
  if (!findUnifier(context, arguments[0], arguments[1], unifier)) return false;
  const auto isCyclic = [&](Binding each) {
    return !unifiesFinitely(context, each.variable, each.value);
  };
  const auto found = std::ranges::find_if(unifier, isCyclic);
  const auto [variable, value] = found != unifier.end() ? *found : unifier.back();
  throwError(context, context.compound("occurs_check"_atom, {variable, value}));
}

bool unifyArguments(Context& context, const Cell* arguments) {
  switch (context.shared().settings.occursCheck) {
    case OccursCheck::Fail: return unifyWithOccursCheck(context, arguments);
    case OccursCheck::Error: return unifyOrRaiseOccurrence(context, arguments);
    case OccursCheck::Off: break;
  }
  return context.unify(arguments[0], arguments[1]);
}

bool unifiable(Context& context, const Cell* arguments) {
  std::vector<Binding> unifier;
  if (!findUnifier(context, arguments[0], arguments[1], unifier)) return false;
  Cell equations = kNil;
  for (const auto [variable, value] : unifier) {
    equations = context.cons(context.compound("="_atom, {variable, value}), equations);
  }
  return context.unify(arguments[2], equations);
}

bool equalityIsDecided(Context& context, const Cell* arguments) {
  const Store::Trial trial(context);
  return !context.unify(arguments[0], arguments[1]) || trial.bound().empty();
}

/// This also bounds the recursion, and ends it on cyclic terms.
constexpr int kCompoundsAtAGlance = 32;

/// Most tests of subsumption fail here, and so need not find any variables.
bool isPlainlyNoInstance(const Store& store, Cell general, Cell specific, int& budget) {
  if (general.isVariable() || general == specific) return false;
  if (general.tag() != specific.tag() || general.isImmediate()) return true;
  if (general.isBox() || --budget < 0) return false;
  const Cell functor = store.functorOf(general);
  if (functor != store.functorOf(specific)) return true;
  for (std::size_t index = 0; index < functor.arity(); ++index) {
    if (isPlainlyNoInstance(store, store.argument(general, index), store.argument(specific, index),
                            budget)) {
      return true;
    }
  }
  return false;
}

bool subsumes(Store& store, Cell general, Cell specific) {
  const std::vector<Cell> variables = variablesOf(store, specific);
  const Store::Trial trial(store);
  // They must all stay unbound and distinct. Binding each in turn shows up any that were joined.
  return store.unify(general, specific) && std::ranges::all_of(variables, [&](Cell variable) {
           variable = store.deref(variable);
           if (variable.isVariable()) store.bind(variable, kNil);
           return variable.isVariable();
         });
}

bool subsumesTerm(Context& context, const Cell* arguments) {
  int budget = kCompoundsAtAGlance;
  return !isPlainlyNoInstance(context, arguments[0], arguments[1], budget) &&
         subsumes(context, arguments[0], arguments[1]);
}

template <bool expected>
bool testVariant(Context& context, const Cell* arguments) {
  const Cell left = arguments[0];
  if (isGround(context, left)) return context.identical(left, arguments[1]) == expected;
  const Cell right = copyTerm(context, arguments[1], Attributes::Drop);
  return (subsumes(context, left, right) && subsumes(context, right, left)) == expected;
}

template <bool expected>
bool testIdentical(Context& context, const Cell* arguments) {
  return context.identical(arguments[0], arguments[1]) == expected;
}

bool sameTerm(Context& context, const Cell* arguments) {
  return arguments[0].isBox() ? context.identical(arguments[0], arguments[1])
                              : arguments[0] == arguments[1];
}

template <class Relation>
bool testOrder(Context& context, const Cell* arguments) {
  return Relation()(context.compare(arguments[0], arguments[1], context.dialect()), 0);
}

bool compareTerms(Context& context, const Cell* arguments) {
  const Cell given = arguments[0];
  if (!given.isVariable() && given != "<"_cell && given != "="_cell && given != ">"_cell) {
    expectAtom(context, given);
    domainError(context, "order", given);
  }
  const int order = context.compare(arguments[1], arguments[2], context.dialect());
  return context.unify(given, order < 0 ? "<"_cell : order > 0 ? ">"_cell : "="_cell);
}

constexpr Builtin kComparisons[] = {
    {"=", 2, Effect::Reads, unifyArguments, "=(?Left, ?Right): Unifies the terms."},
    {"unify_with_occurs_check", 2, Effect::Pure, unifyWithOccursCheck,
     "unify_with_occurs_check(?Left, ?Right): Unifies the terms, unless that binds a variable to a "
     "cyclic term."},
    {"unifiable", 3, Effect::Pure, unifiable,
     "unifiable(@Left, @Right, -Unifier): Lists, as Variable=Value, what unifying would bind."},
    {"?=", 2, Effect::Pure, equalityIsDecided,
     "?=(@Left, @Right): The terms are identical or cannot unify."},
    {"subsumes_term", 2, Effect::Pure, subsumesTerm,
     "subsumes_term(@General, @Specific): Binding variables of General alone can make the terms "
     "identical."},
    {"=@=", 2, Effect::Pure, testVariant<true>,
     "=@=(@Left, @Right): The terms differ at most in the naming of their variables."},
    {"\\=@=", 2, Effect::Pure, testVariant<false>,
     "\\=@=(@Left, @Right): The terms differ in more than the naming of their variables."},
    {"==", 2, Effect::Pure, testIdentical<true>, "==(@Left, @Right): The terms are identical."},
    {"\\==", 2, Effect::Pure, testIdentical<false>,
     "\\==(@Left, @Right): The terms are not identical."},
    {"same_term", 2, Effect::Pure, sameTerm,
     "same_term(@Left, @Right): The terms are one object, so setarg/3 on either changes both."},
    {"@<", 2, Effect::Pure, testOrder<std::less<>>,
     "@<(@Left, @Right): Left comes first in the standard order."},
    {"@=<", 2, Effect::Pure, testOrder<std::less_equal<>>,
     "@=<(@Left, @Right): Left is identical or comes first in the standard order."},
    {"@>", 2, Effect::Pure, testOrder<std::greater<>>,
     "@>(@Left, @Right): Left comes later in the standard order."},
    {"@>=", 2, Effect::Pure, testOrder<std::greater_equal<>>,
     "@>=(@Left, @Right): Left is identical or comes later in the standard order."},
    {"compare", 3, Effect::Pure, compareTerms,
     "compare(?Order, @Left, @Right): Order is <, = or >, by the standard order of terms."},
};

}  // namespace

BuiltinTable comparisonBuiltins() { return kComparisons; }

}  // namespace orrery
