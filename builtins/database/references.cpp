// Clauses by their references; see clauseReference. library/system/references.pl has the
// predicates.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/program/database.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

struct Referent {
  Predicate* predicate;
  Clause* clause;  // null if it has been erased
};

Referent expectReference(Context& context, Cell term) {
  const auto part = [&](std::size_t index) { return context.argument(term, index); };
  if (!context.hasFunctor(term, "$clause"_atom, 4) || !part(0).isAtom() || !part(1).isAtom() ||
      !part(2).isSmallInteger() || !part(3).isSmallInteger() || part(2).asInteger() < 0 ||
      part(2).asInteger() > Predicate::kMaxArity) {
    rejectTerm(context, "db_reference", term);
  }
  Predicate* predicate = context.prolog().database().find(
      part(0).asAtom(), Cell::functor(part(1).asAtom(), part(2).asInteger()));
  if (predicate == nullptr) return {nullptr, nullptr};
  Predicate& holder = predicate->withClauses();
  return {&holder, holder.clauses.bornAt(part(3).asInteger())};
}

/// '$referenced'(+Reference, -Module:Head, -Body, -File:Line) fails if the clause is erased. The
/// file of one that was asserted is ''.
bool referencedClause(Context& context, const Cell* arguments) {
  const auto [predicate, clause] = expectReference(context, arguments[0]);
  if (clause == nullptr) return false;
  const Cell* loaded = &context.at(loadCells(context, clause->cells()));
  const std::vector<Cell> parts(loaded, loaded + predicate->arity() + 1);
  const Cell head = context.compound(predicate->shown().functor.name(),
                                     std::span(parts).first(predicate->arity()));
  const Cell place = context.compound(
      ":"_atom, {Cell::atom(clause->place.file), Cell::integer(clause->place.line)});
  return context.unify(arguments[1],
                       context.compound(":"_atom, {Cell::atom(predicate->module), head})) &&
         context.unify(arguments[2], parts.back()) && context.unify(arguments[3], place);
}

/// '$clause_view'(+Reference, -View): the module in which the clause's body is called.
bool viewOfClause(Context& context, const Cell* arguments) {
  const auto [predicate, clause] = expectReference(context, arguments[0]);
  if (clause == nullptr) return false;
  const Atom view = context.prolog().database().viewOf(predicate->module, clause->dialect);
  return context.unify(arguments[1], Cell::atom(view));
}

/// '$erase_clause'(+Reference) fails if the clause is erased already.
bool eraseReferenced(Context& context, const Cell* arguments) {
  const auto [predicate, clause] = expectReference(context, arguments[0]);
  if (clause == nullptr) return false;
  if (!predicate->dynamic) {
    permissionError(context, "modify", "static_procedure",
                    context.indicator(predicate->shown().functor));
  }
  context.prolog().database().erase(context, *predicate, *clause);
  return true;
}

constexpr Builtin kReferenceBuiltins[] = {
    {"$referenced", 4, Effect::Ordered, referencedClause},
    {"$clause_view", 2, Effect::Ordered, viewOfClause},
    {"$erase_clause", 1, Effect::Ordered, eraseReferenced},
};

}  // namespace

BuiltinTable referenceBuiltins() { return kReferenceBuiltins; }

}  // namespace orrery
