#include "builtins/sources.hpp"

#include <algorithm>
#include <string>
#include <utility>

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

}  // namespace

void Sources::Part::note(Generation born) {
  if (!runs.empty() && runs.back().last + 1 == born) {
    runs.back().last = born;
  } else {
    runs.push_back({born, born});
  }
}

bool Sources::Part::gave(const Clause& clause) const {
  const auto run = std::ranges::lower_bound(runs, clause.born, {}, &Run::last);
  return run != runs.end() && run->first <= clause.born;
}

void Sources::begin(Context& context, Atom source, Atom file, Atom module) {
  for (const Atom atom : {source, file, module}) context.atoms().pin(atom);
  // This load may take a predicate from the one around it, which must then claim it again.
  if (!loads_.empty()) loads_.back().target = nullptr;
  if (source == file) forget(context, source);
  loads_.push_back({source, {file, 0}, module});
}

void Sources::forget(Context& context, Atom source) {
  const auto known = sources_.extract(source);
  if (!known) return;
  std::erase_if(uncheckedParallel, [source](const auto& each) { return each.source == source; });
  for (Predicate* predicate : known.mapped().predicates) {
    Claims& claims = claims_.at(predicate);
    --claims.count;
    if (!isShared(*predicate)) {
      if (claims.owner == source) abolish(context, *predicate);
      continue;
    }
    Predicate& holder = unwrapped(*predicate);
    withdraw(context, holder, known.mapped().parts.at(predicate));
    if (claims.count == 0 && claims.madeByLoad && !predicate->multifile &&
        holder.clauses.size() == 0) {
      abolish(context, *predicate);
    }
  }
}

/// Erases what is left of a part. The clauses after its last are not looked at.
void Sources::withdraw(Context& context, Predicate& holder, const Part& part) {
  if (part.runs.empty()) return;
  const std::vector<Cell> unbound(holder.arity(), context.variable());
  Cursor cursor = holder.clauses.select(context, unbound);
  while (Clause* clause = cursor.advance(context, unbound)) {
    if (clause->order() > static_cast<std::int64_t>(part.runs.back().last)) break;
    if (part.gave(*clause)) world_.database().erase(context, holder, *clause);
  }
}

void Sources::abolish(Context& context, Predicate& predicate) {
  claims_.at(&predicate).owner = ""_atom;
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
    load.part->note(load.target->clauses.generation());
  }
  return warning;
}

Cell Sources::turnTo(Context& context, Load& load, PredicateName name) {
  if (isKept(name)) {
    load.target = nullptr;
    return {};
  }
  if (isHook(context, name.functor)) {
    world_.database().define(context, name.module, name.functor).multifile = true;
  }
  auto [predicate, part, warning] = claim(context, name, load.source);
  const bool scattered =
      !part.runs.empty() && load.previous != nullptr && load.previous != &predicate;
  if (scattered && !predicate.discontiguous && !isShared(predicate) &&
      !std::exchange(part.reportedScattered, true)) {
    warning = context.compound("discontiguous", {qualifiedIndicator(context, name)});
  }
  load.previous = &predicate;
  load.target = &unwrapped(predicate);
  load.part = &part;
  return warning;
}

/// Defines a predicate, gives the source a part in it, and takes it from any other that owns it.
Sources::Claimed Sources::claim(Context& context, PredicateName name, Atom source) {
  Database& database = world_.database();
  const bool isNew = database.find(name.module, name.functor) == nullptr;
  Predicate& predicate = database.define(context, name.module, name.functor);
  Claims& claims = claims_[&predicate];
  if (isNew) claims.madeByLoad = true;
  Source& claimant = sources_[source];
  const auto [part, isFirst] = claimant.parts.try_emplace(&predicate);
  if (isFirst) {
    claimant.predicates.push_back(&predicate);
    ++claims.count;
  }

  Cell warning{};
  const Atom rival = claims.owner;
  if (rival != source && !isShared(predicate) && unwrapped(predicate).clauses.size() != 0) {
    abolish(context, predicate);
    database.define(context, name.module, name.functor);
    warning = context.compound("redefined", {qualifiedIndicator(context, name), Cell::atom(rival)});
  }
  claims.owner = source;
  return {predicate, part->second, warning};
}

Predicate& Sources::declare(Context& context, PredicateName name) {
  if (loads_.empty()) return world_.database().define(context, name.module, name.functor);
  return claim(context, name, loads_.back().source).predicate;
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
  Predicate& holder = database.define(context, name.module, Cell::functor(inner, outer.arity()));
  if (wrapped_.emplace(&outer, &holder).second) moveClauses(context, outer, holder);
  for (Clause* clause : outer.clauses.list()) database.erase(context, outer, *clause);
  database.addClause(context, outer, head.term, convertToBody(context, body));
  if (outer.parallel) database.declareParallel(context, holder);
  for (Load& load : loads_) load.target = nullptr;
}

/// Gives the holder a copy of each clause, which belongs to the same source.
void Sources::moveClauses(Context& context, Predicate& outer, Predicate& holder) {
  std::vector<std::pair<Part*, Part>> renewed;  // each with what it was
  for (auto& [name, source] : sources_) {
    if (const auto part = source.parts.find(&outer); part != source.parts.end()) {
      renewed.emplace_back(&part->second, part->second);
      part->second.runs.clear();
    }
  }
  const std::size_t arity = outer.arity();
  for (const Clause* clause : outer.clauses.list()) {
    const Cell* loaded = &context.at(loadCells(context, clause->cells()));
    const std::vector<Cell> cells(loaded, loaded + arity + 1);
    const Cell head = context.compound(holder.functor.name(), std::span(cells).first(arity));
    world_.database().addClause(context, holder, head, context.deref(cells.back()),
                                ClauseTable::End::Back, clause->place);
    for (const auto& [part, earlier] : renewed) {
      if (earlier.gave(*clause)) part->note(holder.clauses.generation());
    }
  }
}

Predicate& Sources::unwrapped(Predicate& predicate) const {
  const auto inner = wrapped_.find(&predicate);
  return inner == wrapped_.end() ? predicate : *inner->second;
}

}  // namespace orrery
