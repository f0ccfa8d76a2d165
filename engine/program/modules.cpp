// What a module may have of its own, besides predicates: a dialect, views, and the flag unknown.
#include <string>

#include "engine/program/database_state.hpp"

namespace orrery {

DialectId Database::dialectOf(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const auto found = state_->traits.find(module);
  if (found != state_->traits.end()) return found->second.dialect;
  return isInternal(module) || module == "system"_atom ? DialectId::Iso : shared_.settings.dialect;
}

Atom Database::homeOf(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const auto found = state_->traits.find(module);
  return found == state_->traits.end() ? module : found->second.home;
}

Atom Database::viewOf(Atom module, DialectId dialect) {
  const std::lock_guard lock(state_->mutex);
  module = homeOf(module);
  if (dialectOf(module) == dialect) return module;
  const std::string name =
      std::string(traitsOf(dialect).name).append(":").append(atoms().text(module));
  const Atom view = atoms().pin(atoms().intern(name));
  state_->traits.try_emplace(view, State::Traits{dialect, atoms().pin(module)});
  state_->traitsFor(module, dialectOf(module)).hasViews = true;
  return view;
}

void Database::setDialect(Context& context, Atom module, DialectId dialect) {
  if (dialectOf(module) == dialect) return;
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  state_->traitsFor(atoms().pin(module), dialect).dialect = dialect;
  for (Predicate& slot : state_->predicates) {
    if (slot.module != module) continue;
    slot.dialect = dialect;
    listener_->onResolutionChanged(slot);
  }
  // The clauses that it has must now call through a view.
  if (!definitions(module).empty()) listener_->onControlChanged();
}

OnUnknown Database::onUnknownIn(Atom module) const {
  const std::lock_guard lock(state_->mutex);
  const auto found = state_->traits.find(homeOf(module));
  const OnUnknown usual = shared_.settings.onUnknown;
  return found == state_->traits.end() ? usual : found->second.onUnknown.value_or(usual);
}

void Database::setOnUnknown(Context& context, Atom module, OnUnknown action) {
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  if (module == "user"_atom) {
    shared_.settings.onUnknown = action;
  } else {
    state_->traitsFor(atoms().pin(module), dialectOf(module)).onUnknown = action;
  }
}

}  // namespace orrery
