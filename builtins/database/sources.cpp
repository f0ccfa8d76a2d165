#include "builtins/database/sources.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/matching_rules.hpp"
#include "builtins/io/io.hpp"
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

// Starting from a snapshot.

Sources::Sources(PrologSystem& prolog, Kinship kinship, Sources& other)
    : prolog_(prolog), base_(&other) {
  if (kinship != Kinship::Freezes) return;
  other.inheritAll();
  inheritAll();
}

void Sources::inheritDeclarations() {
  if (base_ == nullptr || hasInheritedDeclarations_) return;
  const auto own = [this](const Predicate* theirs) { return &prolog_.database().own(*theirs); };
  parallelDeclarations_ = base_->parallelDeclarations_;
  for (ParallelDeclaration& each : parallelDeclarations_) each.slot = own(each.slot);
  for (const auto& [outer, inner] : base_->wrapped_) wrapped_[own(outer)] = own(inner);
  hasInheritedDeclarations_ = true;
}

void Sources::inheritAll() {
  if (base_ == nullptr) return;
  inheritDeclarations();
  for (const auto& [predicate, claims] : base_->claims_) adopt(claims);
  for (const auto& [source, parts] : base_->sources_) partsOf(source);
  base_ = nullptr;
}

/// Its owner adds nothing more without being loaded again, so it needs no `newest`.
Sources::Claims& Sources::adopt(const Claims& theirs) {
  Claims copy = theirs;
  copy.predicate = &prolog_.database().own(*theirs.predicate);
  copy.newest = nullptr;
  return claims_.try_emplace(copy.predicate, copy).first->second;
}

Sources::Claims& Sources::claimsOn(Predicate& predicate) {
  if (base_ != nullptr) {
    const auto theirs = base_->claims_.find(predicate.original);
    if (theirs != base_->claims_.end()) return adopt(theirs->second);
  }
  return claims_.try_emplace(&predicate, Claims{&predicate}).first->second;
}

std::deque<Sources::Part>& Sources::partsOf(Atom source) {
  if (base_ == nullptr || sources_.contains(source) || !base_->sources_.contains(source)) {
    return sources_[source];
  }
  std::deque<Part> parts = base_->sources_.at(source);
  for (Part& part : parts) part.claims = &adopt(*part.claims);
  return sources_[source] = std::move(parts);
}

// Loading.

void Sources::begin(Context& context, Atom source, Atom file, Atom module) {
  inheritDeclarations();
  for (const Atom atom : {source, file, module}) context.atoms().pin(atom);
  // This load may take a predicate from the one around it, which must then claim it again.
  if (!loads_.empty()) loads_.back().target = nullptr;
  if (source == file) forget(context, source);
  const bool isIncluded = source != file && !loads_.empty();
  loads_.push_back(
      {source, {file, 0}, module, isIncluded ? loads_.back().dialect : prolog_.settings.dialect});
  setModule(prolog_.database().homeOf(module));
}

void Sources::end() {
  loads_.pop_back();
  prolog_.io().syntaxes.sourceModule = loads_.empty() ? "user"_atom : loads_.back().module;
}

void Sources::setModule(Atom module) {
  prolog_.io().syntaxes.sourceModule = loads_.back().module = prolog_.atoms.pin(module);
}

void Sources::forget(Context& context, Atom source) {
  const std::deque<Part> known = std::exchange(partsOf(source), {});
  if (base_ == nullptr || !base_->sources_.contains(source)) sources_.erase(source);
  if (known.empty()) return;
  abolishTables(context);
  std::erase_if(parallelDeclarations_,
                [source](const auto& each) { return each.source == source; });
  std::unordered_map<Claims*, std::vector<Part>> shared;
  for (const Part& part : known) {
    Claims& claims = *part.claims;
    --claims.parts;
    const bool owned = claims.owner == source;
    if (owned) claims.owner = ""_atom;
    if (isShared(*claims.predicate)) {
      std::vector<Part>& withClauses = shared[&claims];
      if (part.last != 0) withClauses.push_back(part);
    } else if (owned) {
      abolish(context, *claims.predicate);
    }
  }
  for (const auto& [claims, parts] : shared) {
    Predicate& holder = unwrapped(*claims->predicate);
    withdraw(context, holder, parts);
    if (claims->parts == 0 && claims->madeByLoad && !claims->predicate->multifile &&
        holder.clauses.size() == 0) {
      abolish(context, *claims->predicate);
    }
  }
}

