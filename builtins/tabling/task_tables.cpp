#include "builtins/tabling/task_tables.hpp"

#include "engine/terms/errors.hpp"

namespace orrery::tabling {
namespace {

constexpr int kGrowthsPerCount = 256;

}  // namespace

TaskTables& TaskTables::make(Context& context) {
  TableSpace* space = TableSpace::of(context);
  if (space == nullptr) existenceError(context, "table", kNil);
  auto made = std::make_unique<TaskTables>(TableView(*space));
  made->isDue_ = context.isDue();
  return static_cast<TaskTables&>(*(context.ownTask().ledger.tables = std::move(made)));
}

// Reads.

void TaskTables::forgetReadsFrom(Level level) {
  while (!reads_.empty() && reads_.back().level >= level) reads_.pop_back();
}

std::size_t TaskTables::beginRead(Context& context, const Table& table) {
  const Level level = context.ownTask().choiceLevel();
  forgetReadsFrom(level);
  reads_.push_back({level, &table});
  return reads_.size() - 1;
}

/// A read that has finished may lie below choice points that were made since.
void TaskTables::forgetFinishedReads(Context& context) {
  TaskTables& tables = of(context);
  tables.forgetReadsFrom(context.ownTask().choiceLevel());
  const auto oldestDead = std::ranges::find_if(tables.reads_, [](const Read& read) {
    return read.table != nullptr && read.table->is(Table::Status::Dead);
  });
  if (oldestDead == tables.reads_.end()) return;
  const std::span reads(oldestDead, tables.reads_.end());
  const TableSpace::Names& names = tables.view.space().names;
  std::vector<bool> isOpen(reads.size());
  context.ownTask().forEachChoiceFrom(oldestDead->level, [&](Level level, const Predicate& owner) {
    if (owner.module != names.tableCalls && owner.module != names.sharedAnswers) return;
    isOpen[std::ranges::upper_bound(reads, level, {}, &Read::level) - reads.begin() - 1] = true;
  });
  for (std::size_t index = 0; index < reads.size(); ++index) {
    if (!isOpen[index]) reads[index].table = nullptr;
  }
}

void TaskTables::addThoseRead(std::unordered_set<const Table*>& tables) const {
  for (const Read& read : reads_) tables.insert(read.table);
}

// Memory.

void TaskTables::account() {
  charge_.set(evaluation.bytes());
  view.space().account();
}

void TaskTables::countBytes(Context& context) {
  growthsUntilCount_ = kGrowthsPerCount;
  // The scheduler sees to the memory of a task that runs ahead.
  if (!context.isDue()) return;
  account();
  if (charge_.budget().hasRoom(0)) return;
  context.requireTurn();
  view.space().reclaim(context);
  if (!charge_.budget().hasRoom(0)) raiseOutOfRoom(context);
}

/// Names the predicate whose tables take most, and the largest of those.
void TaskTables::raiseOutOfRoom(Context& context) {
  struct Tally {
    std::size_t bytes = 0;
    std::size_t tables = 0;
    const Table* largest = nullptr;
    std::size_t largestBytes = 0;
  };
  const auto answersOf = [&](const Table& table) {
    return evaluation.fills(table) ? &evaluation.answersOf(table) : nullptr;
  };
  std::vector<Tally> tallies;
  for (const Table* each : view.space().tables().all()) {
    const Table& table = *each;
    if (table.is(Table::Status::Dead)) continue;
    std::size_t bytes = table.bytesWithImages();
    if (const Answers* answers = answersOf(table)) {
      bytes += answers->bytes() + bytesOfImages(answers->cells());
    }
    tallies.resize(std::max<std::size_t>(tallies.size(), table.declaration->number + 1));
    Tally& tally = tallies[table.declaration->number];
    tally.bytes += bytes;
    ++tally.tables;
    if (bytes > tally.largestBytes) tally = {tally.bytes, tally.tables, &table, bytes};
  }
  if (tallies.empty()) throw std::bad_alloc();
  const Tally most = std::ranges::max(tallies, {}, &Tally::bytes);
  const Answers* answers = answersOf(*most.largest);
  const Cell culprit = context.compound(
      "largest_table", {most.largest->goal(context),
                        Cell::natural(answers != nullptr ? answers->count() : most.largest->count),
                        Cell::natural(most.tables)});
  throw PrologError{context.compound(
      "error"_atom, {context.compound("resource_error", {context.atom("memory")}), culprit})};
}

void TaskTables::endGenerator(const Context& context) {
  evaluation.end(context);
  if (isDue_ && evaluation.empty()) account();
}

// For the engine.

void TaskTables::abandonFrom(Level level) {
  if (evaluation.empty()) return;
  evaluation.abandonFrom(level);
  if (isDue_) account();
}

void TaskTables::noteCall(const Context& context, const Predicate& predicate,
                          std::span<const Cell> arguments) {
  if (!evaluation.empty()) evaluation.dependOn(Dependents::ofCall(context, predicate, arguments));
}

std::unique_ptr<HeldTables> TaskTables::forTaker(Level choice) const {
  auto taken = std::make_unique<TaskTables>(view.forTaker());
  taken->reads_.assign(reads_.begin(), std::ranges::lower_bound(reads_, choice, {}, &Read::level));
  return taken;
}

void TaskTables::prepend(HeldTables&& left) {
  auto& earlier = static_cast<TaskTables&>(left);
  // Only a task that has lost a race ends while it is filling a table.
  earlier.abandonFrom(0);
  view.prepend(std::move(earlier.view));
}

void TaskTables::publish() {
  view.publish();
  // The winner of a race may have read tables of tasks that were then dropped.
  for (Read& read : reads_) {
    if (read.table != nullptr && !read.table->isPublished) read.table = nullptr;
  }
  view.forgetGivers();
  isDue_ = true;
}

}  // namespace orrery::tabling
