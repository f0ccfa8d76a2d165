#include "engine/machine/sharing/copy_history.hpp"

namespace orrery {
namespace {

constexpr std::size_t kMostCopies = 24;
/// A copy that is nearer than this to the latest is not noted. The older is the better, since more
/// machines have it.
constexpr Offset kLeastStepBytes = 1024;

Offset bytesOf(const CopyHistory::Copy& copy) { return copy.heapTop + copy.trailTop; }

}  // namespace

void CopyHistory::add(BoundaryId id, const Choice& choice) {
  guard_ = std::max(guard_, choice.previous);
  const Copy copy{id, choice.heapTop, choice.trailTop};
  if (!empty()) {
    const Copy& last = copies_.back();
    if (copy.heapTop < last.heapTop || copy.trailTop < last.trailTop ||
        bytesOf(copy) < bytesOf(last) + kLeastStepBytes) {
      return;
    }
  }
  if (copies_.size() == kMostCopies) dropLeastUseful();
  copies_.push_back(copy);
  sharedTop = copy.heapTop;
  oldTop = old().heapTop;
}

void CopyHistory::tenure(Offset heapTop, Offset trailTop, Level level) {
  guard_ = std::max(guard_, level);
  tenured_ = {0, heapTop, trailTop};
  oldTop = heapTop;
}

/// The one that adds least to the copy before it.
void CopyHistory::dropLeastUseful() {
  const auto saving = [](auto each) { return bytesOf(*each) - bytesOf(*(each - 1)); };
  auto least = copies_.begin() + 1;
  for (auto each = least; each != copies_.end(); ++each) {
    if (saving(each) < saving(least)) least = each;
  }
  copies_.erase(least);
}

void CopyHistory::lowerTo(const Choice& choice) {
  const auto lower = [&choice](Copy& copy) {
    copy.heapTop = std::min(copy.heapTop, choice.heapTop);
    copy.trailTop = std::min(copy.trailTop, choice.trailTop);
  };
  std::ranges::for_each(copies_, lower);
  lower(tenured_);
  sharedTop = latest().heapTop;
  oldTop = old().heapTop;
  guard_ = choice.previous;
}

void CopyHistory::clear() {
  copies_.clear();
  guard_ = 0;
  tenured_ = {};
  sharedTop = oldTop = 0;
}

CopyHistory::Copy CopyHistory::latestInCommon(const CopyHistory& other) const {
  auto theirs = other.copies_.rbegin();
  for (auto mine = copies_.rbegin(); mine != copies_.rend(); ++mine) {
    while (theirs != other.copies_.rend() && theirs->id > mine->id) ++theirs;
    if (theirs == other.copies_.rend()) break;
    if (theirs->id != mine->id) continue;
    return {mine->id, std::min(mine->heapTop, theirs->heapTop),
            std::min(mine->trailTop, theirs->trailTop)};
  }
  return {};
}

bool CopyHistory::isConsistent() const {
  const auto isOutOfOrder = [](const Copy& older, const Copy& newer) {
    return older.id >= newer.id || older.heapTop > newer.heapTop || older.trailTop > newer.trailTop;
  };
  return sharedTop == latest().heapTop && oldTop == old().heapTop &&
         std::ranges::adjacent_find(copies_, isOutOfOrder) == copies_.end();
}

}  // namespace orrery
