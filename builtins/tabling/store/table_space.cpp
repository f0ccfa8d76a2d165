#include "builtins/tabling/store/table_space.hpp"

#include <unordered_set>

#include "builtins/database/declarations.hpp"
#include "builtins/tabling/task_tables.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::tabling {
namespace {

constexpr std::size_t kLeastDeadBytes = std::size_t{256} << 10;

TableSpace::Names namesIn(AtomTable& atoms) {
  const auto pinned = [&](std::string_view text) { return atoms.pin(atoms.intern(text)); };
  return {pinned("fill"),           pinned("resume"),  pinned("wait"),    pinned("list"),
          pinned("chunks"),         pinned("shared"),  pinned("general"), pinned("join"),
          pinned("$each_answer"),   pinned("lattice"), pinned("po"),      pinned("$table_calls"),
          pinned("$shared_answers")};
}

}  // namespace

TableSpace::TableSpace(SharedState& shared, const TableSpace* base)
    : names(base != nullptr ? base->names : namesIn(shared.atoms)),
      shared_(shared),
      base_(base),
      inheritedDeclarations_(base != nullptr ? base->declarations_.size() : 0),
      frozen_(base != nullptr ? &base->tables_ : nullptr),
      dependents_(base != nullptr ? &base->dependents_ : nullptr),
      reclaimAt_(shared.settings.alwaysCollect ? 0 : kLeastDeadBytes),
      charge_(shared.storage) {}

TableSpace& TableSpace::make(Context& context) {
  context.needs(Effect::Exclusive);
  SharedState& shared = context.shared();
  if (!shared.tables) shared.tables = std::make_unique<TableSpace>(shared);
  return *of(context);
}

const Declaration& TableSpace::declare(Context& context, Declaration declaration) {
  const Declaration* latest = latestDeclarationOf(*declaration.predicate);
  if (latest != nullptr && latest->modes == declaration.modes &&
      latest->dialect == declaration.dialect &&
      latest->isIncremental == declaration.isIncremental) {
    return *latest;
  }
  if (latest != nullptr) abolishAll(context);
  declaration.number = static_cast<std::uint32_t>(inheritedDeclarations_ + declarations_.size());
  latest = declarations_.emplace_back(std::make_unique<Declaration>(std::move(declaration))).get();
  latestDeclarations_[std::bit_cast<std::uint64_t>(&latest->predicate->identity())] = latest;
  return *latest;
}

const Declaration* TableSpace::latestDeclarationOf(const Predicate& predicate) const {
  const auto found = latestDeclarations_.find(std::bit_cast<std::uint64_t>(&predicate.identity()));
  if (found != latestDeclarations_.end()) return found->second;
  return base_ != nullptr ? base_->latestDeclarationOf(predicate) : nullptr;
}

const Declaration* TableSpace::declarationOf(const Predicate& predicate) const {
  return predicate.untabled != nullptr ? latestDeclarationOf(predicate) : nullptr;
}

// Adding tables.

Table& TableSpace::add(Table::Owner table, bool isAlone) {
  Table& added = tables_.put(std::move(table));
  if (isAlone) tables_.freeOutgrownSlots();
  noteNew(added);
  return added;
}

void TableSpace::noteNew(Table& table) {
  table.isPublished = true;
  if (table.images) table.images->chargeTo(budget());
  tableBytes_ += table.bytes();
  if (table.is(Table::Status::Filling) && table.declaration->isIncremental) ++incrementalFilling_;
}

void TableSpace::complete(Table& table, std::size_t growth) {
  tableBytes_ += growth;
  if (isDoomed(table)) {
    std::vector<Table*> stale{&table};
    return killAll(stale);
  }
  noteComplete(table);
  if (table.declaration->isIncremental) --incrementalFilling_;
  table.status.store(Table::Status::Complete, std::memory_order_release);
}

void TableSpace::noteComplete(Table& table) {
  dependents_.add(table);
  ++newTables_;
  newAnswers_ += table.count;
}

