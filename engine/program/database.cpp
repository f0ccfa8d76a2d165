#include "engine/program/database.hpp"

#include <algorithm>

#include "engine/program/database_state.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {
namespace {

constexpr Atom kBuiltinModule = "$builtin"_atom;
/// What a slot takes, with its places in the tables and a module that may be all its own.
constexpr std::size_t kSlotBytes = sizeof(Predicate) + 256;

void setParallel(Predicate& predicate) {
  predicate.parallel = true;
  if (!predicate.reserved) predicate.shareable = true;
}

}  // namespace

Predicate::Predicate(Atom module, Atom home, Cell functor, Watch watch, const TableCommons& commons)
    : module(module),
      home(home),
      functor(functor),
      watch(watch),
      clauses(functor.arity(), commons) {}

Predicate::~Predicate() = default;

bool Predicate::qualifies(std::size_t argument) const {
  if (builtin != nullptr) return argument < 32 && (builtin->moduleSensitive >> argument & 1) != 0;
  if (metaArguments.empty()) return false;
  const Cell mode = metaArguments[argument];
  return mode.isSmallInteger() || mode == ":"_cell || mode == "^"_cell || mode == "//"_cell;
}

Database::Database(SharedState& shared, Database* base)
    : shared_(shared),
      base_(base),
      commons_{shared.storage, shared.caches, ruleCodes_},
      state_(std::make_unique<State>(shared.storage)),
      agreesWithBase_(base != nullptr) {
  if (base == nullptr) return;
  commons_.mutables = base->mutables();
  hasDynamicRules_ = base->hasDynamicRules_;
  mayCheckOccurs_ = base->mayCheckOccurs_;
  dynamicMaySettle_ = base->dynamicMaySettle_;
}

Database::~Database() = default;

AtomTable& Database::atoms() const { return shared_.atoms; }

std::unique_lock<RecursiveMutex> Database::lock() const { return std::unique_lock(state_->mutex); }

void Database::forEachSlot(const std::function<void(Predicate&)>& visit) {
  const std::lock_guard lock(state_->mutex);
  std::ranges::for_each(state_->predicates, visit);
}

// Looking up.

Predicate* Database::existing(Atom module, Cell functor) const {
  Predicate* known = state_->existing(module, functor);
  if (base_ == nullptr || (known != nullptr && known->definition != nullptr)) return known;
  return inheritSlot(module, functor, known);
}

Predicate& Database::slot(Atom module, Cell functor) {
  const std::lock_guard lock(state_->mutex);
  if (Predicate* known = existing(module, functor)) return *known;
  // Slots are never freed. Even with no reserve left, `user` can call what is defined already.
  if (!commons_.storage.hasReserve(kSlotBytes) && !isInternal(module) &&
      (homeOf(module) != "user"_atom || resolve(module, functor) == nullptr)) {
    throw std::bad_alloc();
  }
  return addSlot(module, functor);
}

/// Or finds it.
Predicate& Database::addSlot(Atom module, Cell functor) {
  if (Predicate* known = existing(module, functor)) return *known;
  atoms().pin(module);
  atoms().pin(functor.name());
  const auto watch = static_cast<Watch>(state_->predicates.size());
  const DialectId dialect = dialectOf(module);
  Predicate& made = makeSlot(module, homeOf(module), functor, watch);
  made.dialect = dialect;
  // Most of `system` is control. Its generators do their work in helpers; see addHelper.
  made.shareable = shared_.settings.sharing == Sharing::All && module != "system"_atom;
  return made;
}

Predicate& Database::makeSlot(Atom module, Atom home, Cell functor, Watch watch) const {
  Predicate& made = state_->predicates.emplace_back(module, home, functor, watch, commons_);
  made.frozen = isFrozen();
  state_->charge.add(kSlotBytes);
  listener_->onNewSlot(made);
  state_->enter(made);
  return made;
}

bool Database::hasSlot(Atom module, Cell functor) const {
  const std::lock_guard lock(state_->mutex);
  return existing(module, functor) != nullptr;
}

Predicate* Database::find(Atom module, Cell functor) const {
  const std::lock_guard lock(state_->mutex);
  Predicate* known = existing(homeOf(module), functor);
  return known != nullptr && known->isDefined() ? known : nullptr;
}

