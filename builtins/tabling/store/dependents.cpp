#include "builtins/tabling/store/dependents.hpp"

#include "engine/program/term_keys.hpp"

namespace orrery::tabling {

Dependency Dependents::ofCall(const Store& store, const Predicate& predicate,
                              std::span<const Cell> arguments) {
  const TermCells terms(&store.at(0));
  for (std::uint32_t index = 0; index < arguments.size(); ++index) {
    if (const Cell key = terms.key(arguments[index]))
      return {&predicate.identity(), index + 1, key.bits};
  }
  return {&predicate.identity(), 0, 0};
}

void Dependents::add(Table& table) {
  if (!table.dependencies) return;
  for (const Dependency& dependency : *table.dependencies) add(dependency, table);
  table.dependencies.reset();
}

void Dependents::takeInherited(const Dependency& changed, bool anyKey, std::vector<Table*>& stale) {
  if (base_ == nullptr) return;
  const auto place = base_->byArgument_.find(placeOf(changed));
  if (place == base_->byArgument_.end()) return;
  const auto isNew = [this](const auto& part) {
    return taken_.try_emplace(std::bit_cast<std::uint64_t>(&part)).second;
  };
  const auto take = [&](const std::vector<Table*>& tables) {
    if (isNew(tables)) stale.insert(stale.end(), tables.begin(), tables.end());
  };
  const ByKey& byKey = place->second;
  if (!anyKey) {
    if (const auto tables = byKey.find(changed.key); tables != byKey.end()) take(tables->second);
  } else if (isNew(byKey)) {
    for (const auto& [key, tables] : byKey) take(tables);
  }
}

void Dependents::takeThoseOn(const Dependency& changed, std::vector<Table*>& stale) {
  takeInherited(changed, false, stale);
  const auto place = byArgument_.find(placeOf(changed));
  if (place == byArgument_.end()) return;
  const auto tables = place.value().find(changed.key);
  if (tables == place.value().end()) return;
  stale.insert(stale.end(), tables->second.begin(), tables->second.end());
  place.value().erase(changed.key);
}

void Dependents::takeThoseOn(const Predicate& predicate, std::span<const Cell> clause,
                             std::vector<Table*>& stale) {
  const TermCells terms(clause.data());
  takeThoseOn({&predicate.identity(), 0, 0}, stale);
  for (std::uint32_t index = 0; index < predicate.arity(); ++index) {
    const Dependency changed{&predicate.identity(), index + 1,
                             terms.key(terms.deref(clause[index])).bits};
    if (changed.key != 0) {
      takeThoseOn(changed, stale);
      continue;
    }
    takeInherited(changed, true, stale);
    if (const auto place = byArgument_.find(placeOf(changed)); place != byArgument_.end()) {
      for (const auto& [key, tables] : place->second) {
        stale.insert(stale.end(), tables.begin(), tables.end());
      }
      byArgument_.erase(place);
    }
  }
}

void Dependents::forgetDead() {
  for (auto place = byArgument_.begin(); place != byArgument_.end(); ++place) {
    ByKey kept;
    kept.reserve(place->second.size());
    for (auto entry = place.value().begin(); entry != place.value().end(); ++entry) {
      std::vector<Table*>& tables = entry.value();
      std::erase_if(tables, [](const Table* table) { return table->is(Table::Status::Dead); });
      if (!tables.empty()) kept.emplace(entry->first, std::move(tables));
    }
    place.value() = std::move(kept);
  }
}

void Dependents::forEach(const std::function<void(const Dependency&, const Table&)>& visit) const {
  if (base_ != nullptr) base_->forEach(visit);
  for (const auto& [place, byKey] : byArgument_) {
    for (const auto& [key, tables] : byKey) {
      const Dependency dependency{std::bit_cast<const Predicate*>(place.first),
                                  static_cast<std::uint32_t>(place.second), key};
      for (const Table* table : tables) visit(dependency, *table);
    }
  }
}

void Dependents::forEachRecord(const RecordVisitor& visit) const {
  for (const auto& [place, byKey] : byArgument_) {
    for (const auto& [key, tables] : byKey) visit(std::array{Cell{key}});
  }
}

}  // namespace orrery::tabling
