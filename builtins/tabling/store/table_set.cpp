#include "builtins/tabling/store/table_set.hpp"

#include <unordered_set>

namespace orrery::tabling {
namespace {

/// At most three in four are in use.
std::size_t slotsFor(std::size_t tables) { return std::bit_ceil(tables + tables / 3 + 8); }

}  // namespace

TableSet::~TableSet() {
  if (ownsTables_) std::ranges::for_each(tables_, Table::Deleter());
}

TableSet::Slots::Slots(std::size_t count) : shift(std::countl_zero(count - 1)) {
  preferHugePages(all.extend(count), count * sizeof(Slot));
  std::uninitialized_default_construct(all.begin(), all.end());
}

/// For a table that it does not have yet.
void TableSet::Slots::add(std::uint64_t hash, Table* table) {
  std::size_t index = hash >> shift;
  while (all[index].table.load(std::memory_order_relaxed) != nullptr) index = next(index);
  all[index].hash = hash;
  all[index].table.store(table, std::memory_order_release);
}

void TableSet::adopt(std::unique_ptr<Slots> slots) {
  arrays_.push_back(std::move(slots));
  slotBytes_ += arrays_.back()->all.bytes();
  slots_.store(arrays_.back().get(), std::memory_order_release);
}

void TableSet::reserve(std::size_t more) {
  tables_.reserveMore(more);
  const std::size_t wanted = slotsFor(tables_.size() + more);
  if (!arrays_.empty() && wanted <= arrays_.back()->all.size()) return;
  auto larger = std::make_unique<Slots>(wanted);
  if (!arrays_.empty()) {
    for (const Slot& slot : arrays_.back()->all) {
      if (Table* table = slot.table.load(std::memory_order_relaxed)) larger->add(slot.hash, table);
    }
  }
  adopt(std::move(larger));
}

bool TableSet::enter(Table& table) {
  Slots& slots = *arrays_.back();
  const auto [index, known] = slots.search(table.call());
  if (known != nullptr && !known->is(Table::Status::Dead)) return false;
  if (known == nullptr) slots.all[index].hash = table.hash;
  slots.all[index].table.store(&table, std::memory_order_release);
  return true;
}

Table& TableSet::put(Table::Owner table) {
  reserve(1);
  enter(*table);
  tables_.push(table.release());
  return *tables_.back();
}

bool TableSet::clashesWith(const TableSet& other, bool countsDead) const {
  return std::ranges::any_of(other.tables_, [&](const Table* theirs) {
    const Table* mine = find(theirs->call());
    if (mine == nullptr || (!countsDead && mine->is(Table::Status::Dead))) return false;
    return !mine->isPure || !theirs->isPure;
  });
}

void TableSet::absorb(TableSet& other) {
  reserve(other.tables_.size());
  other.ownsTables_ = false;
  for (Table* theirs : other.tables_) {
    if (!enter(*theirs)) theirs->status = Table::Status::Dead;
  }
  tables_.append(other.tables_);
}

void TableSet::freeOutgrownSlots() {
  if (arrays_.size() <= 1) return;
  arrays_.erase(arrays_.begin(), arrays_.end() - 1);
  slotBytes_ = arrays_.back()->all.bytes();
}

void TableSet::freeDead(const std::function<bool(const Table&)>& mayFree) {
  const auto isDead = [](const Table* table) { return table->is(Table::Status::Dead); };
  auto slots =
      std::make_unique<Slots>(slotsFor(tables_.size() - std::ranges::count_if(tables_, isDead)));
  arrays_.reserve(arrays_.size() + 1);
  std::size_t kept = 0;
  for (Table* table : tables_) {
    if (!isDead(table)) slots->add(table->hash, table);
    if (isDead(table) && mayFree(*table)) {
      Table::Deleter()(table);
    } else {
      tables_[kept++] = table;
    }
  }
  tables_.truncate(kept);
  if (kept == 0) tables_.clear();
  adopt(std::move(slots));
  freeOutgrownSlots();
}

void TableSet::forEachRecord(const RecordVisitor& visit) const {
  std::unordered_set<const ImagePool*> pools;
  for (const Table* table : tables_) {
    table->forEachRecord(visit);
    const ImagePool* pool = table->images.get();
    if (pool != nullptr && pools.insert(pool).second) pool->forEachRecord(visit);
  }
}

}  // namespace orrery::tabling
