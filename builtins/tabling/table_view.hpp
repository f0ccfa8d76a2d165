// The tables as one task sees them.
//
// A due task works in the TableSpace. A task that runs ahead reads the complete tables there, but
// fills tables in a set of its own, which the tasks that it gives work to can read as well. That
// set passes along the row with the ledger, and is published by whichever task has it on becoming
// due.
//
// By then a task to the left may have filled a table for the same call. If both are pure, they are
// the same and one is let die. If not, a sequential run would have done something else: the task is
// dropped, and the one to its left does the work again.
#pragma once

#include "builtins/tabling/store/table_space.hpp"

namespace orrery::tabling {

class TableView {
 public:
  explicit TableView(TableSpace& space) : space_(space) {}

  TableSpace& space() const { return space_; }

  /// A table that is complete, or that this task or an outer query is filling; or null.
  Table* find(const Context& context, const Call& call) const {
    if (!context.isDue()) return findAhead(call);
    Table* table = space_.tables().find(call);
    return table == nullptr || table->is(Table::Status::Dead) ? space_.findInherited(call) : table;
  }
  /// Whether this task, while it ran ahead, has given up a table for the call.
  bool hasAbandoned(const Call& call) const { return own_ && own_->tables.find(call) != nullptr; }

  /// A table that is about to be filled. May wait for the turn.
  Table& add(Context& context, Table::Owner table);
  /// See TableSpace.
  void complete(Table& table, std::size_t growth);
  void abandon(Table& table);
  /// Memory that its own tables hold on to.
  void addBytes(std::size_t bytes) {
    if (own_) own_->bytes += bytes;
  }

  // See HeldTables.
  TableView forTaker() const;
  void prepend(TableView&& left);
  bool mayPublish(std::size_t moreBytes);
  void publish();
  std::size_t bytes() const { return own_ ? own_->bytes + own_->tables.bytes() : 0; }

  /// Lets go of the sets of other tasks.
  void forgetGivers() { givers_.clear(); }

 private:
  /// Tables that were filled ahead of their turn.
  struct Ahead {
    bool isPublished() const {
      const Ahead* owner = successor.load(std::memory_order_acquire);
      return owner != nullptr ? owner->isPublished() : published.load();
    }

    TableSet tables;
    std::size_t bytes = 0;
    std::atomic<bool> published{false};
    /// The set that has absorbed this one, and so owns its tables.
    std::atomic<const Ahead*> successor{nullptr};
    std::shared_ptr<const Ahead> keptSuccessor;
  };

  Table* findAhead(const Call& call) const;

  TableSpace& space_;
  std::shared_ptr<Ahead> own_;
  /// Of the tasks that it descends from, the nearest last.
  std::vector<std::shared_ptr<const Ahead>> givers_;
  /// Its own tables disagree with those of a task that has ended into it.
  bool hasClashed_ = false;
};

}  // namespace orrery::tabling
