// The answers of a table that is being filled, in the order in which they were found.
//
// An answer's *key* is the part that no mode aggregates. There is one answer for each key, and a
// hash index finds it. Each suspended call reads the answers through a cursor of its own. Without
// modes that is the number of the next answer. With modes it goes along an AnswerLog.
//
// In a large table nearly every look at the index misses the cache. But a clause does not need to
// know whether its answer was new. So such answers wait in a *batch* while their slots are fetched,
// and are inserted when it is full or a cursor has nothing else to read.
#pragma once

#include "builtins/tabling/store/answer_log.hpp"
#include "builtins/tabling/store/table.hpp"
#include "builtins/tabling/well_founded.hpp"

namespace orrery::tabling {

class Answers {
 public:
  static constexpr std::uint32_t kNone = AnswerLog::kNone;

  /// It must be new, or have been cleared.
  void begin(const Table& table);
  void clear();

  std::uint32_t count() const { return count_; }
  Tuple cells() const { return cells_; }
  Tuple operator[](std::uint32_t number) const {
    return {cells_.data() + std::size_t{number} * width_, width_};
  }

  std::size_t width() const { return width_; }
  /// Whether the table has modes.
  bool aggregates() const { return width_ != keyWidth_; }

  // The images of a key must be in the table's pool. A span of a fixed length makes for faster
  // code.

  /// Or kNone. There must be no batch.
  std::uint32_t find(Tuple key) const;
  /// The number of the answer with this tuple's key, and whether the tuple has just become that
  /// answer.
  std::pair<std::uint32_t, bool> insert(Tuple tuple) {
    return insert(tuple.first(keyWidth_), tuple);
  }
  template <class Key, class Whole>
  [[gnu::always_inline]] std::pair<std::uint32_t, bool> insert(Key key, Whole tuple) {
    if (count_ >= kIndexedFrom) return insertHashed(shortHashOf(key), key, tuple);
    const std::uint32_t number = findInTurn(key);
    return {number != kNone ? number : add(tuple), number == kNone};
  }
  /// For a table without modes. Returns whether a cursor may have more to read.
  template <class Key>
  [[gnu::always_inline]] bool insertTrue(Key key) {
    if (count_ >= kBatchedFrom) {
      insertLater(key);
      return true;
    }
    const auto [number, isNew] = insert(key, key);
    if (isConditional(number)) setConditional(number, false);
    return isNew;
  }
  void insertBatch();
  /// Gives an answer the other values of this tuple. Returns whether that is a change.
  bool improve(std::uint32_t number, Tuple tuple);

  /// The next answer from a cursor on, to whose entry it moves the cursor; or kNone.
  std::uint32_t next(std::uint32_t& cursor) {
    if (aggregates_) return aggregates_->log.next(cursor);
    if (cursor == count_ && !batch_.empty()) insertBatch();
    return cursor < count_ ? cursor : kNone;
  }

  /// How many answers from this one on are true and made of constants, up to kChunkSize; but at
  /// least 1. With modes it is 1, since the next may improve before it is used.
  std::uint32_t plainRunFrom(std::uint32_t number) const;

  /// Whether it is not yet known to be true, since each of its proofs has a delayed goal.
  bool isConditional(std::uint32_t number) const {
    return number < conditional_.size() && conditional_[number];
  }
  void setConditional(std::uint32_t number, bool isConditional);
  bool hasTrueAnswer() const { return count_ > conditionalCount_ || !batch_.empty(); }

  /// Drops the conditional answers that are false. The truths are those of all the answers.
  void settle(std::span<const Truth> truths);
  /// Gives the table its answers, in order. If it runs out of memory, it can be called again.
  void moveTo(Store& store, Table& table);
  /// Whether `moveTo` has images to put in the table's pool.
  bool ownsImages() const { return aggregates_ && !aggregates_->images.empty(); }

