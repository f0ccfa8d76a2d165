#include "builtins/database/declarations.hpp"

#include "builtins/common/builtin.hpp"
#include "engine/terms/revisits.hpp"

namespace orrery {
namespace {

Cell predicateFunctor(Store& store, Atom name, std::size_t arity) {
  if (arity > Predicate::kMaxArity) representationError(store, "max_arity");
  return Cell::functor(name, arity);
}

/// stripModule leaves a prefix that is not an atom in place.
void rejectBadModule(Store& store, Cell term) {
  if (!store.hasFunctor(term, ":"_atom, 2)) return;
  const Cell module = store.argument(term, 0);
  if (module.isVariable()) instantiationError(store);
  typeError(store, "module", module);
}

bool isMetaSpecifier(const Store& store, Cell term) {
  if (term.isSmallInteger()) return term.asInteger() >= 0 && term.asInteger() <= 9;
  if (!term.isAtom()) return false;
  for (const std::string_view text : {":", "^", "//", "?", "+", "-", "*", "@", "++", "--"}) {
    if (store.text(term) == text) return true;
  }
  return false;
}

}  // namespace

std::vector<Qualified> declaredItems(Store& store, Cell items, Atom module) {
  std::vector<Qualified> found;
  std::vector<Qualified> pending{{module, items}};
  Revisits revisits;
  while (!pending.empty()) {
    const Qualified item = stripModule(store, pending.back().term, pending.back().module);
    pending.pop_back();
    if (item.term.isVariable()) instantiationError(store);
    // ','(0, 0) and '.'(+, :) are the heads that describe the comma and the list themselves.
    const bool isConjunction =
        store.hasFunctor(item.term, ","_atom, 2) && !store.argument(item.term, 0).isSmallInteger();
    const bool isList = item.term.isList() && store.argument(item.term, 1) != ":"_cell;
    if (isList || isConjunction) {
      if (revisits.seen(item.term, Cell::atom(item.module))) continue;
      pending.push_back({item.module, store.argument(item.term, 1)});
      pending.push_back({item.module, store.argument(item.term, 0)});
    } else if (item.term != kNil) {
      found.push_back(item);
    }
  }
  return found;
}

PredicateName expectIndicator(Store& store, Qualified indicator) {
  const Cell term = indicator.term;
  if (term.isVariable()) instantiationError(store);
  rejectBadModule(store, term);
  const bool nonTerminal = store.hasFunctor(term, "//"_atom, 2);
  if (!nonTerminal && !store.hasFunctor(term, "/"_atom, 2)) {
    typeError(store, "predicate_indicator", term);
  }
  const Qualified name = stripModule(store, store.argument(term, 0), indicator.module);
  const Cell arity = store.argument(term, 1);
  if (arity.isVariable()) instantiationError(store);
  const Atom atom = expectAtom(store, name.term);
  return {name.module,
          predicateFunctor(store, atom, expectNatural(store, arity) + (nonTerminal ? 2 : 0))};
}

PredicateName expectHead(Store& store, Qualified head) {
  rejectBadModule(store, head.term);
  const Cell functor = store.functorOf(expectCallable(store, head.term));
  return {head.module, predicateFunctor(store, functor.name(), functor.arity())};
}

std::vector<Cell> expectMetaArguments(Store& store, Cell head) {
  std::vector<Cell> specifiers(store.functorOf(head).arity());
  for (std::size_t index = 0; index < specifiers.size(); ++index) {
    const Cell specifier = store.argument(head, index);
    if (specifier.isVariable()) instantiationError(store);
    if (!isMetaSpecifier(store, specifier)) {
      domainError(store, "meta_argument_specifier", specifier);
    }
    if (specifier.isAtom()) store.atoms().pin(specifier.asAtom());
    specifiers[index] = specifier;
  }
  return specifiers;
}

Cell qualifiedIndicator(Store& store, PredicateName name) {
  const Cell indicator = store.indicator(name.functor);
  if (name.module == "user"_atom) return indicator;
  return store.compound(":"_atom, {Cell::atom(name.module), indicator});
}

}  // namespace orrery
