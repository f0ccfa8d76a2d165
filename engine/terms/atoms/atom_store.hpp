// The texts of atoms, by index, in UTF-8. An engine, its snapshots and the engines that start from
// those have one store between them, so that a clause means the same to all.
//
// The store does not know which atom has which text: each of them has an AtomTable for that, which
// *holds* some of the atoms. An atom is freed when no table holds it. Any thread may call any
// function, and reading takes no lock.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <string_view>

#include "engine/terms/cell.hpp"

namespace orrery {

class AtomStore {
 public:
  static constexpr std::size_t kLongestInside = 19;
  /// Block n holds the indices from (2^n - 1) * kFirstBlock, so entries never move.
  static constexpr std::uint64_t kFirstBlock = 8192;

  struct Entry {
    std::string_view view() const { return {text, bytes}; }
    /// The bytes that the first so many characters take, in constant time.
    std::size_t bytesBefore(std::size_t count) const;
    /// With its place in a table.
    std::size_t footprint() const;

    const char* text;     // null if the index is vacant
    std::uint32_t bytes;  // or the next vacant index
    std::uint32_t characters;
    std::uint32_t holders;
    bool pinned;
    /// A short text is kept here, which spares an allocation and a cache miss. So is the start
    /// of a long one. Zeros fill the rest.
    std::array<char, kLongestInside> inside;
  };

  /// The text of a new atom. A long one is copied before any lock is taken.
  struct Text {
    explicit Text(std::string_view text);

    std::string_view source;
    std::size_t characters;
    std::unique_ptr<char[]> memory;
  };

  /// Lets go of many atoms. Those that are freed are used again in the reverse order.
  class Release {
   public:
    explicit Release(AtomStore& store) : store_(store) {}
    ~Release();
    Release(const Release&) = delete;
    Release& operator=(const Release&) = delete;

    void operator()(Atom atom) noexcept;

   private:
    AtomStore& store_;
    std::uint32_t first_ = 0;
    std::uint32_t last_ = 0;
    std::uint32_t count_ = 0;
  };

  AtomStore();
  ~AtomStore();
  AtomStore(const AtomStore&) = delete;
  AtomStore& operator=(const AtomStore&) = delete;

  Entry& entry(Atom atom) const {
    const auto index = static_cast<std::uint64_t>(atom);
    const int block = blockOf(index);
    return blocks_[block][index + kFirstBlock - (kFirstBlock << block)];
  }

  // Each of these three gives the atom one more holder.

  /// A new atom. Those that one thread makes in a row have mostly consecutive indexes.
  Atom add(Text&& text);
  /// All who ask for a text in this way get the same atom, for as long as any holds it.
  Atom addInCommon(Text&& text, std::uint32_t hash);
  void hold(Atom atom) const;

  /// Call before a second table uses the store.
  void beginSharing();
  /// One more than the highest index that has been in use.
  std::size_t extent() const;

 private:
  struct Batch;
  struct Common;
  struct Shared;

  static constexpr int blockOf(std::uint64_t index) {
    return 63 - __builtin_clzll(index / kFirstBlock + 1);
  }
  std::uint32_t drawIndex();
  void refill(Batch& batch);
  bool dropHolder(Entry& held);

  std::array<Entry*, 23> blocks_{};
  std::unique_ptr<Shared> shared_;
};

}  // namespace orrery
