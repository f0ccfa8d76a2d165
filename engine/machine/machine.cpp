// Starting and stopping the machine, and what happens when its fuel runs out.
#include "engine/machine/machine.hpp"

#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/machine/profile.hpp"
#include "engine/process/waiter.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {
namespace {

constexpr std::size_t kFirstStackBytes = std::size_t{3} << 20;
/// Sampled inferences after which code is compiled to native.
constexpr std::uint32_t kHot = 1500;

}  // namespace

Stubs::Stubs(Runtime& runtime) {
  code.instructions.reserve(16);
  const auto add = [this](Opcode opcode, std::uint16_t a = 0, const Site* site = nullptr) {
    Instruction& instruction = code.instructions.emplace_back();
    instruction.opcode = opcode;
    instruction.a = a;
    instruction.k.site = site;
    return &instruction;
  };
  const Site* nothing = &code.addSite();
  Site& firstSlot = code.addSite();
  firstSlot.slots = {0};
  Site& firstRegister = code.addSite();
  firstRegister.registers.set(0);

  // These two calls never run. They describe the frames of the continuations that follow them.
  add(Opcode::Call, 0, nothing);
  answer = add(Opcode::Stop, 1, nothing);
  add(Opcode::Call, 0, &firstSlot);
  resume = add(Opcode::Resume);
  close = add(Opcode::Cut, 0, &firstRegister);
  noMore = add(Opcode::Stop, 0, nothing);
  disabled = add(Opcode::Trust, 0, nothing);
  fail = add(Opcode::Fail);
  proceed = add(Opcode::Proceed, 1);
  rescan = add(Opcode::Rescan, 0, nothing);
  code.finish();
  threadCode(runtime, code.instructions);

  const auto system = [&runtime](std::string_view name, std::size_t arity) {
    return &runtime.database().slot("system"_atom,
                                    Cell::functor(runtime.atoms.intern(name), arity));
  };
  call = &runtime.database().slot("user"_atom, Cell::functor("call"_atom, 1));
  callBody = system("$call", 3);
  catcher = system("$catch", 4);
  cleaner = system("$cleanup", 2);
  runCleanup = system("$run_cleanup", 1);
  wake = system("$wake", 2);
  warnUnknown = system("$warn_unknown", 1);
}

Machine::Machine(Runtime& runtime, const Stubs& stubs, Coordinator& coordinator)
    : Context(runtime),
      stubs(stubs),
      coordinator_(coordinator),
      nativeExit_(runtime.native() != nullptr ? runtime.native()->exit : nullptr),
      stackRegion_(kFirstStackBytes) {
  stack = stackRegion_.data();
  E = frameAt(0);
  B = choiceAt(kBaseLevel);
  resizeStack(0);
  reset();
}

Machine::~Machine() = default;

void Machine::reset() {
  silenceAlarm();
  H = kRootCells * sizeof(Cell);
  TR = trailAt(0);
  std::fill_n(&at(0), kRootCells, kNil);
  frontier = {};
  ledger = {};
  if (!globalCopies.empty()) globalCopies = decltype(globalCopies)();
  globalsChanged_ = false;
  raise_ = {};
  profile.reset();
  ball_ = {};
  cleanups_.clear();
  mostOld_ = kLeastOldBytes;
  skipAnchors_ = lookout_ = 0;
  work_ = quantum_ = fuel = 0;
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
  forgetAncestors();
  collectAt_ = leastCollectAt();
}

void Machine::start(Cell goal) {
  runtime().reserve.restore();
  runtime().database().noteAssignmentsIn(*this, {&at(0), H / sizeof(Cell)});
  X[0] = root(Root::Goal) = goal;
  root(Root::Streams) = Cell::natural(runtime().queriesStarted++);
  P = stubs.call->entry;
}

void Machine::close() {
  silenceAlarm();
  X[0] = Cell::integer(kBaseLevel);
  assign(rootOffset(Root::Deadline), kNil);
  E = frameAt(0);
  CP = stubs.answer;
  P = stubs.close;
}