/// What the module's own definitions and imports give.
Predicate* Database::lookUp(Atom module, Cell functor) const {
  Predicate* known = existing(module, functor);
  // Imports can be circular, so the search is bounded.
  for (std::size_t hops = 0; known != nullptr && hops <= state_->importers.size(); ++hops) {
    if (known->isDefined()) return known;
    known = known->imported;
  }
  return nullptr;
}

Predicate* Database::resolve(Atom module, Cell functor) {
  if (functor.arity() > Predicate::kMaxArity) return nullptr;
  const std::lock_guard lock(state_->mutex);
  Predicate* seen = lookUp(homeOf(module), functor);
  if (seen == nullptr && !isInternal(module)) seen = lookUp("user"_atom, functor);
  // What was imported from a library is looked for afresh, since each dialect may have its own.
  if (seen != nullptr && (!seen->internal || seen->module == module)) return seen;
  Predicate* given = provided(functor, dialectOf(module));
  return given != nullptr ? given : seen;
}

Predicate* Database::provided(Cell functor, DialectId dialect) {
  const auto load = [&](DialectId in) -> Predicate* {
    if (base_ == nullptr)
      return in == DialectId::Iso ? autoload(functor) : autoloadFor(in, functor);
    const Predicate* loaded = loadedByBase(in, functor);
    return loaded != nullptr ? &own(*loaded) : nullptr;
  };
  if (dialect != DialectId::Iso) {
    if (Predicate* ofDialect = load(dialect)) return ofDialect;
  }
  for (const Atom home : {"system"_atom, kBuiltinModule}) {
    if (Predicate* internal = find(home, functor)) return internal;
  }
  if (isMetaCall(functor)) return &defineInternal("system"_atom, functor);
  return load(DialectId::Iso);
}

Predicate* Database::reservedBuiltin(Cell functor, DialectId dialect) {
  const std::lock_guard lock(state_->mutex);
  Predicate* found = find(kBuiltinModule, functor);
  const bool isReservedName =
      found != nullptr ? found->reserved : atoms().text(functor.name()).starts_with('$');
  if (!isReservedName) return nullptr;
  if (dialect != DialectId::Iso) found = provided(functor, dialect);
  return found != nullptr && found->builtin != nullptr ? found : nullptr;
}

bool Database::isShadowed(Atom module, Cell functor) const {
  const std::lock_guard lock(state_->mutex);
  if (isInternal(module)) return false;
  const Predicate* seen = lookUp(homeOf(module), functor);
  if (seen == nullptr) seen = lookUp("user"_atom, functor);
  return seen != nullptr && !seen->internal;
}

std::vector<Predicate*> Database::definitions(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  module = homeOf(module);
  std::vector<Predicate*> present = inheritedDefinitions(module);
  if (const auto found = state_->modules.find(module); found != state_->modules.end()) {
    std::ranges::remove_copy(found->second.definitions, std::back_inserter(present), nullptr);
  }
  return present;
}

std::vector<Predicate*> Database::definitions(Atom module, Atom name) const {
  const std::lock_guard lock(state_->mutex);
  const BaseReader reader(*this);
  std::vector<Predicate*> named;
  std::uint32_t arity = 0;
  for (const Database* layer = this; layer != nullptr; layer = layer->base_) {
    const auto found = layer->state_->modules.find(homeOf(module));
    if (found == layer->state_->modules.end()) continue;
    for (; arity <= found->second.highestArity; ++arity) {
      if (Predicate* defined = find(module, Cell::functor(name, arity))) named.push_back(defined);
    }
  }
  std::ranges::sort(named, {},
                    [](const Predicate* each) { return std::pair(!each->inherited, each->rank); });
  return named;
}

// The base never adds to its `moduleOrder`.
std::vector<Atom> Database::modules() const {
  const std::lock_guard lock(state_->mutex);
  std::vector<Atom> names = base_ != nullptr ? base_->state_->moduleOrder : std::vector<Atom>();
  names.insert(names.end(), state_->moduleOrder.begin(), state_->moduleOrder.end());
  std::erase_if(names, [this](Atom name) { return isInternal(name); });
  return names;
}

bool Database::hasModule(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  return hasDefinitionsIn(homeOf(module)) && !isInternal(module);
}

/// Or has had any.
bool Database::hasDefinitionsIn(Atom module) const {
  const BaseReader reader(*this);
  return state_->modules.contains(module) ||
         (base_ != nullptr && base_->state_->modules.contains(module));
}