  std::size_t bytes() const {
    // The index is charged for its next growth in time for that to be refused.
    const bool growsSoon = 2 * (std::size_t{count_} + count_ / 64) >= slots_.size();
    return cells_.bytes() + (growsSoon ? 3 : 1) * slots_.bytes() +
           (aggregates_ ? aggregates_->bytes() : 0);
  }
  void forEachRecord(const RecordVisitor& visit) const;

 private:
  static constexpr std::uint32_t kIndexedFrom = 8;
  static constexpr std::uint32_t kBatchedFrom = 16384;
  static constexpr std::size_t kBatchSize = 32;

  struct Slot {
    std::uint32_t hash;
    std::uint32_t number;
  };

  struct Aggregates {
    std::size_t bytes() const { return log.bytes() + imageBytes; }

    AnswerLog log;
    /// By the place of their cells. A pool would keep all that have been replaced.
    FlatMap<std::uint64_t, std::vector<Cell>> images;
    std::size_t imageBytes = 0;
    /// The first mode is min, or a lattice, which mostly keeps the shortest of something too.
    bool seeksLeast = false;
  };

  template <class Key>
  static std::uint32_t shortHashOf(Key key) {
    std::uint64_t hash = 0;
    for (const Cell cell : key) hash = mix(hash, cell.bits);
    return static_cast<std::uint32_t>(hash >> 32);
  }
  template <class Key>
  bool hasKey(std::uint32_t number, Key key) const {
    const Cell* cell = (*this)[number].data();
    bool isSame = true;
    for (const Cell wanted : key) isSame &= *cell++ == wanted;
    return isSame;
  }
  template <class Key>
  [[gnu::always_inline]] std::uint32_t findInTurn(Key key) const {
    for (std::uint32_t number = 0; number < count_; ++number) {
      if (hasKey(number, key)) return number;
    }
    return kNone;
  }
  /// The key's own, or else the empty one where it would go.
  template <class Key>
  [[gnu::always_inline]] Slot& slotOf(std::uint32_t hash, Key key) const {
    for (std::size_t index = hash >> shift_;; index = (index + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[index];
      if (slot.number == kNone || (slot.hash == hash && hasKey(slot.number, key))) return slot;
    }
  }
  template <class Key, class Whole>
  [[gnu::always_inline]] std::pair<std::uint32_t, bool> insertHashed(std::uint32_t hash, Key key,
                                                                     Whole tuple) {
    if (2 * std::size_t{count_} >= slots_.size()) growIndex();
    Slot& slot = slotOf(hash, key);
    const bool isNew = slot.number == kNone;
    if (isNew) slot = {hash, add(tuple)};
    return {slot.number, isNew};
  }
  template <class Key>
  [[gnu::always_inline]] void insertLater(Key key) {
    if (batch_.size() == kBatchSize * (1 + key.size())) insertBatch();
    const std::uint32_t hash = shortHashOf(key);
    __builtin_prefetch(&slots_[hash >> shift_]);
    Cell* cell = batch_.extend(1 + key.size());
    *cell++ = Cell::natural(hash);
    for (const Cell value : key) *cell++ = value;
  }
  template <class Whole>
  std::uint32_t add(Whole tuple) {
    Cell* cell = cells_.extend(tuple.size());
    for (const Cell value : tuple) *cell++ = value;
    if (aggregates_) noteValues(count_);
    return count_++;
  }
  void growIndex();
  void noteValues(std::uint32_t number);

  Buffer<Cell> cells_;
  Buffer<Slot> slots_;
  Buffer<bool> conditional_;
  /// Each tuple follows its hash.
  Buffer<Cell> batch_;
  /// Null unless the table has modes.
  std::unique_ptr<Aggregates> aggregates_;
  std::uint32_t count_ = 0;
  std::uint32_t conditionalCount_ = 0;
  std::uint32_t width_ = 0;
  std::uint32_t keyWidth_ = 0;
  int shift_ = 0;
};

}  // namespace orrery::tabling