Stop Machine::run(std::int64_t quantum) {
  work_ = work();
  quantum_ = profile || runtime().settings.alwaysCollect ? 0 : quantum;
  fuel = quantum_ - (alarmed_ ? kAlarm : 0);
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

bool Machine::halt(Stop reason) {
  stop_ = reason;
  return false;
}

bool Machine::finish() {
  if (!due_) return halt(Stop::NeedsTurn);
  if (P->a == 1) return halt(Stop::Answer);
  E = frameAt(0);
  CP = stubs.answer;
  undoTo(0);
  H = B->heapTop;
  root(Root::Goal) = kNil;
  forgetAncestors();
  return halt(ball_.empty() ? Stop::NoMore : Stop::Error);
}

void Machine::endQuantum() {
  const std::int64_t left = std::max<std::int64_t>(fuelLeft(), 0);
  quantum_ -= left;
  fuel -= left;
}

bool Machine::poll(Predicate& called) {
  P = called.entry;
  Predicate& callee = alarmed_ ? wakeBefore(called) : called;
  P = callee.entry;
  if (fuel >= 0) return true;
  if (profile) profile->call(&callee);
  if (runtime().native() != nullptr) warm();
  if (std::exchange(lookout_, 0) != 0) updateFence();
  maintain(pausedArity_ = callee.arity());
  checkDeadline();
  return halt(Stop::Paused);
}

/// The code that is about to run, and the code that will be returned and failed to, are each hot in
/// proportion to how often a quantum ends there.
void Machine::warm() {
  const auto sample = [this](const Instruction* instruction, Code* known) {
    if (!isEmulated(*instruction) || instruction->opcode == Opcode::Prepare) return;
    warm(known != nullptr ? *known : Code::containing(instruction),
         static_cast<std::uint32_t>(quantum_ + 1));
  };
  sample(P, nullptr);
  sample(CP, siteOf(CP).code);
  sample(B->alternative, B->site().code);
}

void Machine::warm(Code& code, std::uint32_t inferences) {
  if (!code.compiled) return;
  const std::uint32_t before = code.heat.fetch_add(inferences, std::memory_order_relaxed);
  if (before >= kHot || before + inferences < kHot) return;
  if (!coordinator_.delegateTranslation(*task, code))
    redirect(runtime().database().translate(code));
}

// Waking the goals of attributed variables.

void Machine::onWake() {
  if (std::exchange(alarmed_, true)) return;
  fuel -= kAlarm;
  updateFence();
}

void Machine::silenceAlarm() {
  woken_.clear();
  if (!std::exchange(alarmed_, false)) return;
  fuel += kAlarm;
  updateFence();
}

/// A list of Attributes-Value.
Cell Machine::takeWoken() {
  // With room for all that follows, nothing can fail once the list of variables is gone.
  ensureHeap(5 * woken_.size() + 2 * kRegisters);
  Cell pairs = kNil;
  for (auto variable = woken_.rbegin(); variable != woken_.rend(); ++variable) {
    pairs = cons(compound("-"_atom, {cells(*variable)[1], cells(*variable)[0]}), pairs);
  }
  silenceAlarm();
  return pairs;
}

/// Turns the call that is about to be made into one that first runs the woken goals.
Predicate& Machine::wakeBefore(Predicate& callee) {
  const Cell woken = takeWoken();
  if (woken == kNil) return callee;
  const Cell goal = compound(callee.functor.name(), std::span(X).first(callee.arity()));
  X[1] = compound(":"_atom, {Cell::atom(callee.module), goal});
  X[0] = woken;
  return *stubs.wake;
}

void Machine::bindAttributed(Cell variable, Cell value) { bind(variable, value); }

void Machine::wakeOnReturn() {
  X[0] = takeWoken();
  X[1] = "true"_cell;
  P = X[0] == kNil ? CP : stubs.wake->entry.load();
}

void Machine::wakeInClause() {
  reserve();
  const Cell woken = takeWoken();
  if (woken == kNil) return;
  interrupt(*stubs.wake);
  X[0] = woken;
  X[1] = "true"_cell;
}

/// Calls a predicate from the middle of a clause, to come back to the instruction at P. A clause
/// with no frame gets an empty one, and a second frame keeps the live registers.
void Machine::interrupt(Predicate& handler) {
  const Site& site = *P->k.site;
  Cell live = kNil;
  for (std::size_t left = site.registers.count(), index = 0; left != 0; ++index) {
    if (!site.registers[index]) continue;
    live = cons(X[index], live);
    --left;
  }
  const auto push = [this](std::size_t slots, const Instruction* continuation) {
    auto* frame = reinterpret_cast<Frame*>(stackTop(E) + slots * sizeof(Cell));
    *frame = {levelOf(frame) - levelOf(E), continuation};
    E = frame;
  };
  if (!site.hasFrame) push(0, CP);
  push(1, P + 1);
  E->slot(0) = live;
  CP = stubs.resume;
  P = handler.entry;
}

void Machine::resume() {
  P = E->continuation - 1;
  const Site& site = *P->k.site;
  Cell live = E->slot(0);
  for (std::size_t index = kRegisters; live != kNil;) {
    if (!site.registers[--index]) continue;
    X[index] = cells(live)[0];
    live = cells(live)[1];
  }
  E = E->caller();
  if (site.hasFrame) return;
  CP = E->continuation;
  E = E->caller();
}

}  // namespace orrery
