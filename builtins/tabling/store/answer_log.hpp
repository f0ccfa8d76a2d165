// The order in which consumers get the answers of a table that has modes. An answer is entered in
// the log again whenever it improves, and a cursor passes over the entries that are out of date.
//
// Taken in the order in which they come, shortest paths are found as by Bellman and Ford. That is
// mostly the fastest way, but can take quadratic time. So once the log is twice as long as the
// table, answers that have a *rank* wait in a heap, and the least is entered when a cursor has
// nothing else to read. That is Dijkstra's order, in which no answer improves after it has left the
// heap. If one does, the program is of another kind, for which that order can take exponential
// time. From then on, answers are entered as they come.
#pragma once

#include <cstdint>
#include <optional>

#include "builtins/tabling/store/buffer.hpp"

namespace orrery::tabling {

class AnswerLog {
 public:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  /// The answer is new or better. It has a rank if the least should be read first.
  void enter(std::uint32_t answer, std::optional<double> rank);
  /// The next answer from a cursor on, to whose entry it moves the cursor; or kNone.
  std::uint32_t next(std::uint32_t& cursor);

  void clear();
  std::size_t bytes() const { return entries_.bytes() + latest_.bytes() + waiting_.bytes(); }

 private:
  struct Waiting {
    /// For a heap that has the least on top.
    bool operator<(Waiting other) const {
      return rank != other.rank ? rank > other.rank : answer > other.answer;
    }

    double rank;
    std::uint32_t answer;
  };

  void append(std::uint32_t answer);
  bool releaseLeast();

  Buffer<std::uint32_t> entries_;
  /// Where each answer was last entered, or kNone while it waits.
  Buffer<std::uint32_t> latest_;
  Buffer<Waiting> waiting_;
  /// No cursor has gone beyond this.
  std::uint32_t read_ = 0;
  /// The first entry that came from the heap, or would.
  std::uint32_t firstRanked_ = kNone;
  bool hasGivenUpRanks_ = false;
};

}  // namespace orrery::tabling
