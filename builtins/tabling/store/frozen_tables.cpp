// The tables of a snapshot, and how an engine that starts from it does without some of them.
#include "builtins/tabling/store/table_space.hpp"
#include "engine/program/database.hpp"

namespace orrery::tabling {

std::unique_ptr<AnswerTables> TableSpace::freeze(SharedState& snapshot, Database& frozen) const {
  auto space = std::make_unique<TableSpace>(snapshot);
  for (std::size_t number = 0; const Declaration* declaration = declarationAt(number); ++number) {
    Declaration& copy =
        *space->declarations_.emplace_back(std::make_unique<Declaration>(*declaration));
    copy.predicate = &frozen.own(*declaration->predicate);
    space->latestDeclarations_[std::bit_cast<std::uint64_t>(copy.predicate)] = &copy;
  }

  const auto images = std::make_shared<ImagePool>();
  for (const Table* table : list()) {
    if (!table->is(Table::Status::Complete)) continue;
    Table::Owner copy =
        table->frozenCopy(*space->declarationAt(table->declaration->number), images);
    copy->place = static_cast<std::uint32_t>(space->tables_.all().size());
    space->tables_.put(std::move(copy));
  }
  images->close();
  space->tables_.freeOutgrownSlots();

  dependents_.forEach([&](Dependency dependency, const Table& table) {
    if (isGone(table)) return;
    if (dependency.predicate != nullptr) dependency.predicate = &frozen.own(*dependency.predicate);
    const Call call{*space->declarationAt(table.declaration->number), table.call().tuple,
                    table.hash};
    space->dependents_.add(dependency, *space->tables_.find(call));
  });
  return space;
}

std::unique_ptr<AnswerTables> TableSpace::extend(SharedState& engine) const {
  return std::make_unique<TableSpace>(engine, this);
}

std::span<Table* const> TableSpace::frozenTables() const {
  return frozen_ != nullptr ? frozen_->all() : std::span<Table* const>();
}

bool TableSpace::isGone(const Table& table) const {
  if (!table.isFrozen) return table.is(Table::Status::Dead);
  const std::atomic<bool>* hidden = hidden_.load(std::memory_order_acquire);
  return frozen_ == nullptr || (hidden != nullptr && hidden[table.place]);
}

void TableSpace::hide(const Table& table) {
  if (!hiddenFlags_) {
    hiddenFlags_ = std::make_unique<std::atomic<bool>[]>(frozenTables().size());
    hidden_.store(hiddenFlags_.get(), std::memory_order_release);
  }
  hiddenFlags_[table.place] = true;
}

std::vector<Table*> TableSpace::list() const {
  std::vector<Table*> tables;
  for (const std::span some : {frozenTables(), tables_.all()}) {
    std::ranges::remove_copy_if(some, std::back_inserter(tables),
                                [this](const Table* table) { return isGone(*table); });
  }
  return tables;
}

}  // namespace orrery::tabling
