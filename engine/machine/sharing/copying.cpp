// Copying one machine to another.
//
// A copy is incremental; see CopyHistory. Below the tops of the latest copy that the two have in
// common, the target undoes its own changes and takes the source's. Only what lies above is copied.
#include <algorithm>
#include <cstring>

#include "engine/machine/machine.hpp"
#include "engine/machine/verify.hpp"

namespace orrery {

void Machine::forgetCopies() {
  copies.clear();
  setChoice(B);
  updateFence();
}

/// Makes the heap and the trail what the source's were at its choice point.
std::size_t Machine::copyHeap(const Machine& source, const Choice& choice) {
  const CopyHistory::Copy common = copies.latestInCommon(source.copies);
  const Offset sharedHeap = std::min(common.heapTop, choice.heapTop);
  const Offset sharedTrail = std::min(common.trailTop, choice.trailTop);
  copies.clear();
  seal.discard();
  touched_ = touchedHeap();

  if (sharedHeap != 0) undoTo(sharedTrail);
  TR = trailAt(sharedTrail);
  reserveFor(choice.heapTop, choice.trailTop);
  std::memcpy(heap + sharedHeap, source.heap + sharedHeap, choice.heapTop - sharedHeap);
  std::memcpy(TR, source.trailAt(sharedTrail), choice.trailTop - sharedTrail);
  H = choice.heapTop;
  TR = trailAt(choice.trailTop);

  // Take the source's changes to the shared heap, then undo those made since the choice point.
  if (sharedHeap != 0) {
    source.forEachChange(sharedTrail, [&](const Change& change) {
      if (change.cell < sharedHeap) at(change.cell) = source.at(change.cell);
    });
  }
  source.forEachChange(choice.trailTop, [&](const Change& change) {
    if (change.cell < H) at(change.cell) = change.before;
  });
  return (H - sharedHeap) + (source.trailTop() - sharedTrail);
}

std::size_t Machine::copyHeapFrom(const Machine& model) {
  const std::size_t bytes = copyHeap(model, *model.B);
  copies = model.copies;
  return bytes;
}

std::size_t Machine::copyFrom(Machine& source, Choice* choice, BoundaryId id) {
  const Level level = source.levelOf(choice);
  const std::size_t stackBytes = level + sizeof(Choice);
  stubs = source.stubs;
  skipAnchors_ = pauseWindow_ = 0;
  counter = {};
  silenceAlarm();
  source.finishLifting();
  pendingLift_ = {};
  globalCopies = source.globalCopies;
  incumbents = source.incumbents;
  globalsChanged_ = source.globalsChanged_;
  if (stack + stackBytes > stackLimit) resizeStack(stackBytes);
  const std::size_t heapBytes = copyHeap(source, *choice);
  std::memcpy(stack, source.stack, stackBytes);
  touchedStack_ = std::max<Offset>(touchedStack_, stackBytes);

  source.copies.add(id, *choice);
  source.updateFence();

  B = choiceAt(level);
  E = frameAt(B->frame);
  CP = B->continuation;
  caller = nullptr;
  copies = source.copies;
  copies.lowerTo(*B);
  setChoice(B);
  frontier = source.frontier;
  frontier.dropFrom(level);
  frontier.pruned = false;
  spentDeadline_ = source.spentDeadline_;
  cleanups = source.cleanups;
  cleanups.dropAbove(level);
  ledger.inherit(source.ledger, level);
  suspendedCode_.clear();
  updateFence();

  ball_ = {};
  planCollectionAfter(source);
  fuel = {};
  inheritedWork = grantedRace = 0;
  birth = id;
  beginSpeculating();
  backtrack();
  if constexpr (kChecked) verifyCopy(source, *this).enforce("after a copy");
  return stackBytes + heapBytes;
}

}  // namespace orrery
