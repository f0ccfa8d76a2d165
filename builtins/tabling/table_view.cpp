#include "builtins/tabling/table_view.hpp"

namespace orrery::tabling {
namespace {

/// The sets of more distant givers are only kept alive.
constexpr std::size_t kMostGiversSearched = 8;

}  // namespace

Table* TableView::findAhead(const Call& call) const {
  const auto completeIn = [&call](const TableSet& tables) {
    Table* table = tables.find(call);
    return table != nullptr && table->is(Table::Status::Complete) ? table : nullptr;
  };
  if (Table* own = own_ ? own_->tables.find(call) : nullptr) {
    if (!own->is(Table::Status::Dead)) return own;
  }
  if (Table* published = completeIn(space_.tables())) return published;
  if (Table* inherited = space_.findInherited(call)) return inherited;
  // After a race a giver's table may never be published, and then nothing would keep it fresh.
  if (call.declaration.isIncremental) return nullptr;
  const std::span nearest = std::span(givers_).last(std::min(givers_.size(), kMostGiversSearched));
  for (auto giver = nearest.rbegin(); giver != nearest.rend(); ++giver) {
    if (Table* given = completeIn((*giver)->tables)) return given;
  }
  return nullptr;
}

Table& TableView::add(Context& context, Table::Owner table) {
  if (context.isDue()) return space_.add(std::move(table), context.isAlone());
  context.startHolding();
  if (!own_) own_ = std::make_shared<Ahead>();
  own_->bytes += table->bytes();
  return own_->tables.put(std::move(table));
}

void TableView::complete(Table& table, std::size_t growth) {
  if (table.isPublished) return space_.complete(table, growth);
  own_->bytes += growth;
  // One that has clashed may be dead by now.
  if (table.is(Table::Status::Filling))
    table.status.store(Table::Status::Complete, std::memory_order_release);
}

void TableView::abandon(Table& table) {
  if (table.isPublished) return space_.abandon(table);
  table.status = Table::Status::Dead;
}

TableView TableView::forTaker() const {
  TableView view(space_);
  for (const auto& giver : givers_) {
    if (!giver->isPublished()) view.givers_.push_back(giver);
  }
  if (own_) view.givers_.push_back(own_);
  return view;
}

/// The larger set absorbs the smaller. All tasks that read either are to the right of this one.
void TableView::prepend(TableView&& left) {
  hasClashed_ = hasClashed_ || left.hasClashed_;
  std::shared_ptr<Ahead> smaller = std::move(left.own_);
  if (!own_ || (smaller && smaller->tables.all().size() > own_->tables.all().size()))
    own_.swap(smaller);
  if (!smaller) return;
  hasClashed_ = hasClashed_ || own_->tables.clashesWith(smaller->tables, true);
  own_->tables.absorb(smaller->tables);
  own_->bytes += smaller->bytes;
  smaller->keptSuccessor = own_;
  smaller->successor.store(own_.get(), std::memory_order_release);
}

bool TableView::mayPublish(std::size_t moreBytes) {
  return !hasClashed_ && (!own_ || space_.mayTake(own_->tables, bytes() + moreBytes));
}

void TableView::publish() {
  hasClashed_ = false;
  if (!own_) return;
  space_.take(own_->tables);
  std::exchange(own_, nullptr)->published = true;
}

}  // namespace orrery::tabling
