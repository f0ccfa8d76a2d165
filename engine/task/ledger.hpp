// What a task has produced that backtracking does not undo: the solutions in its bags, the text
// that it holds back, its streams and its tables. When a task ends, its ledger goes in front of the
// next task's, and so all come out in sequential order.
#pragma once

#include <string>
#include <vector>

#include "engine/process/cache_line.hpp"
#include "engine/task/answer_tables.hpp"
#include "engine/task/stream_changes.hpp"
#include "engine/terms/record.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

/// The results of one findall/3, or one running total.
class alignas(kCacheLine) Bag {
 public:
  /// The last two hold terms Value-Witness, less most of those that cannot be the best.
  enum class Kind : std::uint8_t { List, Count, Sum, Max, Min, Greatest, Least };

  /// A list in the form of a record.
  struct Chunk {
    std::vector<Cell> cells;
    std::size_t lastTail = 0;
  };

  Bag(Kind bagKind, Level openedAt) : kind(bagKind), level(openedAt) {}

  void append(Store& store, Cell term);
  /// In place of the last term that this task has appended, which must be its only one.
  void replaceLatest(Store& store, Cell term) {
    latest_.cells.clear();
    append(store, term);
  }
  bool holdsTerms() const { return kind == Kind::List || kind >= Kind::Greatest; }
  /// Empties the bag into a list.
  Cell take(Store& store);
  /// The only term in the bag, if it is a small integer; or null.
  Cell* soleInteger();
  void prepend(Bag&& left);
  /// Keeps the kind and the level.
  void clear();
  /// Takes a buffer so large that a running total is unlikely to share a cache line with another.
  void spreadOut();
  /// Lets one findall/3 after another use the same memory. `other` is empty, before and after.
  void exchangeBuffer(std::vector<Cell>& other);
  std::size_t capacity() const { return latest_.cells.capacity(); }

  std::size_t bytes() const { return earlierBytes_ + latest_.cells.size() * sizeof(Cell); }
  /// In order.
  template <class Visit>
  void forEachChunk(Visit visit) const {
    for (const Chunk& chunk : earlier_) visit(chunk);
    visit(latest_);
  }
  void appendChunk(Chunk chunk);

  Kind kind;
  Level level;
  /// A sum has met a float, so the order of its additions matters; or a Value was NaN.
  bool inexact = false;
  /// A sum has met so large a number that adding a float may overflow.
  bool huge = false;
  /// A stream was opened while it was being filled.
  bool mayNameStreams = false;
  std::uint64_t count = 0;
  /// The best Value that this task has added.
  Record best;
  /// Of the bags around it, which get no more while it is open.
  std::size_t outerBytes = 0;

 private:
  std::vector<Chunk> earlier_;
  std::size_t earlierBytes_ = 0;
  Chunk latest_;
};

class Ledger {
 public:
  struct Held {
    Sink* sink;
    std::string text;
  };

  /// The innermost last.
  std::vector<Bag> bags;
  StreamChanges streams;
  /// Null until the task, or one that it descends from, calls a tabled predicate.
  std::unique_ptr<HeldTables> tables;

  /// Whether tasks to the left have a part of the innermost bag.
  bool isPartial() const { return bags.size() <= shared_; }
  /// How many bags, from the outermost on, those have a part of.
  std::size_t sharedBags() const { return shared_; }
  void setBags(std::vector<Bag> all, std::size_t shared);
  void openBag(Bag::Kind kind, Level level);
  void closeBag();
  /// Gives up the bags that were opened, and the tables that were begun, on this level or above.
  void abandonFrom(Level level);
  /// See HeldTables.
  Level fillingFrom() const { return tables ? tables->fillingFrom() : 0; }

  void hold(Sink& sink, std::string_view bytes);
  const std::vector<Held>& held() const { return held_; }
  /// What is held for the sink, from its last newline on if there is one. Text that tasks to the
  /// left hold is not included.
  std::string heldLine(const Sink& sink) const;
  void deliver();
  /// The same for the text, unless the tables may not be published or a stream fails: then it
  /// leaves the streams as they were, and returns false.
  bool tryToDeliver();

  /// Makes this the ledger of a task that starts now: its bags are empty, and all are shared.
  void restart();
  /// The empty bags, the streams and the tables that a task starting at a choice point inherits.
  void inherit(const Ledger& source, Level choice);
  void prepend(Ledger&& left);

  std::size_t heldBytes() const { return heldBytes_; }
  std::size_t bytes() const;
  /// Bags and stream changes are in order of level, and the running totals of bytes are right.
  bool isConsistent() const;

 private:
  void takeOver(const StreamChanges& left);
  std::size_t bagBytes() const;
  void recountBags();

  std::size_t shared_ = 0;
  std::vector<Cell> spareBuffer_;
  std::vector<Held> held_;
  std::size_t heldBytes_ = 0;
};

}  // namespace orrery
