// What a recording says: where each worker's time went, and the tree of tasks.
//
// Whether work was useful is known only at the end, when the task that it was merged into has been
// dropped or not. Times are nanoseconds from the start of the run.
#pragma once

#include <array>

#include "api/orrery_recorder.hpp"

namespace orrery::repl::lab {

/// Copying includes passing over the giver's alternatives. A worker is waiting when it has nothing
/// to do and the task that it last ran awaits its turn.
enum class Activity : std::uint8_t { Useful, Wasted, Copying, Waiting, Idle };
inline constexpr std::array kActivityNames{"useful", "wasted", "copying", "waiting", "idle"};
/// A figure for each activity.
using ByActivity = std::array<double, kActivityNames.size()>;

struct Stretch {
  std::uint64_t begin;
  std::uint64_t end;
  std::uint32_t task;
  Activity activity;
};

struct TaskLife {
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  std::uint64_t born = 0;
  std::uint64_t ended = 0;
  /// Inferences, less those that only passed over the giver's alternatives.
  std::uint64_t work = 0;
  std::uint32_t giver = kNone;
  std::uint32_t site = kNone;
  /// The first to run it.
  std::uint32_t worker = kNone;
  bool wasted = false;
};

/// As large as the recording, and needed only for pictures.
struct Timeline {
  std::uint64_t duration = 0;
  /// For each worker, in order of time. Gaps are idle.
  std::vector<std::vector<Stretch>> lanes;
  /// Each after its giver.
  std::vector<TaskLife> tasks;
  std::vector<RecordedSite> sites;
};

struct SharedPredicate {
  std::string predicate;
  std::uint64_t handOvers = 0;
  std::uint64_t alternatives = 0;
  std::uint64_t bytes = 0;
  // Inferences of the tasks that began in it.
  std::uint64_t useful = 0;
  std::uint64_t wasted = 0;

  double grain() const { return static_cast<double>(useful + wasted) / handOvers; }
  double wastedShare() const { return wasted == 0 ? 0 : wasted / (grain() * handOvers); }
};

struct Wait {
  RecordedSite site;
  std::uint64_t count = 0;
  /// Summed over the tasks.
  double seconds = 0;
};

struct Profile {
  /// Of all workers' time.
  ByActivity shares{};
  /// Inferences on the longest chain of tasks that had to follow one another.
  std::uint64_t span = 0;
  /// Both with the weightiest first.
  std::vector<SharedPredicate> predicates;
  std::vector<Wait> waits;

  double share(Activity activity) const { return shares[static_cast<std::size_t>(activity)]; }
};

std::pair<Profile, Timeline> analyse(const Recording& recording, unsigned workers, double seconds);

}  // namespace orrery::repl::lab
