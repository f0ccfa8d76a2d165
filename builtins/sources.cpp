#include "builtins/sources.hpp"

#include <algorithm>
#include <string>

#include "builtins/builtin.hpp"
#include "builtins/world.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

/// Hooks collect clauses from anywhere, with no declaration.
bool isHook(const Store& store, Cell functor) {
  const std::string_view name = store.text(functor.name());
  switch (functor.arity()) {
    case 1: return name == "portray" || name == "library_directory";
    case 2:
      return name == "term_expansion" || name == "goal_expansion" || name == "file_search_path";
    default: return functor.arity() == 3 && name == "message_hook";
  }
}

bool isShared(const Predicate& predicate) { return predicate.dynamic || predicate.multifile; }

PredicateName nameOf(const Predicate& predicate) { return {predicate.module, predicate.functor}; }

}  // namespace

void Sources::begin(Context& context, Atom source, Atom file, Atom module) {
  for (const Atom atom : {source, file, module}) context.atoms().pin(atom);
  if (source == file) forget(context, source);
  sources_[source].files.insert(file);
  loads_.push_back({source, {file, 0}, module});
}

void Sources::forget(Context& context, Atom source) {
  const auto known = sources_.extract(source);
  if (!known) return;
  for (Predicate* predicate : known.mapped().predicates) {
    const auto owner = owners_.find(predicate);
    const bool owned = owner != owners_.end() && owner->second == source;
    if (isShared(*predicate)) {
      Predicate& holder = unwrapped(*predicate);
      for (Clause* clause : holder.clauses.list()) {
        if (known.mapped().files.contains(clause->place.file)) {
          world_.database().erase(context, holder, *clause);
        }
      }
      if (predicate->multifile || holder.clauses.size() > 0) continue;
    }
    if (owned) abolish(context, *predicate);
  }
}

void Sources::abolish(Context& context, Predicate& predicate) {
  owners_.erase(&predicate);
  if (const auto inner = wrapped_.extract(&predicate); inner && inner.mapped()->isDefined()) {
    world_.database().abolish(context, *inner.mapped());
  }
  if (predicate.isDefined()) world_.database().abolish(context, predicate);
}

Cell Sources::addClause(Context& context, Cell clause) {
  Load& load = loads_.back();
  const Qualified whole = stripModule(context, clause, load.module);
  Qualified head = whole;
  Cell body = "true"_cell;
  if (context.hasFunctor(whole.term, ":-"_atom, 2)) {
    head = stripModule(context, context.argument(whole.term, 0), whole.module);
    body = convertToBody(context, context.argument(whole.term, 1));
    if (head.module != whole.module && body != "true"_cell) {
      body = context.compound(":"_atom, {Cell::atom(whole.module), body});
    }
  }

  const PredicateName name = expectHead(context, head);
  const bool continues = load.target != nullptr && load.previous->isDefined() &&
                         load.previous->functor == name.functor &&
                         load.previous->module == name.module;
  const Cell warning = continues ? Cell{} : turnTo(context, load, name);
  if (load.target != nullptr) {
    world_.database().addClause(context, *load.target, head.term, body, ClauseTable::End::Back,
                                load.place);
  }
  return warning;
}

Cell Sources::turnTo(Context& context, Load& load, PredicateName name) {
  if (isKept(name)) {
    load.target = nullptr;
    return {};
  }
  Predicate& predicate = world_.database().define(context, name.module, name.functor);
  if (isHook(context, name.functor)) predicate.multifile = true;
  Cell warning = claim(context, predicate, load.source);

  Source& source = sources_[load.source];
  const bool scattered = !source.withClauses.insert(&predicate).second &&
                         load.previous != nullptr && load.previous != &predicate;
  if (scattered && !predicate.discontiguous && !isShared(predicate) &&
      source.reportedScattered.insert(&predicate).second) {
    warning = context.compound("discontiguous", {qualifiedIndicator(context, name)});
  }
  load.previous = &predicate;
  load.target = &unwrapped(predicate);
  return warning;
}

/// Notes that the source has a part in the predicate, and takes it from any other that owns it.
Cell Sources::claim(Context& context, Predicate& predicate, Atom source) {
  const auto [owner, isNew] = owners_.try_emplace(&predicate, source);
  const Atom rival = owner->second;
  Source& claimant = sources_[source];
  if (isNew || (rival != source && !claimant.withClauses.contains(&predicate))) {
    claimant.predicates.push_back(&predicate);
  }
  if (rival == source || isShared(predicate)) return {};

  owner->second = source;
  if (unwrapped(predicate).clauses.size() == 0) return {};
  abolish(context, predicate);
  world_.database().define(context, predicate.module, predicate.functor);
  owners_.emplace(&predicate, source);
  return context.compound("redefined",
                          {qualifiedIndicator(context, nameOf(predicate)), Cell::atom(rival)});
}

Predicate& Sources::declare(Context& context, PredicateName name) {
  Predicate& predicate = world_.database().define(context, name.module, name.functor);
  if (!loads_.empty()) claim(context, predicate, loads_.back().source);
  return predicate;
}

bool Sources::isKept(PredicateName name) const {
  const std::vector<std::string>& kept = world_.options.kept;
  if (kept.empty()) return false;
  const std::string indicator = std::string(world_.atoms.text(name.functor.name())) + '/' +
                                std::to_string(name.functor.arity());
  return std::ranges::find(kept, indicator) != kept.end();
}

void Sources::wrap(Context& context, Qualified head, Cell body, Atom inner) {
  Database& database = world_.database();
  const PredicateName name = expectHead(context, head);
  Predicate& outer = declare(context, name);
  if (outer.dynamic) {
    permissionError(context, "block", "dynamic_procedure", qualifiedIndicator(context, name));
  }
  const std::size_t arity = outer.arity();
  Predicate& holder = database.define(context, name.module, Cell::functor(inner, arity));
  const bool first = wrapped_.emplace(&outer, &holder).second;
  for (Clause* clause : outer.clauses.list()) {
    if (first) {
      const Cell* loaded = &context.at(loadCells(context, clause->cells()));
      const std::vector<Cell> parts(loaded, loaded + arity + 1);
      database.addClause(context, holder, context.compound(inner, std::span(parts).first(arity)),
                         context.deref(parts.back()), ClauseTable::End::Back, clause->place);
    }
    database.erase(context, outer, *clause);
  }
  database.addClause(context, outer, head.term, convertToBody(context, body));
  if (outer.parallel) database.declareParallel(context, holder);
  for (Load& load : loads_) load.target = nullptr;
}

Predicate& Sources::unwrapped(Predicate& predicate) const {
  const auto inner = wrapped_.find(&predicate);
  return inner == wrapped_.end() ? predicate : *inner->second;
}

}  // namespace orrery
