#include "builtins/tabling/table_set.hpp"

#include <unordered_set>

namespace orrery::tabling {
namespace {

/// At most three in four are in use.
std::size_t slotsFor(std::size_t tables) { return std::bit_ceil(tables + tables / 3 + 8); }

}  // namespace

TableSet::~TableSet() {
  if (ownsTables_) forEachWithSpares([](Table& table) { Table::Deleter()(&table); });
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
  slotBytes_ += std::span(arrays_.back()->all).size_bytes();
  slots_.store(arrays_.back().get(), std::memory_order_release);
}

void TableSet::reserve(std::size_t more) {
  const std::size_t wanted = slotsFor(size_ + more);
  if (!arrays_.empty() && wanted <= arrays_.back()->all.size()) return;
  auto larger = std::make_unique<Slots>(wanted);
  if (!arrays_.empty()) {
    for (const Slot& slot : arrays_.back()->all) {
      if (Table* table = slot.table.load(std::memory_order_relaxed)) larger->add(slot.hash, table);
    }
  }
  adopt(std::move(larger));
}

void TableSet::addSpare(Table* table) {
  spares_.push_back(table);
  table->status = Table::Status::Dead;
}

Table& TableSet::put(Table::Owner table) {
  reserve(1);
  Slots& slots = *arrays_.back();
  const auto [index, replaced] = slots.search(table->call());
  if (replaced != nullptr) {
    addSpare(replaced);
  } else {
    slots.all[index].hash = table->hash;
    ++size_;
  }
  slots.all[index].table.store(table.get(), std::memory_order_release);
  return *table.release();
}

bool TableSet::clashesWith(const TableSet& other, bool countsDead) const {
  bool clashes = false;
  other.forEach([&](const Table& theirs) {
    const Table* mine = find(theirs.call());
    if (mine == nullptr || (!countsDead && mine->is(Table::Status::Dead))) return;
    clashes = clashes || !mine->isPure || !theirs.isPure;
  });
  return clashes;
}

void TableSet::absorb(TableSet& other) {
  reserve(other.size_);
  other.ownsTables_ = false;
  other.forEach([&](Table& theirs) {
    const Table* mine = find(theirs.call());
    if (mine != nullptr && !mine->is(Table::Status::Dead)) return addSpare(&theirs);
    put(Table::Owner(&theirs));
  });
  spares_.insert(spares_.end(), other.spares_.begin(), other.spares_.end());
}

void TableSet::freeOutgrownSlots() {
  if (arrays_.size() <= 1) return;
  arrays_.erase(arrays_.begin(), arrays_.end() - 1);
  slotBytes_ = std::span(arrays_.back()->all).size_bytes();
}

void TableSet::freeDead(const std::function<bool(const Table&)>& mayFree) {
  const auto goes = [&](const Table& table) {
    return table.is(Table::Status::Dead) && mayFree(table);
  };
  std::size_t staying = 0;
  forEach([&](const Table& table) { staying += goes(table) ? 0 : 1; });
  auto slots = std::make_unique<Slots>(slotsFor(staying));
  arrays_.reserve(arrays_.size() + 1);
  forEach([&](Table& table) {
    goes(table) ? Table::Deleter()(&table) : slots->add(table.hash, &table);
  });
  std::erase_if(spares_, [&](Table* table) {
    if (!goes(*table)) return false;
    Table::Deleter()(table);
    return true;
  });
  size_ = staying;
  adopt(std::move(slots));
  freeOutgrownSlots();
  spares_.shrink_to_fit();
}

void TableSet::forEachRecord(const RecordVisitor& visit) const {
  std::unordered_set<const ImagePool*> pools;
  forEachWithSpares([&](const Table& table) {
    table.forEachRecord(visit);
    if (table.images && pools.insert(table.images.get()).second) table.images->forEachRecord(visit);
  });
}

}  // namespace orrery::tabling
