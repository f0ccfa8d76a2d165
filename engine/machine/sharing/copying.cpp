// Copying one machine to another.
//
// A copy is incremental. Two machines that have an ancestor in common had the same heap and trail
// up to its tops, and every change below that heap top has been trailed since. So the target undoes
// its own changes, and takes the source's, and only what lies above.
#include <algorithm>
#include <cstring>

#include "engine/machine/machine.hpp"

namespace orrery {
namespace {

constexpr std::size_t kMostAncestors = 24;
/// A copy that is nearer than this to the last ancestor does not become one. The older is the
/// better, since more machines have it.
constexpr Offset kLeastAncestorBytes = 1024;

}  // namespace

/// Both tops grow along the list, as the ids do.
void Machine::noteAncestor(const Ancestor& ancestor) {
  const auto size = [](const Ancestor& each) { return each.heapTop + each.trailTop; };
  if (!ancestors_.empty()) {
    const Ancestor& last = ancestors_.back();
    if (ancestor.heapTop < last.heapTop || ancestor.trailTop < last.trailTop ||
        size(ancestor) < size(last) + kLeastAncestorBytes) {
      return;
    }
  }
  if (ancestors_.size() == kMostAncestors) {
    const auto saving = [&](auto each) { return size(*each) - size(*(each - 1)); };
    auto least = ancestors_.begin() + 1;
    for (auto each = least; each != ancestors_.end(); ++each) {
      if (saving(each) < saving(least)) least = each;
    }
    ancestors_.erase(least);
  }
  ancestors_.push_back(ancestor);
  pinned = ancestor.heapTop;
}

void Machine::lowerAncestors(const Choice& choice) {
  pinned = 0;
  for (Ancestor& ancestor : ancestors_) {
    pinned = ancestor.heapTop = std::min(ancestor.heapTop, choice.heapTop);
    ancestor.trailTop = std::min(ancestor.trailTop, choice.trailTop);
  }
  ancestorGuard_ = choice.previous;
  setChoice(B);
}

void Machine::forgetAncestors() {
  ancestors_.clear();
  ancestorGuard_ = 0;
  pinned = 0;
  setChoice(B);
  updateFence();
}

Machine::Ancestor Machine::commonAncestor(const Machine& other) const {
  auto theirs = other.ancestors_.rbegin();
  for (auto mine = ancestors_.rbegin(); mine != ancestors_.rend(); ++mine) {
    while (theirs != other.ancestors_.rend() && theirs->id > mine->id) ++theirs;
    if (theirs == other.ancestors_.rend()) break;
    if (theirs->id != mine->id) continue;
    return {mine->id, std::min(mine->heapTop, theirs->heapTop),
            std::min(mine->trailTop, theirs->trailTop)};
  }
  return {0, 0, 0};
}

/// Makes the heap and the trail what the source's were at its choice point.
std::size_t Machine::copyHeap(const Machine& source, const Choice& choice) {
  const Ancestor common = commonAncestor(source);
  const Offset sharedHeap = std::min(common.heapTop, choice.heapTop);
  const Offset sharedTrail = std::min(common.trailTop, choice.trailTop);
  ancestors_.clear();
  touched_ = touchedHeap();

  if (sharedHeap != 0) undoTo(sharedTrail);
  TR = trailAt(sharedTrail);
  reserveFor(choice.heapTop, choice.trailTop);
  std::memcpy(heap + sharedHeap, source.heap + sharedHeap, choice.heapTop - sharedHeap);
  std::memcpy(TR, source.trailAt(sharedTrail), choice.trailTop - sharedTrail);
  H = choice.heapTop;
  TR = trailAt(choice.trailTop);

  // Take the source's changes to the shared heap, then undo those made since the choice point.
  const auto forEachChange = [&source](Offset from, auto visit) {
    for (const Cell* entry = source.TR; entry != source.trailAt(from);) {
      const Cell changed = *--entry;
      visit(changed.offset(), changed.tag() == Tag::Header ? *--entry : changed);
    }
  };
  if (sharedHeap != 0) {
    forEachChange(sharedTrail, [&](Offset cell, Cell /*before*/) {
      if (cell < sharedHeap) at(cell) = source.at(cell);
    });
  }
  forEachChange(choice.trailTop, [&](Offset cell, Cell before) {
    if (cell < H) at(cell) = before;
  });
  return (H - sharedHeap) + (source.trailTop() - sharedTrail);
}

std::size_t Machine::copyHeapFrom(const Machine& model) {
  const std::size_t bytes = copyHeap(model, *model.B);
  ancestors_ = model.ancestors_;
  return bytes;
}

std::size_t Machine::copyFrom(Machine& source, Choice* choice, BoundaryId id) {
  const Level level = source.levelOf(choice);
  const std::size_t stackBytes = level + sizeof(Choice);
  skipAnchors_ = lookout_ = 0;
  counter = {};
  silenceAlarm();
  source.finishRaising();
  raise_ = {};
  globalCopies = source.globalCopies;
  globalsChanged_ = source.globalsChanged_;
  if (stack + stackBytes > stackLimit) resizeStack(stackBytes);
  const std::size_t heapBytes = copyHeap(source, *choice);
  std::memcpy(stack, source.stack, stackBytes);
  touchedStack_ = std::max<Offset>(touchedStack_, stackBytes);

  source.noteAncestor({id, choice->heapTop, choice->trailTop});
  source.ancestorGuard_ = std::max(source.ancestorGuard_, choice->previous);
  source.updateFence();

  B = choiceAt(level);
  E = frameAt(B->frame);
  CP = B->continuation;
  caller = nullptr;
  ancestors_ = source.ancestors_;
  lowerAncestors(*B);
  frontier = source.frontier;
  frontier.dropFrom(level);
  frontier.pruned = false;
  spentDeadline_ = source.spentDeadline_;
  cleanups_ = source.cleanups_;
  while (hasCleanups(level)) cleanups_.pop_back();
  ledger.inherit(source.ledger, level);
  updateFence();

  ball_ = {};
  admitted_.reset();
  mayHold_ = false;
  planCollectionAfter(source);
  work_ = quantum_ = fuel = 0;
  inheritedWork = grantedRace = 0;
  birth = id;
  due_ = false;
  backtrack();
  return stackBytes + heapBytes;
}

}  // namespace orrery
