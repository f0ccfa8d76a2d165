// The calls that a ball has left on its way up, innermost first.
//
// It is made only when a ball is thrown, from the frames that are about to be discarded, so it
// costs no more than pushing them did. It names no code, which a cleanup handler could free, and it
// needs no memory, which may have run out. builtins/control/backtraces.cpp turns it into terms.
#pragma once

#include <array>
#include <span>

#include "engine/terms/store.hpp"

namespace orrery {

struct Predicate;

class Backtrace {
 public:
  enum class Kind : std::uint8_t {
    Goal,        // of a clause of the program
    SharedGoal,  // the same, in code that serves all rules of one form
    Library,     // only ever the first: the predicate of ours that the program had called
    Woken,       // the entries before this ran because an attributed variable was bound
    Rethrown,    // they are those of an earlier throw of the same ball
    Caught,      // they ran inside a catch_with_backtrace/3
    Omitted,     // `times` frames, or more if that is 0
  };

  struct Entry {
    Kind kind;
    const Predicate* predicate = nullptr;
    /// Its birth, or 0 if it is not known.
    std::uint64_t clause = 0;
    /// See Origin::goal.
    std::uint32_t goal = 0;
    /// So many frames in a row are alike.
    std::uint64_t times = 1;
  };

  std::span<const Entry> entries() const { return std::span(entries_).first(size_); }
  void clear() {
    size_ = 0;
    isInLibrary_ = true;
  }
  /// Of a long one, the two ends are kept.
  void add(const Entry& entry);
  /// A frame that is not the program's. One that `callsBack` waits for a goal that it was given.
  void addLibraryFrame(const Predicate& predicate, bool callsBack);

  /// A term of small integers, which no program must see or make.
  Cell pack(Store& store) const;
  void unpack(const Store& store, Cell packed);
  /// The cells of such a term that hold the address of a predicate, or 0.
  static std::vector<Offset> addressesIn(const Store& store, Cell packed);

 private:
  static constexpr std::size_t kInnermost = 20;
  static constexpr std::size_t kOutermost = 8;

  void omitMiddle();

  std::array<Entry, kInnermost + 1 + 2 * kOutermost> entries_ = {};
  std::size_t size_ = 0;
  /// All frames so far are part of one call of a library's predicate.
  bool isInLibrary_ = true;
};

}  // namespace orrery
