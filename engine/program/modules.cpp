// What a module may have of its own, besides predicates: a dialect, views, and the flag unknown.
#include <string>

#include "engine/program/database_state.hpp"

namespace orrery {

std::optional<Database::Traits> Database::findTraits(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const BaseReader reader(*this);
  for (const Database* layer = this; layer != nullptr; layer = layer->base_) {
    const auto found = layer->state_->traits.find(module);
    if (found != layer->state_->traits.end()) return found->second;
  }
  return {};
}

/// To be changed. The dialect is for a module that has none yet.
Database::Traits& Database::traitsFor(Atom module, DialectId dialect) {
  const Traits traits = findTraits(module).value_or(Traits{dialect, module});
  return state_->traits.try_emplace(module, traits).first.value();
}

DialectId Database::dialectOf(Atom module) const {
  if (const std::optional<Traits> traits = findTraits(module)) return traits->dialect;
  return isInternal(module) || module == "system"_atom ? DialectId::Iso : shared_.settings.dialect;
}

Atom Database::homeOf(Atom module) const {
  if (module == "user"_atom) return module;
  const std::optional<Traits> traits = findTraits(module);
  return traits ? traits->home : module;
}

Atom Database::viewOf(Atom module, DialectId dialect) {
  const std::lock_guard lock(state_->mutex);
  module = homeOf(module);
  if (dialectOf(module) == dialect) return module;
  const std::string name =
      std::string(traitsOf(dialect).name).append(":").append(atoms().text(module));
  const Atom view = atoms().pin(atoms().intern(name));
  state_->traits.try_emplace(view, Traits{dialect, atoms().pin(module)});
  traitsFor(module, dialectOf(module)).hasViews = true;
  return view;
}

void Database::setDialect(Context& context, Atom module, DialectId dialect) {
  if (dialectOf(module) == dialect) return;
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  leaveBase();
  const bool hasDefinitions = !definitions(module).empty();
  if (base_ != nullptr) inheritAll();
  traitsFor(atoms().pin(module), dialect).dialect = dialect;
  for (Predicate& slot : state_->predicates) {
    if (slot.module != module) continue;
    slot.dialect = dialect;
    listener_->onResolutionChanged(slot);
  }
  // The clauses that it has must now call through a view.
  if (hasDefinitions) listener_->onControlChanged();
}

void Database::adoptModule(Atom module, Atom home, DialectId dialect, bool isListed) {
  const std::lock_guard lock(state_->mutex);
  Traits& traits = traitsFor(atoms().pin(module), dialect);
  traits.dialect = dialect;
  traits.home = atoms().pin(home);
  if (isListed) state_->modules.try_emplace(module);
}

OnUnknown Database::onUnknownIn(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const std::optional<Traits> traits = findTraits(homeOf(module));
  const OnUnknown usual = shared_.settings.onUnknown;
  return traits ? traits->onUnknown.value_or(usual) : usual;
}

void Database::setOnUnknown(Context& context, Atom module, OnUnknown action) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  if (module == "user"_atom) {
    shared_.settings.onUnknown = action;
  } else {
    traitsFor(atoms().pin(module), dialectOf(module)).onUnknown = action;
  }
}

}  // namespace orrery