bool Database::isInternal(Atom module) const {
  if (module == "user"_atom) return false;
  const std::lock_guard lock(state_->mutex);
  const BaseReader reader(*this);
  return (base_ != nullptr ? base_ : this)->state_->internalModules.contains(module);
}

// Definitions and declarations.

void Database::addDefinition(Predicate& predicate) {
  noteResolutionChanged(predicate);
  if (!hasDefinitionsIn(predicate.module)) state_->moduleOrder.push_back(predicate.module);
  state_->modules[predicate.module].add(predicate);
  predicate.definition = &predicate;
}

/// Tells the listener of each link that may lead through this slot.
void Database::noteResolutionChanged(Predicate& changed) {
  if (agreesWithBase_ && (isCompiledAsControl(changed.functor) || baseDefines(changed)))
    leaveBase();
  std::vector<Predicate*> dependants{&changed};
  for (std::size_t index = 0; index < dependants.size(); ++index) {
    const Atom module = dependants[index]->module;
    const auto traits = state_->traits.find(module);
    // The base may have made a view of any module.
    if (module == "user"_atom || module == "system"_atom || base_ != nullptr ||
        (traits != state_->traits.end() && traits->second.hasViews)) {
      dependants.clear();
      Predicate* slot = state_->firstSlots.at(changed.functor.bits);
      for (; slot != nullptr; slot = slot->namesake) dependants.push_back(slot);
      break;
    }
    const auto importers = state_->importers.find(dependants[index]);
    if (importers == state_->importers.end()) continue;
    // A slot has one import, so a circle of them must come back to where it began.
    std::ranges::copy_if(importers->second, std::back_inserter(dependants),
                         [&](const Predicate* each) { return each != &changed; });
  }
  for (Predicate* slot : dependants) listener_->onResolutionChanged(*slot);
  if (isCompiledAsControl(changed.functor)) listener_->onControlChanged();
}

Predicate& Database::define(Context& context, Atom module, Cell functor) {
  if (functor.arity() > Predicate::kMaxArity) representationError(context, "max_procedure_arity");
  module = homeOf(module);
  Predicate* known = find(module, functor);
  if (known != nullptr && known->dynamic) return *known;
  if (known != nullptr && !known->internal && known->builtin == nullptr) return *known;
  const auto isProtected = [&](Atom home) {
    const Predicate* internal = find(home, functor);
    return internal != nullptr && internal->reserved;
  };
  // What a program adds to `system` is seen by all modules, so it must be new to them.
  const bool isClosed =
      module == "system"_atom ? resolve(module, functor) != nullptr : isInternal(module);
  if (known != nullptr || isClosed || isMetaCall(functor) || isReserved(functor) ||
      isProtected("system"_atom) || isProtected(kBuiltinModule)) {
    permissionError(context, "modify", "static_procedure", context.indicator(functor));
  }
  context.stopSpeculation();
  context.requireRoom(commons_.storage, [] { return kSlotBytes; });
  const std::lock_guard lock(state_->mutex);
  Predicate& predicate = slot(module, functor);
  addDefinition(predicate);
  return predicate;
}

void Database::addInternalModule(Atom module, DialectId dialect, bool isBuiltIn) {
  const std::lock_guard lock(state_->mutex);
  traitsFor(module, dialect).isBuiltIn = isBuiltIn;
  addInternalModule(module);
}

void Database::addInternalModule(Atom module) {
  const std::lock_guard lock(state_->mutex);
  state_->internalModules.insert(module);
}

// No link can stand for a library's predicate before it is loaded, so none needs to change.
Predicate& Database::defineInternal(Atom module, Cell functor) {
  const std::lock_guard lock(state_->mutex);
  state_->internalModules.insert(module);
  Predicate& predicate = addSlot(module, functor);
  if (predicate.isDefined()) return predicate;
  predicate.internal = true;
  const std::optional<Traits> traits = findTraits(module);
  predicate.builtIn =
      module == "system"_atom || module == kBuiltinModule || (traits && traits->isBuiltIn);
  predicate.reserved = isMetaCall(functor) || isReserved(functor) ||
                       (predicate.builtIn && atoms().text(functor.name()).starts_with('$'));
  predicate.definition = &predicate;
  state_->modules[module].add(predicate);
  return predicate;
}