/// Erases what is left of the parts, which are in order. Later clauses are not looked at.
void Sources::withdraw(Context& context, Predicate& holder, std::span<const Part> parts) {
  if (parts.empty()) return;
  const std::vector<Cell> unbound(holder.arity(), context.variable());
  Cursor cursor = holder.clauses.select(context, unbound);
  while (Clause* clause = holder.clauses.advance(cursor, context, unbound)) {
    if (clause->addedInFront) continue;
    const auto part = std::ranges::lower_bound(parts, clause->born, {}, &Part::last);
    if (part == parts.end()) break;
    if (part->first <= clause->born) prolog_.database().erase(context, holder, *clause);
  }
}

/// Any table may have been filled from the clauses that are about to go.
void Sources::abolishTables(Context& context) {
  if (prolog_.tables) prolog_.tables->abolishAll(context);
}

void Sources::abolish(Context& context, Predicate& predicate) {
  inheritDeclarations();
  abolishTables(context);
  if (const auto inner = wrapped_.extract(&predicate); inner && inner.mapped()->isDefined()) {
    prolog_.database().abolish(context, *inner.mapped());
  }
  if (predicate.isDefined()) prolog_.database().abolish(context, predicate);
  for (Load& load : loads_) load.target = nullptr;
}

Cell Sources::addClause(Context& context, Cell clause) {
  Load& load = loads_.back();
  Database& database = prolog_.database();
  Qualified whole = stripModule(context, clause, load.module);
  const bool matches = isMatchingRule(context, whole.term, load.dialect);
  if (matches) whole.term = translateMatchingRule(context, whole.term);
  Qualified head = whole;
  Cell body = "true"_cell;
  if (context.hasFunctor(whole.term, ":-"_atom, 2)) {
    head = stripModule(context, context.argument(whole.term, 0), whole.module);
    body = convertToBody(context, context.argument(whole.term, 1));
    if (head.module != whole.module && body != "true"_cell) {
      body = context.compound(":"_atom,
                              {Cell::atom(database.viewOf(whole.module, load.dialect)), body});
    }
  }

  const PredicateName name = expectHead(context, head);
  const bool continues = load.target != nullptr && load.previous->isDefined() &&
                         load.previous->functor == name.functor &&
                         load.previous->module == name.module;
  const Cell warning = continues ? Cell{} : turnTo(context, load, name);
  if (load.target != nullptr) {
    constexpr ClauseTable::End kEnd = ClauseTable::End::Back;
    if (matches || load.target->lastResort != 0) checkKindOfRule(context, *load.target, matches);
    database.addClause(context, *load.target, head.term, body, load.dialect, kEnd, load.place);
    noteClause(*load.claims, load.target->clauses.generation());
    if (matches && keepLastResortLast(context, *load.target, kEnd, load.place)) {
      noteClause(*load.claims, load.target->clauses.generation());
    }
  }
  return warning;
}

Cell Sources::turnTo(Context& context, Load& load, PredicateName name) {
  if (isKept(name)) {
    load.target = nullptr;
    return {};
  }
  if (isHook(context, name.functor)) {
    prolog_.database().define(context, name.module, name.functor).multifile = true;
  }
  Cell warning{};
  Claims& claims = claim(context, name, load.source, warning);
  Predicate& predicate = *claims.predicate;
  const bool scattered =
      claims.newest->last != 0 && load.previous != nullptr && load.previous != &predicate;
  if (scattered && !predicate.discontiguous && !isShared(predicate) &&
      !std::exchange(claims.reportedScattered, true)) {
    warning = context.compound("discontiguous", {qualifiedIndicator(context, name)});
  }
  load.previous = &predicate;
  load.target = &unwrapped(predicate);
  load.claims = &claims;
  return warning;
}

