// Adding, finding and removing the clauses of dynamic predicates.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/matching_rules.hpp"
#include "builtins/io/stream_view.hpp"

namespace orrery {
namespace {

constexpr Cell kNeck = Cell::functor(":-"_atom, 2);

struct ClauseParts {
  Atom module;      // of the head
  Atom bodyModule;  // where the clause was written
  Cell head;
  Cell body;
};

ClauseParts split(Context& context, Cell term) {
  const auto [outer, clause] = stripModule(context, term);
  const bool isRule = clause.isStructure() && context.functorOf(clause) == kNeck;
  const auto [module, head] =
      stripModule(context, isRule ? context.argument(clause, 0) : clause, outer);
  expectCallable(context, head);
  return {module, outer, head, isRule ? context.argument(clause, 1) : "true"_cell};
}

/// What the module sees. A library is not loaded just to be overridden.
Predicate* visible(Context& context, Atom module, Cell functor) {
  if (functor.arity() > Predicate::kMaxArity) return nullptr;
  Predicate* known = context.ownTask().lookUp(module, functor)->definition;
  if (known == nullptr) known = context.prolog().database().resolve(module, functor);
  return known != nullptr ? &known->withClauses() : nullptr;
}

/// The dynamic predicate that a head belongs to, made if need be.
Predicate& modifiable(Context& context, Atom module, Cell head) {
  const Cell functor = context.functorOf(head);
  Predicate* known = visible(context, module, functor);
  if (known != nullptr && known->dynamic &&
      (known->module == module || known->module != "user"_atom)) {
    return *known;
  }
  const bool isOverridden = known == nullptr || known->internal ||
                            known->module != context.prolog().database().homeOf(module);
  if (!isOverridden &&
      (known->clauses.size() != 0 || known->builtin != nullptr || known->tabled != nullptr)) {
    permissionError(context, "modify", "static_procedure", context.indicator(functor));
  }
  Database& database = context.prolog().database();
  Predicate& predicate = database.define(context, module, functor);
  database.makeDynamic(context, predicate);
  return predicate;
}

Predicate& add(Context& context, Cell clause, ClauseTable::End end) {
  Database& database = context.prolog().database();
  auto [module, bodyModule, head, body] = split(context, clause);
  if (body != "true"_cell) {
    body = convertToBody(context, body);
    if (bodyModule != module)
      body = context.compound(":"_atom,
                              {Cell::atom(database.viewOf(bodyModule, context.dialect())), body});
  }
  Predicate& predicate = modifiable(context, module, head);
  database.addClause(context, predicate, head, body, context.dialect(), end);
  return predicate;
}

/// Returns the reference.
[[gnu::noinline]] Cell addMatchingRule(Context& context, Qualified rule, ClauseTable::End end) {
  const Cell clause = translateMatchingRule(context, rule.term);
  Predicate& predicate =
      add(context, context.compound(":"_atom, {Cell::atom(rule.module), clause}), end);
  const Cell reference = clauseReference(context, predicate, predicate.clauses.generation());
  keepLastResortLast(context, predicate, end);
  return reference;
}

template <ClauseTable::End kEnd>
[[gnu::flatten]] bool assertClause(Context& context, const Cell* arguments) {
  reserveStreamsIn(context, arguments[0]);
  const Qualified clause = stripModule(context, arguments[0]);
  if (isMatchingRule(context, clause.term, context.dialect())) [[unlikely]] {
    addMatchingRule(context, clause, kEnd);
  } else {
    add(context, arguments[0], kEnd);
  }
  return true;
}

template <ClauseTable::End kEnd>
bool assertWithReference(Context& context, const Cell* arguments) {
  if (!arguments[1].isVariable()) uninstantiationError(context, arguments[1]);
  reserveStreamsIn(context, arguments[0]);
  const Qualified clause = stripModule(context, arguments[0]);
  if (isMatchingRule(context, clause.term, context.dialect())) {
    return context.unify(arguments[1], addMatchingRule(context, clause, kEnd));
  }
  const Predicate& predicate = add(context, arguments[0], kEnd);
  return context.unify(arguments[1],
                       clauseReference(context, predicate, predicate.clauses.generation()));
}

bool scan(Context& context, Predicate& predicate, ScanMode mode, Cell head, Cell body) {
  std::array<Cell, kRegisters> arguments;
  const std::size_t arity = predicate.arity();
  for (std::size_t index = 0; index < arity; ++index) {
    arguments[index] = context.at(Store::argumentsOf(head) + index * sizeof(Cell));
  }
  arguments[arity] = body;
  return context.ownTask().scanClauses(predicate, mode, arguments.data());
}

bool isOfLibrary(const Predicate& predicate) {
  return predicate.internal && !predicate.reserved && !predicate.builtIn;
}

/// Null if there is no such predicate. A library's counts as none, since assertz/1 overrides it.
Predicate* dynamicOrNone(Context& context, Atom module, Cell head, std::string_view action,
                         std::string_view kind) {
  Predicate* predicate = visible(context, module, context.functorOf(head));
  if (predicate != nullptr && predicate->dynamic) return predicate;
  if (predicate == nullptr ? !isControlFunctor(context.functorOf(head)) : isOfLibrary(*predicate)) {
    return nullptr;
  }
  permissionError(context, action, kind, context.indicator(context.functorOf(head)));
}

[[gnu::flatten]] bool clause(Context& context, const Cell* arguments) {
  const auto [module, head] = stripModule(context, arguments[0]);
  expectCallable(context, head);
  if (!arguments[1].isVariable()) expectCallable(context, arguments[1]);
  Predicate* predicate = dynamicOrNone(context, module, head, "access", "private_procedure");
  return predicate != nullptr && scan(context, *predicate, ScanMode::Clause, head, arguments[1]);
}

bool anyClause(Context& context, const Cell* arguments) {
  const auto [module, head] = stripModule(context, arguments[0]);
  Predicate* predicate = visible(context, module, context.functorOf(expectCallable(context, head)));
  return predicate != nullptr && scan(context, *predicate, ScanMode::Clause, head, arguments[1]);
}

/// Any whose clauses a program may read, which is all but those that are built in; or null.
Predicate* readable(Context& context, Atom module, Cell head) {
  const Cell functor = context.functorOf(expectCallable(context, head));
  Predicate* predicate = visible(context, module, functor);
  if (predicate == nullptr
          ? isControlFunctor(functor)
          : predicate->builtIn || predicate->reserved || predicate->builtin != nullptr) {
    permissionError(context, "access", "private_procedure", context.indicator(functor));
  }
  // A library whose name has a $ keeps its clauses to itself.
  const bool isHidden = predicate != nullptr && predicate->internal && !predicate->dynamic &&
                        context.text(predicate->module).find('$') != std::string_view::npos;
  return isHidden ? nullptr : predicate;
}

bool describe(Context& context, Predicate& predicate, Qualified head, Cell body, Cell reference) {
  const Cell viewer = Cell::atom(context.prolog().database().homeOf(head.module));
  return scan(context, predicate, ScanMode::Describe, head.term,
              context.compound("v"_atom, {viewer, body, reference}));
}

/// clause/2, for static predicates too.
[[gnu::flatten]] bool readAnyClause(Context& context, const Cell* arguments) {
  const Qualified head = stripModule(context, arguments[0]);
  Predicate* predicate = readable(context, head.module, head.term);
  if (predicate == nullptr) return false;
  if (predicate->module == head.module) [[likely]] {
    return scan(context, *predicate, ScanMode::Clause, head.term, arguments[1]);
  }
  return describe(context, *predicate, head, arguments[1], context.variable());
}

/// '$clause'(:Head, ?Body, -Reference)
bool readClauseWithReference(Context& context, const Cell* arguments) {
  const Qualified head = stripModule(context, arguments[0]);
  Predicate* predicate = readable(context, head.module, head.term);
  return predicate != nullptr && describe(context, *predicate, head, arguments[1], arguments[2]);
}

[[gnu::flatten]] bool retract(Context& context, const Cell* arguments) {
  const ClauseParts parts = split(context, arguments[0]);
  Predicate* predicate =
      dynamicOrNone(context, parts.module, parts.head, "modify", "static_procedure");
  return predicate != nullptr &&
         scan(context, *predicate, ScanMode::Retract, parts.head, parts.body);
}

void eraseMatching(Context& context, Predicate& predicate, std::span<const Cell> pattern) {
  Cursor cursor = predicate.clauses.select(context, pattern);
  while (Clause* candidate = predicate.clauses.advance(cursor, context, pattern)) {
    const Offset top = context.H;
    bool matches = true;
    {
      const Store::Trial trial(context);
      const Offset parts = loadCells(context, candidate->cells());
      for (std::size_t index = 0; matches && index < pattern.size(); ++index) {
        matches = context.unify(pattern[index], context.at(parts + index * sizeof(Cell)));
      }
    }
    context.H = top;
    if (matches) context.prolog().database().erase(context, predicate, *candidate);
  }
}

bool retractAll(Context& context, const Cell* arguments) {
  const auto [module, head] = stripModule(context, arguments[0]);
  Predicate& predicate = modifiable(context, module, expectCallable(context, head));
  std::vector<Cell> pattern(predicate.arity());
  for (std::size_t index = 0; index < pattern.size(); ++index) {
    pattern[index] = context.argument(head, index);
  }
  // Erasing takes memory until the clauses are freed, and the system may have none left.
  for (std::size_t before = predicate.clauses.size();; before = predicate.clauses.size()) {
    try {
      eraseMatching(context, predicate, pattern);
      return true;
    } catch (const std::bad_alloc&) {
      if (predicate.clauses.size() == before) throw;
    }
    Reserve::release();
    context.reclaimProgram();
  }
}

using End = ClauseTable::End;

constexpr Builtin kClauseBuiltins[] = {
    {"asserta", 1, Effect::Ordered, assertClause<End::Front>,
     "asserta(:Clause): Adds a clause before the others of a dynamic predicate.", 1},
    {"assertz", 1, Effect::Ordered, assertClause<End::Back>,
     "assertz(:Clause): Adds a clause after the others of a dynamic predicate.", 1},
    {"assert", 1, Effect::Ordered, assertClause<End::Back>,
     "assert(:Clause): The same as assertz/1.", 1},
    {"asserta", 2, Effect::Ordered, assertWithReference<End::Front>,
     "asserta(:Clause, -Reference): As asserta/1, with a reference for erase/1 and clause/3.", 1},
    {"assertz", 2, Effect::Ordered, assertWithReference<End::Back>,
     "assertz(:Clause, -Reference): As assertz/1, with a reference for erase/1 and clause/3.", 1},
    {"assert", 2, Effect::Ordered, assertWithReference<End::Back>,
     "assert(:Clause, -Reference): The same as assertz/2.", 1},
    {"retract", 1, Effect::Ordered, retract,
     "retract(:Clause): Removes a clause that unifies, and the next on backtracking.", 1},
    {"retractall", 1, Effect::Ordered, retractAll,
     "retractall(:Head): Removes every clause whose head unifies.", 1},
    {"clause", 2, Effect::Reads, clause,
     "clause(:Head, ?Body): Head :- Body is a clause of a dynamic predicate.", 1},
    {"$clause", 2, Effect::Reads, anyClause, {}, 1},
    {"$clause", 3, Effect::Reads, readClauseWithReference, {}, 1},
};

constexpr Builtin kSwiClauseBuiltins[] = {{"clause", 2, Effect::Reads, readAnyClause, {}, 1}};

}  // namespace

BuiltinTable clauseBuiltins() { return kClauseBuiltins; }
BuiltinTable swiClauseBuiltins() { return kSwiClauseBuiltins; }

}  // namespace orrery
