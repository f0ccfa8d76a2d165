// The fence, and copying one machine to another.
//
// A copy is incremental. Two machines that have an ancestor in common had the same heap and trail
// up to its tops, and every change below that heap top has been trailed since. So the target undoes
// its own changes, and takes the source's, and only what lies above.
#include <algorithm>
#include <cstring>
#include <limits>

#include "engine/machine/machine.hpp"
#include "engine/machine/profile.hpp"
#include "engine/machine/runtime.hpp"

namespace orrery {
namespace {

constexpr std::size_t kMostAncestors = 32;
/// In '$cleanup'(Goal, Cleanup).
constexpr std::size_t kCleanupArgument = 1;

}  // namespace

void Machine::updateFence() {
  if (alarmed_ || profile) {
    fence = std::numeric_limits<Level>::max();
    return;
  }
  const Level cleanup = cleanups_.empty() ? 0 : cleanups_.back();
  fence = std::max({frontier.topLevel(), cleanup - 1, ancestorGuard_ - 1});
}

bool Machine::isShareable(Choice* choice) const {
  const Site& site = choice->site();
  if (!site.searches) return false;
  const Predicate& owner = *site.code->owner;
  if (owner.parallel.load(std::memory_order_relaxed)) return !owner.reserved;
  if (runtime().settings.sharing != Sharing::All) return false;
  // Most of `system` is control. Its generators do their work in helpers such as between_.
  return owner.module != "system"_atom || text(owner.functor.name()).ends_with('_');
}

Choice* Machine::choiceOn(Level level) const {
  Choice* choice = B;
  while (choice->previous > level) choice = choiceAt(choice->previous);
  return choice->previous == level ? choice : nullptr;
}

/// The machine is about to fail into B.
bool Machine::crossFence() {
  silenceAlarm();
  const Level level = levelOf(B);
  P = B->alternative;
  if (profile && B->site().searches) profile->redo(B->site().code->owner);
  while (hasCleanups(B->previous)) cleanups_.pop_back();
  if (level <= ancestorGuard_) lowerAncestors(*B);
  frontier.dropFrom(level);
  updateFence();
  if (frontier.topLevel() != B->previous || !isShareable(B)) return true;
  reached = frontier.step();
  return reached == 0 || halt(Stop::Arrived);
}

void Machine::discardAbove(Level target) {
  if (target == levelOf(B)) return;
  frontier.dropFrom(target + 1);
  if (frontier.topLevel() == target && isShareable(choiceOn(target))) frontier.dropFrom(target);
  while (hasCleanups(target)) cleanups_.pop_back();
  ancestorGuard_ = std::min(ancestorGuard_, target);
  setChoice(choiceAt(target));
  updateFence();
}

/// Cuts as far as the newest cleanup handler and runs that, after which the cut is made again.
void Machine::cutAcrossFence(Level target) {
  if (P->opcode != Opcode::Cut || !hasCleanups(target)) {
    discardAbove(target);
    ++P;
    return;
  }
  reserve();
  ensureHeap(2 * kRegisters);
  Choice* guard = choiceAt(cleanups_.back());
  const Cell handler = guard->saved(kCleanupArgument);
  discardAbove(guard->previous);
  interrupt(*stubs.runCleanup);
  X[0] = handler;
}

void Machine::abandonTo(Choice* choice) {
  discardAbove(levelOf(choice));
  ledger.dropBagsFrom(levelOf(choice));
  backtrack();
}

void Machine::skipTo(Choice* choice) {
  if (!ball_.empty()) ball_ = {};
  abandonTo(choice);
}

void Machine::claimRace(BoundaryId race) {
  reached = race;
  if (!due_) throw Postponed{Stop::Won};
}

/// The tasks that have a copy of the choice point would still take its alternative.
void Machine::softCut(Level level) {
  Choice* choice = choiceAt(level);
  if (choice == B) {
    discardAbove(choice->previous);
  } else if (choice->alternative != stubs.disabled) {
    revokeFrom(level);
    choice->alternative = stubs.disabled;
  }
}

Level Machine::validLevel(Cell claimed) {
  claimed = deref(claimed);
  const Level wanted = claimed.isSmallInteger() ? claimed.asInteger() : levelOf(B);
  Level level = levelOf(B);
  while (level > std::max(wanted, kBaseLevel)) level = choiceAt(level)->previous;
  return level;
}

void Machine::revokeFrom(Level level) {
  frontier.dropFrom(level);
  updateFence();
}

void Machine::becomeDue() {
  due_ = true;
  ledger.deliver();
}

void Machine::lowerAncestors(const Choice& choice) {
  pinned = 0;
  for (Ancestor& ancestor : ancestors_) {
    ancestor.heapTop = std::min(ancestor.heapTop, choice.heapTop);
    ancestor.trailTop = std::min(ancestor.trailTop, choice.trailTop);
    pinned = std::max(pinned, ancestor.heapTop);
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
  // Both lists are in order of id.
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

std::size_t Machine::copyFrom(Machine& source, Choice* choice, BoundaryId id) {
  const Ancestor common = commonAncestor(source);
  const Offset sharedHeap = std::min(common.heapTop, choice->heapTop);
  const Offset sharedTrail = std::min(common.trailTop, choice->trailTop);
  const Level level = source.levelOf(choice);
  const std::size_t stackBytes = level + sizeof(Choice);
  ancestors_.clear();
  silenceAlarm();

  if (sharedHeap != 0) undoTo(sharedTrail);
  TR = trailAt(sharedTrail);
  if (stack + stackBytes > stackLimit) resizeStack(stackBytes);
  reserveFor(choice->heapTop, choice->trailTop);
  std::memcpy(stack, source.stack, stackBytes);
  std::memcpy(heap + sharedHeap, source.heap + sharedHeap, choice->heapTop - sharedHeap);
  std::memcpy(TR, source.trailAt(sharedTrail), choice->trailTop - sharedTrail);
  H = choice->heapTop;
  TR = trailAt(choice->trailTop);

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
  forEachChange(choice->trailTop, [&](Offset cell, Cell before) {
    if (cell < H) at(cell) = before;
  });

  if (source.ancestors_.size() == kMostAncestors)
    source.ancestors_.erase(source.ancestors_.begin());
  source.ancestors_.push_back({id, choice->heapTop, choice->trailTop});
  source.pinned = std::max(source.pinned, choice->heapTop);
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
  collectAt_ = std::max(source.collectAt_, leastCollectAt());
  work_ = quantum_ = fuel = 0;
  inheritedWork = 0;
  birth = id;
  due_ = false;
  backtrack();
  return stackBytes + (H - sharedHeap) + (source.trailTop() - sharedTrail);
}

}  // namespace orrery
