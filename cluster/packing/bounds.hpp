// Keeps the copies of each Incumbent alike on all ranks. Of two costs the better one wins, so it
// does not matter in which order news comes, nor how often.
#pragma once

#include <map>
#include <memory>

#include "cluster/packing/packer.hpp"
#include "engine/task/incumbent.hpp"
#include "engine/task/shared_state.hpp"

namespace orrery::cluster {

struct BoundState {
  auto fields() {
    return std::tie(id, begunBy, level, isMaximising, isSpoiled, hasStridden, improvements, cost,
                    witness, firstCost);
  }

  std::uint64_t id;
  BoundaryId begunBy;
  Level level;
  bool isMaximising, isSpoiled, hasStridden;
  std::uint64_t improvements;
  Record cost, witness, firstCost;
};

class Bounds {
 public:
  explicit Bounds(SharedState& shared) : shared_(shared) {}

  BoundState stateOf(const std::shared_ptr<Incumbent>& incumbent);
  /// Its copy here, made if need be, and brought up to date.
  std::shared_ptr<Incumbent> adopt(BoundState state);

  /// Whether any search that has been sent or received is still under way.
  bool areInUse();
  bool hasNews() const;
  /// Of those that have improved since this was last called.
  std::vector<BoundState> takeNews();
  /// It passes over the searches that are unknown here.
  void hear(std::vector<BoundState> news);
  void clear() { known_.clear(); }

 private:
  struct Known {
    std::weak_ptr<Incumbent> incumbent;
    /// Its improvements, as far as the other ranks need not be told of them.
    std::uint64_t told = 0;
  };

  bool isBetter(const BoundState& state, const Record& rival);

  SharedState& shared_;
  std::map<std::uint64_t, Known> known_;
  std::uint64_t made_ = 0;
  /// Made at its first use.
  std::optional<Store> scratch_;
};

}  // namespace orrery::cluster
