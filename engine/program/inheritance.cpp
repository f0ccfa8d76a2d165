// Freezing a Database for a snapshot, and starting from one that is frozen.
//
// A Database with a base starts empty. When a look-up misses, it copies that slot from the base,
// with a clause table that lies on the frozen one. So the rest of the engine meets only slots of
// its own, and changes them as it would any others.
#include "engine/program/database_state.hpp"

namespace orrery {

Database::BaseReader::BaseReader(const Database& heir) {
  if (heir.base_ == nullptr) return;
  noFork_.emplace();
  reader_.emplace(heir.base_->state_->heirs->lock);
}

Database::BaseChanger::BaseChanger(const Database& heir) : lock_(heir.base_->state_->heirs->lock) {}

// Inheriting.

Predicate& Database::own(const Predicate& slot) const {
  const std::lock_guard lock(state_->mutex);
  return *existing(slot.module, slot.functor);
}

/// `known` is its own slot, if it has one, which stands for nothing. The base may have loaded the
/// library that defines it since.
Predicate* Database::inheritSlot(Atom module, Cell functor, Predicate* known) const {
  const BaseReader reader(*this);
  Predicate* original = base_->state_->existing(module, functor);
  if (original == nullptr || (known != nullptr && !original->internal)) return known;
  Predicate& slot =
      known != nullptr ? *known : makeSlot(module, original->home, functor, original->watch);
  slot.original = original;
  slot.watch = original->watch;
  slot.inherited = original->isDefined();
  slot.rank = original->rank;
  slot.clauses.inherit(original->clauses);
  copyDeclarations(slot, *original);
  return &slot;
}

/// The slots that it refers to are inherited with it.
void Database::copyDeclarations(Predicate& slot, const Predicate& source) const {
  slot.dialect = source.dialect;
  slot.dynamic = source.dynamic;
  slot.incremental = source.incremental;
  slot.discontiguous = source.discontiguous;
  slot.multifile = source.multifile;
  slot.internal = source.internal;
  slot.builtIn = source.builtIn;
  slot.reserved = source.reserved;
  slot.parallel = source.parallel.load();
  slot.shareable = source.shareable.load();
  slot.keptArgument = source.keptArgument;
  slot.lastResort = source.lastResort;
  slot.metaArguments = source.metaArguments;
  slot.builtin = source.builtin;
  if (source.isDefined()) slot.definition = &slot;

  const auto ownOrNull = [this](const Predicate* other) {
    return other != nullptr ? &own(*other) : nullptr;
  };
  slot.untabled = ownOrNull(source.untabled);
  slot.tabled = ownOrNull(source.tabled);
  slot.imported = ownOrNull(source.imported);
  if (slot.imported != nullptr) state_->importers[slot.imported].insert(&slot);
}

void Database::inheritAll() {
  const BaseReader reader(*this);
  for (const Predicate& original : base_->state_->predicates) own(original);
}

/// Those that it has not abolished.
std::vector<Predicate*> Database::inheritedDefinitions(Atom module) const {
  std::vector<Predicate*> present;
  if (base_ == nullptr) return present;
  const BaseReader reader(*this);
  const auto found = base_->state_->modules.find(module);
  if (found == base_->state_->modules.end()) return present;
  for (const Predicate* original : found->second.definitions) {
    if (Predicate& slot = own(*original); slot.inherited) present.push_back(&slot);
  }
  return present;
}

/// What the libraries have for a functor in a dialect, as a frozen predicate; or null.
Predicate* Database::loadedByBase(DialectId dialect, Cell functor) {
  auto& loaded = base_->state_->heirs->loaded;
  const std::pair key(dialect, functor.bits);
  if (const BaseReader reader(*this); loaded.contains(key)) return loaded.at(key);
  const BaseChanger changer(*this);
  Predicate* found =
      dialect == DialectId::Iso ? base_->autoload(functor) : base_->autoloadFor(dialect, functor);
  // The name may be an atom of this engine's alone, whose index will later be another's.
  const std::string_view name = atoms().text(functor.name());
  if (found != nullptr) base_->atoms().intern(name);
  if (base_->atoms().has(name)) loaded.try_emplace(key, found);
  return found;
}

// Leaving the base.

/// Whether the code of the base may have a call that leads through this slot to a definition. Any
/// other call comes back to the engine that makes it; see Machine::prepare.
bool Database::baseDefines(const Predicate& slot) {
  const auto isDefinedFor = [&](Atom module) {
    const BaseReader reader(*this);
    return base_->lookUp(module, slot.functor) != nullptr;
  };
  return std::ranges::any_of(std::array{slot.home, "user"_atom, "system"_atom, "$builtin"_atom},
                             isDefinedFor) ||
         loadedByBase(DialectId::Iso, slot.functor) != nullptr ||
         loadedByBase(DialectId::Swi, slot.functor) != nullptr;
}

void Database::leaveBase() {
  if (!agreesWithBase_) return;
  const std::lock_guard lock(state_->mutex);
  listener_->onLeavingBase();
  agreesWithBase_ = false;
}

// Freezing.

void Database::freezeFrom(Database& source) {
  commons_.isFrozen = true;
  state_->heirs = std::make_unique<State::Heirs>();
  commons_.mutables = source.mutables();
  hasParallel_ = source.hasParallel();
  hasDynamicRules_ = source.hasDynamicRules_;
  mayCheckOccurs_ = source.mayCheckOccurs_;
  dynamicMaySettle_ = source.dynamicMaySettle_;
  if (source.base_ != nullptr) source.inheritAll();

  const std::deque<Predicate>& slots = source.state_->predicates;
  for (const Predicate& slot : slots) makeSlot(slot.module, slot.home, slot.functor, slot.watch);
  for (const Predicate& slot : slots) {
    Predicate& copy = own(slot);
    copyDeclarations(copy, slot);
    copy.clauses.freezeFrom(slot.clauses);
    if (std::vector helpers = source.helpersOf(slot); !helpers.empty()) {
      for (Predicate*& helper : helpers) helper = &own(*helper);
      state_->helpers.emplace(&copy, std::move(helpers));
    }
  }

  for (const Database* layer = &source; layer != nullptr; layer = layer->base_) {
    const State& theirs = *layer->state_;
    state_->traits.insert(theirs.traits.begin(), theirs.traits.end());
    state_->internalModules.insert(theirs.internalModules.begin(), theirs.internalModules.end());
    state_->moduleOrder.insert(state_->moduleOrder.begin(), theirs.moduleOrder.begin(),
                               theirs.moduleOrder.end());
    for (const auto& [name, module] : theirs.modules) {
      const auto [copy, isNew] = state_->modules.try_emplace(name);
      if (!isNew) continue;
      for (const Predicate* defined : source.definitions(name)) copy.value().add(own(*defined));
    }
  }
}

/// A link would do so at its first call, when other engines might be counting their steps.
void Database::applyParallelDeclarations() {
  // NOLINTNEXTLINE(modernize-loop-convert): loading a library adds slots meanwhile
  for (std::size_t index = 0; index < state_->predicates.size(); ++index) {
    const Predicate& slot = state_->predicates[index];
    if (!slot.parallel) continue;
    if (Predicate* definition = resolve(slot.module, slot.functor)) markParallel(*definition);
  }
}

}  // namespace orrery