void Database::addBuiltin(const Builtin& row) {
  defineInternal(kBuiltinModule, Cell::functor(atoms().intern(row.name), row.arity)).builtin = &row;
}

void Database::addHostBuiltin(Context& context, Atom module, const Builtin& row) {
  const Cell functor = Cell::functor(atoms().intern(row.name), row.arity);
  if (Predicate* known = find(module, functor)) abolish(context, *known);
  define(context, module, functor).builtin = &row;
}

void Database::makeDynamic(Context& context, Predicate& predicate) {
  if (predicate.dynamic) return;
  beforeChange(context, predicate);
  predicate.dynamic = true;
  if (predicate.clauses.ruleCount() != 0) noteDynamicRule(context, predicate);
}

void Database::makeIncremental(Context& context, Predicate& predicate) {
  context.stopSpeculation();
  makeDynamic(context, predicate);
  if (predicate.inherited && !predicate.incremental) leaveBase();
  beforeChange(context, predicate);  // It may have settled.
  predicate.incremental = true;
}

void Database::declareMeta(Context& context, Predicate& predicate, std::vector<Cell> arguments) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  if (predicate.inherited) leaveBase();
  for (const Cell argument : arguments) {
    if (argument.isAtom()) atoms().pin(argument.asAtom());
  }
  predicate.metaArguments = std::move(arguments);
  listener_->onDefinitionChanged(predicate);
  noteResolutionChanged(predicate);
}

void Database::declareParallel(Context& context, Predicate& slot) {
  context.stopSpeculation();
  stopSettling(context);
  const std::lock_guard lock(state_->mutex);
  if (!slot.parallel) leaveBase();
  setParallel(slot);
  hasParallel_ = true;
  // The scheduler gets its workers ready while the rest of the program loads.
  context.requestPoll();
  if (Predicate* definition = slot.definition) markParallel(*definition);
}

void Database::declareParallelInternal(Predicate& definition) {
  setParallel(definition);
  hasParallel_ = true;
}

void Database::markParallel(Predicate& definition) {
  for (Predicate* helper : helpersOf(definition)) setParallel(*helper);
  setParallel(definition);
}

void Database::addHelper(const Predicate& served, Predicate& helper) {
  const std::lock_guard lock(state_->mutex);
  state_->helpers[&served].push_back(&helper);
  if (shared_.settings.sharing == Sharing::All) helper.shareable = true;
}

std::vector<Predicate*> Database::helpersOf(const Predicate& served) const {
  const std::lock_guard lock(state_->mutex);
  const BaseReader reader(*this);
  const auto& helpers = (base_ != nullptr ? base_ : this)->state_->helpers;
  const auto found = helpers.find(&served.identity());
  if (found == helpers.end()) return {};
  std::vector<Predicate*> all = found->second;
  for (Predicate*& helper : all) helper = &own(*helper);
  return all;
}

void Database::import(Context& context, Atom into, Atom from, Cell functor) {
  into = homeOf(into);
  if (into == from) return;
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  Predicate& importer = slot(into, functor);
  Predicate& imported = slot(from, functor);
  if (importer.imported == &imported) return;
  // It gives a library's predicate to a module that would find that one anyway.
  const bool changesNothing =
      agreesWithBase_ && imported.internal && resolve(into, functor) == &imported;
  if (importer.imported != nullptr) state_->importers[importer.imported].erase(&importer);
  state_->importers[&imported].insert(&importer);
  importer.imported = &imported;
  if (!changesNothing) noteResolutionChanged(importer);
}

void Database::abolish(Context& context, Predicate& predicate) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  if (predicate.inherited) leaveBase();
  for (Clause* clause : predicate.clauses.list()) erase(context, predicate, *clause);
  predicate.dynamic = predicate.discontiguous = predicate.multifile = false;
  predicate.incremental = false;
  predicate.untabled = predicate.tabled = nullptr;
  predicate.metaArguments.clear();
  predicate.lastResort = 0;
  predicate.builtin = nullptr;
  listener_->onResolutionChanged(predicate);
  if (!std::exchange(predicate.inherited, false) && predicate.isDefined()) {
    state_->modules[predicate.module].remove(predicate);
  }
  predicate.growth = {};
  predicate.definition = nullptr;
  noteResolutionChanged(predicate);
}

}  // namespace orrery
