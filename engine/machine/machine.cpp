// Starting and stopping the machine, and what happens when its fuel runs out.
#include "engine/machine/machine.hpp"

#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/machine/profiler.hpp"
#include "engine/process/waiter.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {
namespace {

constexpr std::size_t kFirstStackBytes = std::size_t{3} << 20;

}  // namespace

Machine::Machine(Linker& linker, Coordinator& coordinator)
    : Context(linker.shared, coordinator),
      stubs(linker.stubs()),
      linker_(linker),
      stackRegion_(kFirstStackBytes) {
  stack = stackRegion_.data();
  E = frameAt(0);
  B = choiceAt(kBaseLevel);
  resizeStack(0);
  reset();
}

Machine::~Machine() = default;

void Machine::reset() {
  takeStubs();
  silenceAlarm();
  H = kRootCells * sizeof(Cell);
  TR = trailAt(0);
  std::fill_n(&at(0), kRootCells, kNil);
  frontier = {};
  ledger = {};
  suspendedCode_.clear();
  if (!globalCopies.empty()) globalCopies = decltype(globalCopies)();
  globalsChanged_ = false;
  incumbents.clear();
  pendingLift_ = {};
  profile_.reset();
  ball_ = {};
  cleanups.clear();
  seal.discard();
  mostOld_ = kLeastOldBytes;
  isCollectionRequested_ = false;
  skipAnchors_ = pauseWindow_ = 0;
  fuel = {};
  inheritedWork = birth = 0;
  due_ = true;
  granted_ = SIZE_MAX;

  P = stubs.fail;
  CP = stubs.answer;
  caller = nullptr;
  E = frameAt(0);
  *E = {0, nullptr};
  B = choiceAt(kBaseLevel);
  *B = {stubs.noMore, 0, 0, stubs.answer, H, 0};
  forgetCopies();
  collectAt_ = collectAllAt_ = leastCollectAt();
}

void Machine::start(Cell goal) {
  Reserve::restore();
  linker_.database.noteAssignmentsIn(*this, {&at(0), H / sizeof(Cell)});
  X[0] = at(rootOffset(Root::Goal)) = goal;
  at(rootOffset(Root::Streams)) = Cell::natural(shared().queriesStarted++);
  P = stubs.call->entry;
}

void Machine::close() {
  silenceAlarm();
  X[0] = Cell::integer(kBaseLevel);
  setRoot(Root::Deadline, kNil);
  E = frameAt(0);
  CP = stubs.answer;
  P = stubs.close;
}

Stop Machine::run(std::int64_t quantum, std::int64_t spareQuanta) {
  check(quantum <= kMaxQuantum, "a quantum is too long for the slack");
  if (const Cell limit = root(Root::Limit); limit != kNil && due_) {
    const std::int64_t left =
        argument(limit, 0).asInteger() - static_cast<std::int64_t>(inferences());
    quantum = std::clamp<std::int64_t>(left, 0, quantum);
    spareQuanta = 0;
  }
  fuel.refill(quantum, spareQuanta);
  if (profile_ || shared().settings.alwaysCollect) fuel.refill(0);
  quietHeapTop = std::min(heapLimit, collectAt_);
  detours_ = 0;
  granted_ = kUnclaimedBytes;
  // The scheduler may have changed the frontier.
  if (counter.steps != nullptr || !frontier.anchors.empty()) updateFence();
  try {
    try {
      emulate(*this);
      return stop_;
    } catch (const PrologError& error) {
      raiseFromBuiltin(error.ball);
    } catch (const RehearsalSpoiled& spoiled) {
      leaveRehearsal(*spoiled.incumbent);
    } catch (const WaitGivenUp&) {
      // Unless the reason is this deadline, the scheduler ends the query before it can fail.
      backtrack();
      checkDeadline(true);
    }
  } catch (const std::bad_alloc&) {
    // A sequential run may never get here, or may have more room when it does.
    if (!due_) return Stop::NeedsTurn;
    coordinator_.stopSpeculation();
    raiseOutOfMemory();
  } catch (const Postponed& postponed) {
    return postponed.reason;
  } catch (const Halt& halt) {
    haltStatus = halt.status;
    return Stop::Halted;
  }
  return Stop::Paused;
}

bool Machine::stopWith(Stop reason) {
  stop_ = reason;
  return false;
}

bool Machine::finishQuery() {
  if (!due_) return stopWith(Stop::NeedsTurn);
  if (P->a == 1) return stopWith(Stop::Answer);
  E = frameAt(0);
  CP = stubs.answer;
  undoTo(0);
  H = B->heapTop;
  at(rootOffset(Root::Goal)) = kNil;
  forgetCopies();
  return stopWith(ball_.empty() ? Stop::NoMore : Stop::Error);
}

bool Machine::poll(Predicate& called) {
  const Instruction& from = *std::exchange(P, called.entry);
  Predicate& callee = fuel.isAlarmed() ? wakeBefore(called) : called;
  P = callee.entry;
  if (fuel.gauge >= 0) return true;
  // The scheduler changes the frontier between quanta, so `verify` cannot always ask for this.
  check(fence >= std::max(frontier.topLevel(), pendingLift_.below - 1),
        "the fence is below an anchor, or below a choice point that is yet to be lifted");
  if (profile_) Profiler(*profile_, *this, linker_.database).noteCall(from, callee);
  if (stubs.native != nullptr) sampleHotCode();
  if (std::exchange(pauseWindow_, 0) != 0) updateFence();
  manageMemory(pausedArity_ = callee.arity());
  checkDeadline();
  checkInferenceLimit();
  return stopWith(Stop::Paused);
}

/// The code that is about to run, and the code that will be returned and failed to, may be hot.
/// From these places native code spreads to all that is.
void Machine::sampleHotCode() {
  const bool isOutOfReach = P->isPrivate() || P->opcode == Opcode::Prepare;
  if (isOutOfReach && due_ && linker_.borrows() && linker_.outgrowsLender()) {
    stopSpeculation();
    linker_.database.leaveBase();
  }
  for (const Instruction* instruction : {P, CP, B->alternative}) {
    if (!infoOf(instruction->opcode).isStub() && !instruction->isPrivate()) redirect(*instruction);
  }
}

}  // namespace orrery