bool TableSpace::mayTake(const TableSet& ahead, std::size_t bytes) try {
  if (!budget().hasRoom(bytes) || tables_.clashesWith(ahead, false)) return false;
  tables_.reserve(ahead.all().size());
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

void TableSpace::take(TableSet& ahead) {
  tables_.absorb(ahead);
  for (Table* table : ahead.all()) {
    noteNew(*table);
    if (table->is(Table::Status::Complete)) noteComplete(*table);
    if (table->is(Table::Status::Dead)) deadBytes_ += table->bytesWithImages();
  }
  account();
}

void TableSpace::account() {
  charge_.set(tableBytes_ + tables_.bytes());
  Statistics& statistics = shared_.statistics;
  const auto add = [](Statistics::Counter& counter, std::uint64_t& amount) {
    counter.store(counter.load(std::memory_order_relaxed) + std::exchange(amount, 0),
                  std::memory_order_relaxed);
  };
  add(statistics.tables, newTables_);
  add(statistics.tableAnswers, newAnswers_);
}

// Removing them.

void TableSpace::abandon(Table& table) {
  if (!table.is(Table::Status::Filling)) return;
  if (table.declaration->isIncremental) --incrementalFilling_;
  doomed_.erase(std::bit_cast<std::uint64_t>(&table));
  table.status = Table::Status::Dead;
  deadBytes_ += table.bytesWithImages();
}

void TableSpace::killAll(std::vector<Table*>& stale) {
  while (!stale.empty()) {
    Table& table = *stale.back();
    stale.pop_back();
    if (isGone(table)) continue;
    if (table.isFrozen) {
      hide(table);
    } else if (table.is(Table::Status::Filling)) {
      abandon(table);
    } else {
      table.status = Table::Status::Dead;
      deadBytes_ += table.bytesWithImages();
    }
    if (table.declaration->isIncremental) dependents_.takeThoseOn(table.asDependency(), stale);
  }
}

void TableSpace::beforeChange(Context& context, const Predicate& predicate,
                              std::span<const Cell> clause) {
  if (incrementalFilling_ != 0) {
    const Cell name = qualifiedIndicator(context, {predicate.module, predicate.shown().functor});
    const Cell formal = context.compound(
        "permission_error", {context.atom("modify"), context.atom("incremental_procedure"), name});
    const Cell reason = context.atom("an incremental table is being filled");
    throw PrologError{context.compound(
        "error"_atom, {formal, context.compound("context"_atom, {context.variable(), reason})})};
  }
  context.writes(kIncrementalTables);
  std::vector<Table*> stale;
  dependents_.takeThoseOn(predicate, clause, stale);
  killAll(stale);
}

std::vector<Table*> TableSpace::candidatesFor(const Call& pattern) {
  const auto groundPart = [](Tuple tuple) {
    const bool isGround =
        !tuple.empty() &&
        (Image::isImage(tuple[0]) ? Image::of(tuple[0]).isGround() : tuple[0].isImmediate());
    return tuple.first(isGround ? 1 : 0);
  };
  const Tuple first = groundPart(pattern.tuple);
  if (first.empty()) return list();
  const std::span frozen = frozenTables();
  for (; indexed_ < frozen.size() + tables_.all().size(); ++indexed_) {
    Table* table =
        indexed_ < frozen.size() ? frozen[indexed_] : tables_.all()[indexed_ - frozen.size()];
    const Call call = table->call();
    byFirstArgument_[Call{call.declaration, groundPart(call.tuple)}.hash].push_back(table);
  }
  std::vector<Table*> candidates;
  for (const Tuple key : {first, Tuple()}) {
    const auto found = byFirstArgument_.find(Call{pattern.declaration, key}.hash);
    if (found == byFirstArgument_.end()) continue;
    std::erase_if(found.value(), [this](const Table* table) { return isGone(*table); });
    candidates.insert(candidates.end(), found->second.begin(), found->second.end());
  }
  return candidates;
}

void TableSpace::abolish(Context& context, std::span<Table* const> candidates,
                         const std::function<bool(const Table&)>& isChosen) {
  context.stopSpeculation();
  std::vector<Table*> complete;
  bool isAnyIncremental = false;
  for (Table* table : candidates) {
    if (isGone(*table) || !isChosen(*table)) continue;
    isAnyIncremental = isAnyIncremental || table->declaration->isIncremental;
    table->is(Table::Status::Complete) ? complete.push_back(table) : doom(*table);
  }
  // What the incremental tables that are being filled rest on is not in the index yet.
  if (isAnyIncremental && incrementalFilling_ != 0) {
    for (const Table* table : tables_.all()) {
      if (table->is(Table::Status::Filling) && table->declaration->isIncremental) doom(*table);
    }
  }
  killAll(complete);
  if (2 * deadBytes_ >= tableBytes_) reclaim(context);
}

void TableSpace::abolishAll(Context& context) {
  if (frozen_ != nullptr) {
    context.stopSpeculation();
    frozen_ = nullptr;
    indexed_ = 0;
    byFirstArgument_ = {};
  }
  if (!tables_.all().empty()) abolish(context, tables_.all(), [](const Table&) { return true; });
}

void TableSpace::reclaim(Context& context) {
  if (deadBytes_ == 0) return;
  context.stopSpeculation();
  TaskTables::forgetFinishedReads(context);
  std::unordered_set<const Table*> beingRead;
  for (const Ledger* ledger : context.dueLedgers()) {
    if (ledger->tables) static_cast<const TaskTables&>(*ledger->tables).addThoseRead(beingRead);
  }
  dependents_.forgetDead();
  if (std::exchange(indexed_, 0) != 0) byFirstArgument_ = {};
  tables_.freeDead([&](const Table& table) { return !beingRead.contains(&table); });
  tableBytes_ = deadBytes_ = 0;
  for (const Table* table : tables_.all()) {
    if (table->is(Table::Status::Dead)) deadBytes_ += table->bytes();
    tableBytes_ += table->bytes();
  }
  if (!shared_.settings.alwaysCollect) reclaimAt_ = deadBytes_ + tableBytes_ / 2 + kLeastDeadBytes;
  account();
}

void TableSpace::forEachRecord(const RecordVisitor& visit) const {
  tables_.forEachRecord(visit);
  dependents_.forEachRecord(visit);
}

}  // namespace orrery::tabling
