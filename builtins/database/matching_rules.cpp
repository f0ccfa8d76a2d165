#include "builtins/database/matching_rules.hpp"

#include <algorithm>
#include <unordered_set>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/terms/variables.hpp"

namespace orrery {
namespace {

class MatchTranslator {
 public:
  explicit MatchTranslator(Store& store) : store_(store) {}

  Cell clause(Cell head, Cell guard, Cell body) {
    const Qualified inner = stripModule(store_, head);
    Cell general = expectCallable(store_, inner.term);
    if (general.isCompound()) general = generalised(general);
    finishTests();
    if (guard) guard = matchLeadingUnifications(guard, general);

    body = both("!"_cell, body);
    if (guard) body = both(guard, body);
    for (auto test = tests_.rbegin(); test != tests_.rend(); ++test) body = both(*test, body);
    if (inner.term != head)
      general = store_.compound(":"_atom, {Cell::atom(inner.module), general});
    return store_.compound(":-"_atom, {general, body});
  }

 private:
  struct Match {
    Cell subject, pattern;
  };

  /// The same functor over distinct variables, each of which is yet to be matched unless it is new.
  Cell generalised(Cell pattern) {
    const Cell functor = store_.functorOf(pattern);
    if (functor.arity() == 0) return pattern;
    const Cell general = store_.skeleton(functor);
    for (std::size_t index = 0; index < functor.arity(); ++index) {
      const Cell argument = store_.argument(pattern, index);
      if (argument.isVariable() && seen_.insert(argument.bits).second) {
        store_.at(Store::argumentsOf(general) + index * sizeof(Cell)) = argument;
      } else {
        matches_.push_back({store_.argument(general, index), argument});
      }
    }
    return general;
  }

  void finishTests() {
    for (; tested_ < matches_.size(); ++tested_) {
      const auto [subject, pattern] = matches_[tested_];
      if (pattern.isVariable()) {
        tests_.push_back(store_.compound("=="_atom, {subject, pattern}));
        continue;
      }
      tests_.push_back(store_.compound("nonvar"_atom, {subject}));
      const Cell top = pattern.isCompound() ? generalised(pattern) : pattern;
      tests_.push_back(store_.compound("="_atom, {subject, top}));
    }
  }

  /// `Argument = Term` at the start of a guard counts as a part of the head. Returns the rest of
  /// the guard, if there is any.
  Cell matchLeadingUnifications(Cell guard, Cell head) {
    while (guard && head.isCompound()) {
      const bool hasMore = store_.hasFunctor(guard, ","_atom, 2);
      const Cell first = hasMore ? store_.argument(guard, 0) : guard;
      if (!store_.hasFunctor(first, "="_atom, 2)) break;
      Match match{store_.argument(first, 0), store_.argument(first, 1)};
      if (!match.subject.isVariable()) std::swap(match.subject, match.pattern);
      const std::span arguments(&store_.at(Store::argumentsOf(head)),
                                store_.functorOf(head).arity());
      if (match.pattern.isVariable() || std::ranges::count(arguments, match.subject) == 0) break;
      matches_.push_back(match);
      finishTests();
      guard = hasMore ? store_.argument(guard, 1) : Cell{};
    }
    return guard;
  }

  Cell both(Cell first, Cell second) { return store_.compound(","_atom, {first, second}); }

  Store& store_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Match> matches_;
  std::size_t tested_ = 0;
  std::vector<Cell> tests_;
};

}  // namespace

Cell translateMatchingRule(Store& store, Cell rule) {
  if (!isAcyclic(store, rule)) representationError(store, "acyclic_term");
  const Cell left = store.argument(rule, 0);
  const bool hasGuard = store.hasFunctor(left, ","_atom, 2);
  return MatchTranslator(store).clause(hasGuard ? store.argument(left, 0) : left,
                                       hasGuard ? store.argument(left, 1) : Cell{},
                                       store.argument(rule, 1));
}

void checkKindOfRule(Context& context, Predicate& predicate, bool matches) {
  const bool othersMatch =
      predicate.lastResort != 0 && predicate.clauses.bornAt(predicate.lastResort) != nullptr;
  if (predicate.clauses.size() == 0 || matches == othersMatch) return;
  permissionError(context, "mix", "kinds_of_rule_in", context.indicator(predicate.shown().functor));
}

bool keepLastResortLast(Context& context, Predicate& predicate, ClauseTable::End end,
                        SourcePlace place) {
  Database& database = context.prolog().database();
  if (Clause* earlier =
          predicate.lastResort == 0 ? nullptr : predicate.clauses.bornAt(predicate.lastResort)) {
    if (end == ClauseTable::End::Front) return false;
    database.erase(context, predicate, *earlier);
  }
  const Cell head = context.skeleton(predicate.shown().functor);
  const Cell goal = predicate.module == "user"_atom
                        ? head
                        : context.compound(":"_atom, {Cell::atom(predicate.module), head});
  database.addClause(context, predicate, head, context.compound("$no_matching_rule", {goal}),
                     predicate.dialect, ClauseTable::End::Back, place);
  predicate.lastResort = predicate.clauses.generation();
  return true;
}

}  // namespace orrery
