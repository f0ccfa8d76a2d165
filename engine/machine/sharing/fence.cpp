// The fence: what happens when the machine fails or cuts down to an anchor, a cleanup handler or
// the part of its heap that other machines share.
#include <algorithm>
#include <limits>

#include "engine/machine/machine.hpp"
#include "engine/machine/profiler.hpp"

namespace orrery {
namespace {

/// How many failures and cuts pauseAtChoice looks at.
constexpr int kPauseWindow = 4;
/// An anchor that only measures may take the machine off its fast paths so often in one quantum.
constexpr int kMostDetours = 32;

}  // namespace

void Machine::updateFence() {
  const Level guard =
      std::max({cleanups.top(), copies.guard(), pendingLift_.below, ledger.streams.topLevel()}) - 1;
  const bool everywhere = fuel.isAlarmed() || profile_ || pauseWindow_ > 0;
  fence = everywhere ? std::numeric_limits<Level>::max() : std::max(frontier.topLevel(), guard);

  // Skipping is pointless once the generator has run out, or has been cut.
  if (frontier.anchors.size() < skipAnchors_) {
    skipAnchors_ = 0;
    fuel.drain();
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
  pauseWindow_ = kPauseWindow;
  pauseLevel_ = level;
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
  if (profile_) Profiler(*profile_, *this, linker_.database).noteRedo(*B);
  cleanups.dropAbove(B->previous);
  if (level <= pendingLift_.below) liftHeapTopsFrom(level);
  if (level <= copies.guard()) {
    copies.lowerTo(*B);
    setChoice(B);
  }
  frontier.dropFrom(ledger.streams.lowerTo(B->previous) ? B->previous : level);
  frontier.noteChoiceGone(B->previous);
  const bool shareable = B->isShareable();
  if (!shareable || B->alternative != counter.alternative) noteDetour(B->previous);
  const bool sighted = pauseWindow_ > 0 && shareable && B->previous >= pauseLevel_;
  pauseWindow_ = sighted ? 0 : std::max(pauseWindow_ - 1, 0);
  updateFence();
  if (sighted) {
    reserve();
    return stopWith(Stop::Paused);
  }
  if (shareable && frontier.topLevel() == B->previous) {
    if (counter.skipLevel < 0) {
      counter.alternative = B->alternative;
    } else if (!passAlternatives()) {
      return stopWith(Stop::Paused);
    }
    if (*counter.steps + 1 == counter.limit) {
      reached = frontier.anchors.back().boundaries.back().id;
      return stopWith(Stop::Arrived);
    }
    ++*counter.steps;
  }
  P = B->alternative;
  return true;
}

void Machine::discardChoicesAbove(Level target) {
  if (target == levelOf(B)) return;
  frontier.dropFrom(ledger.streams.lowerTo(target) ? target : target + 1);
  if (frontier.topLevel() == target && choiceOn(target)->isShareable()) frontier.dropFrom(target);
  cleanups.dropAbove(target);
  frontier.noteChoiceGone(target);
  if (target < pendingLift_.below) liftHeapTopsFrom(target);
  copies.noteCut(target);
  setChoice(choiceAt(target));
  updateFence();
}

/// Cuts as far as the newest cleanup handler and runs that, after which the cut is made again.
void Machine::cutAcrossFence(Level target) {
  if (pauseWindow_ > 0) --pauseWindow_;
  noteDetour(target);
  updateFence();
  if (P->opcode != Opcode::Cut || !cleanups.hasAbove(target)) {
    discardChoicesAbove(target);
    ++P;
    return;
  }
  reserve();
  ensureHeap(2 * kRegisters);
  Choice* guard = choiceAt(cleanups.top());
  const Cell handler = guard->keptArgument();
  discardChoicesAbove(guard->previous);
  callFromMidClause(*stubs.runCleanup);
  X[0] = handler;
}

void Machine::abandonTo(Choice* choice) {
  discardChoicesAbove(levelOf(choice));
  ledger.abandonFrom(levelOf(choice));
  backtrack();
}

/// The tasks that have a copy of the choice point would still take its alternative.
void Machine::softCut(Level level) {
  // In a continuation, the choice point is not this clause's any more.
  if (level > levelOf(B)) return;
  Choice* choice = choiceAt(level);
  if (choice == B) {
    discardChoicesAbove(choice->previous);
  } else if (choice->alternative != stubs.disabled) {
    revokeFrom(level);
    choice->alternative = stubs.disabled;
  }
}

Level Machine::validLevel(Cell claimed) const {
  claimed = deref(claimed);
  const Level wanted = claimed.isSmallInteger() ? claimed.asInteger() : levelOf(B);
  Level level = levelOf(B);
  while (level > std::max(wanted, kBaseLevel)) level = choiceAt(level)->previous;
  return level;
}

/// No other cut can remove the choice points under which a table is being filled.
Level Machine::levelToCutTo(Cell claimed) {
  const Level level = validLevel(claimed);
  if (ledger.tables) ledger.tables->abandonFrom(level);
  return level;
}

void Machine::forEachChoiceFrom(Level level,
                                const std::function<void(Level, const Predicate&)>& visit) const {
  for (const Choice* choice = B; levelOf(choice) > level; choice = choiceAt(choice->previous)) {
    // The level may be of a choice point that has gone, and so fall inside this one.
    if (choice->previous < level) break;
    if (choice->isScan() || choice->alternative == stubs.disabled) continue;
    visit(choice->previous, *choice->site().code->owner);
  }
}

OwnTask::Tops Machine::topsAt(Cell level) {
  const Choice& choice = *choiceAt(validLevel(level));
  return {choice.heapTop, choice.trailTop};
}

void Machine::revokeFrom(Level level) {
  frontier.dropFrom(level);
  updateFence();
}

void Machine::publishStreams() {
  if (ledger.streams.list.empty()) return;
  stopSpeculation();
  for (const StreamChange& change : std::exchange(ledger.streams.list, {})) {
    change.stream->publish(prolog(), change.role);
  }
  updateFence();
}

void Machine::stampPath(PathEvent event) {
  const std::uint64_t hash = stir(root(Root::Streams).bits + static_cast<std::uint64_t>(event));
  setRoot(Root::Streams, Cell::integer(~static_cast<std::int64_t>(hash >> 8)));
}

std::unique_ptr<Profile> Machine::exchangeProfile(std::unique_ptr<Profile> next) {
  profile_.swap(next);
  updateFence();
  if (profile_) fuel.drain();
  return next;
}

void Machine::becomeDue() {
  due_ = true;
  ledger.deliver();
}

}  // namespace orrery
