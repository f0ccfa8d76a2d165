// The texts of an engine's atoms, in UTF-8. Any thread may intern or pin.
//
// Reading a text, and looking up an atom that exists, take no lock and write nothing. A new atom
// locks one of many shards, chosen by its hash. Each thread draws indexes and reports bytes in
// batches, so the atoms that one thread makes in a row have mostly consecutive indexes.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/terms/cell.hpp"

namespace orrery {

class AtomTable {
 public:
  AtomTable();
  ~AtomTable();
  AtomTable(const AtomTable&) = delete;
  AtomTable& operator=(const AtomTable&) = delete;

  Atom intern(std::string_view text);
  /// Starts to bring into the cache what interning the text will look at first.
  void prefetch(std::string_view text) const;

  std::string_view text(Atom atom) const { return {entry(atom).text, entry(atom).bytes}; }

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
    static_assert(sizeof(Entry) % sizeof(Cell) == 0 && std::has_single_bit(kFirstBlock));
    return {blocks_[0]->inside.data(), sizeof(Entry), kFirstBlock};
  }

  /// In characters. It equals the size of the text exactly when that is ASCII.
  std::size_t length(Atom atom) const { return entry(atom).characters; }

  /// The bytes that the first so many characters take, in constant time. `count` must not pass the
  /// length.
  std::size_t bytesBefore(Atom atom, std::size_t count) const;

  /// Keeps an atom for good. C++ data that outlives a builtin must pin its atoms or hold texts.
  Atom pin(Atom atom);

  /// Bytes held now. The engine collects atoms when this has grown enough. It may leave out the
  /// last few kilobytes that each other thread has added since the last sweep.
  std::size_t bytes() const;

  /// One more than the highest index in use.
  std::size_t extent() const;

  /// Frees each atom that is neither pinned nor marked. No other thread may be using the table.
  /// If it throws std::bad_alloc, it has freed nothing.
  void sweep(const std::vector<bool>& marked);

 private:
  static constexpr std::size_t kLongestInside = 23;

  struct Entry {
    const char* text;  // null if the index is vacant
    std::uint32_t bytes;
    std::uint32_t characters;
    bool pinned;
    /// A short text is kept here, which spares an allocation and a cache miss. So is the start
    /// of a long one. Zeros fill the rest.
    std::array<char, kLongestInside> inside;

    void freeText() const {
      if (text != inside.data()) delete[] text;
    }
  };
  class Shard;
  struct Batch;
  struct Shared;

  // Block n holds the indices from (2^n - 1) * kFirstBlock, so entries never move.
  static constexpr std::uint64_t kFirstBlock = 8192;
  static constexpr int blockOf(std::uint64_t index) {
    return 63 - __builtin_clzll(index / kFirstBlock + 1);
  }
  Entry& entry(Atom atom) const {
    const auto index = static_cast<std::uint64_t>(atom);
    if (index < kFirstBlock) [[likely]] {
      return blocks_[0][index];
    }
    const int block = blockOf(index);
    return blocks_[block][index + kFirstBlock - (kFirstBlock << block)];
  }
  struct Text;
  Atom internAfresh(std::string_view text, std::uint32_t hash);
  Atom add(Text&& text);
  void refill(Batch& batch);
  void release();

  std::array<Entry*, 23> blocks_{};
  std::unique_ptr<Shared> shared_;
};

}  // namespace orrery
