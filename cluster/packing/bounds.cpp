#include "cluster/packing/bounds.hpp"

#include <algorithm>

#include "engine/terms/numbers.hpp"

namespace orrery::cluster {

BoundState Bounds::stateOf(const std::shared_ptr<Incumbent>& incumbent) {
  auto found = std::ranges::find_if(
      known_, [&](const auto& entry) { return entry.second.incumbent.lock() == incumbent; });
  if (found == known_.end()) {
    const std::uint64_t id = ++made_ * shared_.settings.ranks + shared_.settings.rank;
    found = known_.emplace(id, Known{incumbent, incumbent->improvements}).first;
  }
  const std::scoped_lock lock(incumbent->mutex);
  return {found->first,
          incumbent->begunBy,
          incumbent->level,
          incumbent->isMaximising,
          incumbent->isSpoiled,
          incumbent->hasStridden,
          incumbent->improvements,
          incumbent->cost,
          incumbent->witness,
          incumbent->firstCost};
}

bool Bounds::isBetter(const BoundState& state, const Record& rival) {
  if (state.cost.empty() || rival.empty()) return !state.cost.empty();
  Store& store =
      scratch_ ? *scratch_ : scratch_.emplace(shared_.atoms, shared_.settings.memoryLimit);
  store.H = Store::kRootCells * sizeof(Cell);
  const Cell cost = state.cost.load(store);
  const int order = compareNumbers(store, cost, rival.load(store));
  return state.isMaximising ? order > 0 : order < 0;
}

std::shared_ptr<Incumbent> Bounds::adopt(BoundState state) {
  Known& known = known_[state.id];
  std::shared_ptr<Incumbent> incumbent = known.incumbent.lock();
  if (!incumbent) {
    known = {incumbent = std::make_shared<Incumbent>()};
    incumbent->begunBy = state.begunBy;
    incumbent->level = state.level;
    incumbent->isMaximising = state.isMaximising;
  }
  if (state.isSpoiled) incumbent->isSpoiled = true;
  if (state.hasStridden) incumbent->hasStridden = true;
  const std::scoped_lock lock(incumbent->mutex);
  if (!isBetter(state, incumbent->cost)) return incumbent;
  if (incumbent->cost.empty()) incumbent->firstCost = std::move(state.firstCost);
  incumbent->cost = std::move(state.cost);
  incumbent->witness = std::move(state.witness);
  incumbent->improvements = std::max(incumbent->improvements + 1, state.improvements);
  // The home passes on what it hears.
  if (shared_.settings.isGuest()) known.told = incumbent->improvements;
  return incumbent;
}

bool Bounds::areInUse() {
  std::erase_if(known_, [](const auto& entry) { return entry.second.incumbent.expired(); });
  return !known_.empty();
}

bool Bounds::hasNews() const {
  return std::ranges::any_of(known_, [](const auto& entry) {
    const std::shared_ptr<Incumbent> incumbent = entry.second.incumbent.lock();
    return incumbent && incumbent->improvements != entry.second.told;
  });
}

std::vector<BoundState> Bounds::takeNews() {
  std::vector<BoundState> news;
  for (auto& [id, known] : known_) {
    const std::shared_ptr<Incumbent> incumbent = known.incumbent.lock();
    if (!incumbent || incumbent->improvements == known.told) continue;
    known.told = news.emplace_back(stateOf(incumbent)).improvements;
  }
  return news;
}

void Bounds::hear(std::vector<BoundState> news) {
  for (BoundState& state : news) {
    if (known_.contains(state.id)) adopt(std::move(state));
  }
}

}  // namespace orrery::cluster
