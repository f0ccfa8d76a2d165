// The atoms that one engine or snapshot holds, found by their texts. Any thread may intern or pin.
//
// Reading a text, and looking up an atom that exists, take no lock and write nothing. A new atom
// locks one of many shards, chosen by its hash.
//
// An engine that starts from a snapshot looks in the snapshot's table first, and its own has only
// the rest. The snapshot may get the same text later, with a library that it loads. So both add
// their atoms to the store *in common*.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "engine/terms/atoms/atom_store.hpp"

namespace orrery {

/// How a part of an engine or of a snapshot is made from its like in another.
enum class Kinship : bool {
  Freezes,  // it is a snapshot's, and has all that the other has now
  Extends,  // it starts from a snapshot's, which must outlive it
};

class AtomTable {
 public:
  AtomTable();
  /// While it is copied, nothing may be added to the other.
  AtomTable(Kinship kinship, const AtomTable& other);
  ~AtomTable();
  AtomTable(const AtomTable&) = delete;
  AtomTable& operator=(const AtomTable&) = delete;

  Atom intern(std::string_view text);
  /// Whether interning the text would add nothing.
  bool has(std::string_view text) const;
  /// Starts to bring into the cache what interning the text will look at first.
  void prefetch(std::string_view text) const;

  std::string_view text(Atom atom) const { return entry(atom).view(); }

  /// The first eight bytes as a number. Where those of two atoms differ, so they are ordered.
  std::uint64_t initials(Atom atom) const {
    std::uint64_t word = 0;
    std::memcpy(&word, entry(atom).inside.data(), sizeof word);
    return std::endian::native == std::endian::little ? __builtin_bswap64(word) : word;
  }

  /// For native code: where the first so many atoms have their initials, in the order of the text.
  struct Initials {
    const char* first;
    std::size_t stride, count;
  };
  Initials firstInitials() const {
    static_assert(sizeof(Entry) % sizeof(Cell) == 0 && std::has_single_bit(AtomStore::kFirstBlock));
    return {firstBlock_->inside.data(), sizeof(Entry), AtomStore::kFirstBlock};
  }

  /// In characters. It equals the size of the text exactly when that is ASCII.
  std::size_t length(Atom atom) const { return entry(atom).characters; }

  /// The bytes that the first so many characters take, in constant time. `count` must not pass the
  /// length.
  std::size_t bytesBefore(Atom atom, std::size_t count) const {
    return entry(atom).bytesBefore(count);
  }

  /// Keeps an atom for good. C++ data that outlives a builtin must pin its atoms or hold texts.
  Atom pin(Atom atom);

  /// Bytes held now. The engine collects atoms when this has grown enough. It may leave out the
  /// last few kilobytes that each other thread has added since the last sweep.
  std::size_t bytes() const;

  /// One more than the highest index that has been in use.
  std::size_t extent() const { return store_->extent(); }

  /// Marks, for `sweep`, the atoms in some cells. Raw words may look like atoms too, which does no
  /// harm.
  static void mark(std::span<const Cell> cells, std::vector<bool>& marked);
  /// Lets go of each atom that is neither pinned nor marked. No other thread may be using the
  /// table. If it throws std::bad_alloc, it has changed nothing.
  void sweep(const std::vector<bool>& marked);

 private:
  using Entry = AtomStore::Entry;
  class Shard;
  struct Tally;

  AtomTable(AtomStore* store, unsigned shards, unsigned tallies);

  Entry& entry(Atom atom) const {
    const auto index = static_cast<std::uint64_t>(atom);
    if (index < AtomStore::kFirstBlock) [[likely]] {
      return firstBlock_[index];
    }
    return store_->entry(atom);
  }
  Shard& shardFor(std::uint32_t hash) const;
  std::span<Shard> shards() const;
  std::uint32_t find(std::string_view text, std::uint32_t hash) const;
  Atom internAfresh(std::string_view text, std::uint32_t hash);
  void holdAllOf(const AtomTable& other, const AtomTable* except);
  void count(Atom atom);

  Entry* firstBlock_ = nullptr;
  AtomStore* store_;
  /// Null if it extends another, which then owns the store.
  std::shared_ptr<AtomStore> ownedStore_;
  const AtomTable* base_ = nullptr;
  bool addsInCommon_ = false;
  std::uint32_t shardMask_;
  std::uint32_t tallyMask_;
  std::unique_ptr<Shard[]> shards_;
  /// One for each lane of threads, and then the total that they have reported.
  std::unique_ptr<Tally[]> tallies_;
};

}  // namespace orrery
