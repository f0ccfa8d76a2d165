// The fence: what happens when the machine fails or cuts down to an anchor, a cleanup handler or
// the part of its heap that other machines share.
#include <algorithm>
#include <limits>

#include "engine/machine/machine.hpp"
#include "engine/machine/profile.hpp"

namespace orrery {
namespace {

/// How many failures and cuts pauseAtChoice looks at.
constexpr int kLookout = 4;
/// An anchor that only measures may take the machine off its fast paths so often in one quantum.
constexpr int kMostDetours = 32;
/// In '$cleanup'(Goal, Cleanup).
constexpr std::size_t kCleanupArgument = 1;

}  // namespace

void Machine::updateFence() {
  const Level cleanup = cleanups_.empty() ? 0 : cleanups_.back();
  const Level guard =
      std::max({cleanup, ancestorGuard_, raise_.below, ledger.streams.topLevel()}) - 1;
  const bool everywhere = alarmed_ || profile || lookout_ > 0;
  fence = everywhere ? std::numeric_limits<Level>::max() : std::max(frontier.topLevel(), guard);

  // Skipping is pointless once the generator has run out, or has been cut.
  if (frontier.anchors.size() < skipAnchors_) {
    skipAnchors_ = 0;
    endQuantum();
  }
  if (frontier.anchors.empty()) {
    counter = {};
    return;
  }
  Anchor& anchor = frontier.anchors.back();
  counter = {.level = everywhere || anchor.level <= guard ? -1 : anchor.level,
             .alternative = counter.alternative,
             .skipLevel = skipAnchors_ != 0 ? anchor.level : -1,
             .steps = &anchor.steps,
             .limit = anchor.limit()};
}

void Machine::noteDetour(Level level) {
  if (level == frontier.topLevel() && ++detours_ > kMostDetours) frontier.dropProbe();
}

void Machine::pauseAtChoice(Level level) {
  lookout_ = kLookout;
  lookoutLevel_ = level;
  updateFence();
}

Choice* Machine::choiceOn(Level level) const {
  Choice* choice = B;
  while (choice->previous > level) choice = choiceAt(choice->previous);
  return choice->previous == level ? choice : nullptr;
}

/// The machine is about to fail into B. If it halts here, it will come here again.
bool Machine::crossFence() {
  silenceAlarm();
  P = stubs.fail;
  const Level level = levelOf(B);
  if (profile && B->site().searches) profile->redo(B->site().code->owner);
  while (hasCleanups(B->previous)) cleanups_.pop_back();
  if (level <= raise_.below) raiseFrom(level);
  if (level <= ancestorGuard_) lowerAncestors(*B);
  frontier.dropFrom(ledger.streams.lowerTo(B->previous) ? B->previous : level);
  frontier.noteChoiceGone(B->previous);
  const bool shareable = isShareable(B);
  if (!shareable || B->alternative != counter.alternative) noteDetour(B->previous);
  const bool sighted = lookout_ > 0 && shareable && B->previous >= lookoutLevel_;
  lookout_ = sighted ? 0 : std::max(lookout_ - 1, 0);
  updateFence();
  if (sighted) {
    reserve();
    return halt(Stop::Paused);
  }
  if (shareable && frontier.topLevel() == B->previous) {
    if (counter.skipLevel < 0) {
      counter.alternative = B->alternative;
    } else if (!passAlternatives()) {
      return halt(Stop::Paused);
    }
    if (*counter.steps + 1 == counter.limit) {
      reached = frontier.anchors.back().boundaries.back().id;
      return halt(Stop::Arrived);
    }
    ++*counter.steps;
  }
  P = B->alternative;
  return true;
}

void Machine::discardAbove(Level target) {
  if (target == levelOf(B)) return;
  frontier.dropFrom(ledger.streams.lowerTo(target) ? target : target + 1);
  if (frontier.topLevel() == target && isShareable(choiceOn(target))) frontier.dropFrom(target);
  while (hasCleanups(target)) cleanups_.pop_back();
  frontier.noteChoiceGone(target);
  if (target < raise_.below) raiseFrom(target);
  ancestorGuard_ = std::min(ancestorGuard_, target);
  setChoice(choiceAt(target));
  updateFence();
}

/// Cuts as far as the newest cleanup handler and runs that, after which the cut is made again.
void Machine::cutAcrossFence(Level target) {
  if (lookout_ > 0) --lookout_;
  noteDetour(target);
  updateFence();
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

void Machine::claimRace(BoundaryId race) {
  reached = race;
  if (!due_ && race != grantedRace) throw Postponed{Stop::Won};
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

}  // namespace orrery
