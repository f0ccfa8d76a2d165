// How a new task gets past the steps that its giver keeps. It takes each of those branches to fail,
// and runs only what makes the next alternative. The giver will find out whether that was right.
//
// Clauses and rows are passed over in the choice point, a counting loop is leapt over in one go,
// and any other generator runs with its choice points left out (see StepCounter).
#include <algorithm>

#include "engine/machine/machine.hpp"
#include "engine/machine/sharing/counting_loop.hpp"

namespace orrery {
namespace {

constexpr int kRowsAtOnce = 4096;
/// Fewer steps are run sooner than a loop is analysed.
constexpr std::uint64_t kShortestLeap = 8;
/// The first choice point may be an earlier clause's, and the loop's own only the next.
constexpr int kLeapsToTry = 2;

std::uint64_t rowsLeft(const Cursor& cursor, std::uint64_t most) {
  std::uint64_t rows = 1;
  for (const auto& [first, last] :
       {cursor.keyed, cursor.unkeyed, cursor.inherited[0], cursor.inherited[1]}) {
    for (const ClauseNode* node = first; node != nullptr;
         node = node == last ? nullptr : node->next) {
      if (++rows >= most) return most;
    }
  }
  return rows;
}

std::uint64_t elementsLeft(const Store& store, Cell list, std::uint64_t most) {
  std::uint64_t elements = 0;
  for (list = store.deref(list); list.isList(); list = store.argument(list, 1)) {
    if (++elements >= most) return most;
  }
  return list.isVariable() ? kEndless : elements;
}

}  // namespace

void Machine::startSkipping() {
  skipAnchors_ = frontier.anchors.size();
  leapsToTry_ = kLeapsToTry;
  updateFence();
}

void Machine::stopSkipping() {
  skipAnchors_ = 0;
  frontier.forget(birth);
  ledger.restart();
  inheritedWork = -work();
  updateFence();
}

/// Try has just made a choice point on the level that is being skipped on.
void Machine::skipChoice() { P = B->isShareable() ? stubs.fail : P + 1; }

/// Moves B on to its last alternative, or to the one at the boundary. False if it takes too long.
bool Machine::passAlternatives() {
  if (B->isScan()) return passRows();
  for (; *counter.steps + 1 < counter.limit && B->alternative->opcode == Opcode::Retry;
       ++*counter.steps) {
    B->alternative = B->alternative->target;
  }
  if (leapsToTry_ > 0 && counter.limit - *counter.steps > kShortestLeap) leapOverLoop();
  return true;
}

bool Machine::passRows() {
  ScanState& state = B->scan();
  if (state.isStranded) requireTurn();
  if (state.predicate->dynamic) reads(state.predicate->watch);
  undoTo(B->trailTop);
  const std::span arguments(state.arguments(), state.predicate->arity());
  for (int rows = 0; *counter.steps + 1 < counter.limit; ++rows, ++skippedRows) {
    if (rows == kRowsAtOnce) return false;
    Clause* next = state.predicate->clauses.advance(state.cursor, *this, arguments);
    if (next == nullptr) break;
    state.next = next;
    ++*counter.steps;
  }
  return true;
}

void Machine::leapOverLoop() {
  --leapsToTry_;
  undoTo(B->trailTop);
  for (std::size_t index = 0; index < B->alternative->a; ++index) {
    if (B->site().registers[index]) B->saved(index) = deref(B->saved(index));
  }
  const std::optional<CountingLoop> loop = CountingLoop::find(*B);
  if (!loop) return;
  const std::uint64_t laps =
      std::min(loop->laps(), (counter.limit - 1 - *counter.steps) / loop->stepsInLap());
  loop->advance(*B, laps);
  *counter.steps += laps * loop->stepsInLap();
}

std::uint64_t Machine::stepsLeft(Choice* choice, std::uint64_t most) const {
  if (choice->isScan())
    return choice->scan().isStranded ? 1 : rowsLeft(choice->scan().cursor, most);
  std::uint64_t steps = 1;
  for (const Instruction* at = choice->alternative; at->opcode == Opcode::Retry; at = at->target) {
    ++steps;
  }
  const Site& site = choice->site();
  if (!site.code->recursive) return steps;
  if (const std::optional<CountingLoop> loop = CountingLoop::find(*choice)) {
    return loop->isEndless() ? kEndless : steps + loop->laps() * loop->stepsInLap();
  }
  if (CountingLoop::isEnding(*choice)) return steps;
  const int list = site.code->walkedList;
  if (list < 0 || list >= choice->alternative->a || !site.registers[list]) return kEndless;
  return std::max(steps, elementsLeft(*this, choice->saved(list), most));
}

}  // namespace orrery
