// Compares the transcripts of runs, allowing for what may rightly differ.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace orrery::repl::lab {

/// Two lines agree if they differ only in the names of variables. Their numbers may differ too if
/// the line speaks of time, or if they also differ between runs on one worker.
class Agreement {
 public:
  Agreement(std::string_view reference, std::span<const std::string> ignored);

  /// Learns from another run on one worker which lines vary anyway.
  void allowFor(std::string_view transcript);
  /// Describes the first difference; empty if there is none.
  std::string differenceFrom(std::string_view transcript) const;

 private:
  std::vector<std::string_view> linesOf(std::string_view transcript) const;
  bool agrees(std::size_t index, std::string_view line) const;

  std::span<const std::string> ignored_;
  std::vector<std::string_view> reference_;
  std::set<std::size_t> varying_;
};

}  // namespace orrery::repl::lab