/// Defines a predicate, gives the source a part in it, and takes it from any other that owns it.
Sources::Claims& Sources::claim(Context& context, PredicateName name, Atom source, Cell& warning) {
  Database& database = prolog_.database();
  const bool isNew = database.find(name.module, name.functor) == nullptr;
  Predicate& predicate = database.define(context, name.module, name.functor);
  Claims& claims = claimsOn(predicate);
  if (isNew) claims.madeByLoad = true;
  const Atom rival = std::exchange(claims.owner, source);
  if (rival == source) return claims;

  claims.reportedScattered = false;
  addPart(claims);
  if (!isShared(predicate) && unwrapped(predicate).clauses.size() != 0) {
    abolish(context, predicate);
    database.define(context, name.module, name.functor);
    warning = context.compound("redefined", {qualifiedIndicator(context, name), Cell::atom(rival)});
  }
  return claims;
}

void Sources::addPart(Claims& claims) {
  claims.newest = &partsOf(claims.owner).emplace_back(Part{&claims});
  ++claims.parts;
}

void Sources::noteClause(Claims& claims, Generation born) {
  if (claims.newest->last != 0 && claims.newest->last + 1 != born) addPart(claims);
  if (claims.newest->last == 0) claims.newest->first = born;
  claims.newest->last = born;
}

Predicate& Sources::declare(Context& context, PredicateName name) {
  if (loads_.empty()) return prolog_.database().define(context, name.module, name.functor);
  Cell unheeded{};
  return *claim(context, name, loads_.back().source, unheeded).predicate;
}

bool Sources::isKept(PredicateName name) const {
  const std::vector<std::string>& kept = prolog_.options.kept;
  if (kept.empty()) return false;
  const std::string indicator = std::string(prolog_.atoms.text(name.functor.name())) + '/' +
                                std::to_string(name.functor.arity());
  return std::ranges::find(kept, indicator) != kept.end();
}

Predicate& Sources::wrap(Context& context, Qualified head, Cell body, Atom inner) {
  Database& database = prolog_.database();
  const PredicateName name = expectHead(context, head);
  Predicate& outer = declare(context, name);
  if (const Predicate& held = unwrapped(outer); &held != &outer && held.functor.name() != inner) {
    permissionError(context, "combine", "block_and_table", qualifiedIndicator(context, name));
  }
  Predicate& holder = database.define(context, name.module, Cell::functor(inner, outer.arity()));
  if (outer.dynamic) database.makeDynamic(context, holder);
  if (wrapped_.emplace(&outer, &holder).second) moveClauses(context, outer, holder);
  if (outer.incremental) database.makeIncremental(context, holder);
  outer.dynamic = outer.incremental = false;
  for (Clause* clause : outer.clauses.list()) database.erase(context, outer, *clause);
  database.addClause(context, outer, head.term, convertToBody(context, body), outer.dialect);
  if (outer.parallel) database.declareParallel(context, holder);
  for (Load& load : loads_) load.target = nullptr;
  return holder;
}

/// Gives the holder a copy of each clause, which belongs to the same source.
void Sources::moveClauses(Context& context, Predicate& outer, Predicate& holder) {
  const std::size_t arity = outer.arity();
  std::unordered_map<Generation, Generation> reborn;
  for (const Clause* clause : outer.clauses.list()) {
    const Cell* loaded = &context.at(loadCells(context, clause->cells()));
    const std::vector<Cell> cells(loaded, loaded + arity + 1);
    const Cell head = context.compound(holder.functor.name(), std::span(cells).first(arity));
    prolog_.database().addClause(context, holder, head, context.deref(cells.back()),
                                 clause->dialect, ClauseTable::End::Back, clause->place);
    reborn[clause->born] = holder.clauses.generation();
  }
  holder.lastResort = reborn[std::exchange(outer.lastResort, 0)];
  // Any other goes with its owner, whole.
  if (!outer.multifile) return;
  inheritAll();
  for (auto& [source, parts] : sources_) {
    for (Part& part : parts) {
      if (part.claims->predicate == &outer) {
        part = {part.claims, reborn[part.first], reborn[part.last]};
      }
    }
  }
}

Predicate& Sources::unwrapped(Predicate& predicate) {
  inheritDeclarations();
  const auto inner = wrapped_.find(&predicate);
  return inner == wrapped_.end() ? predicate : *inner->second;
}

}  // namespace orrery
