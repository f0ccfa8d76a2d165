// One task's WAM.
//
// All of its state is in this object and its three stacks, never on the C++ stack. So `run` can
// return at any instruction, and any thread can go on from there: a task that must wait is simply
// not run for a while.
//
// Two checks are all that the fast paths pay for everything rare:
//   fuel    counts down at each call. When it runs out the machine collects garbage, restores the
//           slack in its stacks, and returns to the scheduler. Binding an attributed variable
//           makes it negative at once.
//   fence   is a level of the stack. Failing or cutting down to it calls the machine, which then
//           sees to boundaries between tasks, cleanup handlers and shared heaps.
//
// It has three kinds of client. Builtins see only its Context, the emulator and native code see its
// registers and slow paths, and the scheduler runs and copies it. verify.hpp checks its invariants.
#pragma once

#include <array>
#include <memory>

#include "engine/machine/cleanup_stack.hpp"
#include "engine/machine/closure_cache.hpp"
#include "engine/machine/linker.hpp"
#include "engine/machine/memory/heap_seal.hpp"
#include "engine/machine/sharing/copy_history.hpp"
#include "engine/machine/sharing/frontier.hpp"
#include "engine/machine/stack.hpp"
#include "engine/process/cache_line.hpp"
#include "engine/task/backtrace.hpp"
#include "engine/task/context.hpp"
#include "engine/terms/record.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

namespace cluster {
class Imager;
}

class alignas(kCacheLine) Machine final : public Context {
 public:
  static constexpr Level kBaseLevel = sizeof(Frame);

  Machine(Linker& linker, Coordinator& coordinator);
  ~Machine() override;

  // ---- State ----

  // The WAM's registers, besides those of the Store.
  const Instruction* P = nullptr;
  const Instruction* CP = nullptr;
  Frame* E = nullptr;
  Choice* B = nullptr;
  std::byte* stack;
  std::byte* stackLimit;
  /// No spare quantum begins with more on the heap.
  Offset quietHeapTop = 0;
  Level fence = -1;
  StepCounter counter;
  /// The latest call, for error messages.
  const Instruction* caller = nullptr;
  std::array<Cell, kRegisters> X = {};

  // Each of these parts states its own invariant.
  using Context::fuel;
  using Context::globalCopies;
  using Context::ledger;
  Frontier frontier;
  CopyHistory copies;
  CleanupStack cleanups;
  ClosureCache closures;
  HeapSeal seal;

  /// A copy of the Linker's.
  Stubs stubs;

  // What the scheduler sets, or reads after a quantum.
  using Context::inheritedWork;
  using Context::onHostThread;
  using Context::task;
  /// The boundary at which this task was born, or 0.
  BoundaryId birth = 0;
  BoundaryId reached = 0;
  /// The race that it may win, though it neither began it nor is due.
  BoundaryId grantedRace = 0;
  /// Rows of tables that were skipped, which takes time but no calls.
  std::uint64_t skippedRows = 0;
  int haltStatus = 0;

  Choice* choiceAt(Level level) const { return reinterpret_cast<Choice*>(stack + level); }
  Frame* frameAt(Level level) const { return reinterpret_cast<Frame*>(stack + level); }
  Level levelOf(const void* entry) const { return static_cast<const std::byte*>(entry) - stack; }
  std::byte* stackTop(Frame* frame) const {
    return std::max(reinterpret_cast<std::byte*>(frame + 1), reinterpret_cast<std::byte*>(B + 1));
  }
  void setChoice(Choice* choice) {
    B = choice;
    HB = std::max(choice->heapTop, copies.oldTop);
  }

  // ---- For the emulator and native code ----
  // The instructions' slow paths. Each works on the instruction at P, and sets P. Those that return
  // false have set `stop_`.

  bool poll(Predicate& callee);
  bool finishQuery();
  void reserve();
  bool callForeign() {
    const Builtin& row = *P->k.builtin;
    if (allows(row.effect, Effect::Output) && !beginEffect(row)) return false;
    for (Cell& argument : std::span(X).first(row.arity)) argument = deref(argument);
    proceedIf(invoke(row, X.data()));
    return true;
  }
  void inlineBuiltin() {
    const std::array arguments{deref(X[P->a]), deref(X[P->b]), deref(X[P->c])};
    proceedIf(invoke(*P->k.builtin, arguments.data()));
  }
  // calls.cpp and scan.cpp
  void argumentOf();
  void makeSkeleton();
  void listArguments();
  void compose();
  void apply();
  void arithmetic();
  void prepare(Predicate& called);
  void qualify(const Predicate& link);
  Predicate* metaCall();
  void callThroughTable() { P = scan(*P->k.predicate, ScanMode::Call, X.data()); }
  void rescan();
  /// Finds the one row that matches a call, binds nothing, and uses none of the WAM's registers.
  /// The arguments must be constants and distinct plain variables. Gives the address of the row's
  /// cells, or kNoRow. It gives kMustScan if more match, or if the call needs anything else: to be
  /// admitted as a reader, to settle the predicate, or to raise an error.
  using RowLookUp = std::uintptr_t (*)(Machine* machine, Cell* arguments, Predicate* predicate);
  static constexpr std::uintptr_t kNoRow = 0;
  static constexpr std::uintptr_t kMustScan = 1;
  /// Null if there is none for this arity.
  static RowLookUp rowLookUpFor(std::size_t arity);
  // waking.cpp
  [[gnu::cold]] void bindAttributed(Cell variable, Cell value);
  void wakeInClause();
  void wakeOnReturn();
  void resume();
  // sharing/
  bool crossFence();
  void cutAcrossFence(Level target);
  void softCut(Level level);
  /// The level to which '$cut'/1 is about to cut.
  Level levelToCutTo(Cell claimed);
  void skipChoice();
  /// While there is a collection at every call: verifies the seal, and takes a new one.
  void renewSeal();

  // ---- For the scheduler ----

  // machine.cpp: running.

  /// Empties the machine for a new query.
  void reset();
  void start(Cell goal);
  /// See Fuel::spareQuanta.
  Stop run(std::int64_t quantum, std::int64_t spareQuanta = 0);
  void backtrack() { P = stubs.fail; }
  /// Makes the machine cut every choice point, and then stop with NoMore.
  void close();
  /// Calls made on this machine since it was reset or copied to.
  std::int64_t work() const { return fuel.calls(); }
  /// Whether its calls are being counted, so that it must make them all itself.
  bool isCounted() const { return profile_ != nullptr || root(Root::Limit) != kNil; }

  // borrowing.cpp: for the Linker, when it stops running a snapshot's code.

  struct Move {
    const Instruction** address;
    const Instruction* place;
  };
  /// Adds each address of borrowed code that the machine has, with what is to replace it.
  void planLeavingLender(std::vector<Move>& moves);
  /// Once those moves are made. It cannot fail.
  void leaveLender();

  // exceptions.cpp

  Cell takeBall() override;
  void raiseOutOfMemory();
  /// Whether the limit of a call_with_time_limit/2 is about to strike, or would end a wait.
  bool isPastDeadline() const;
  /// The predicate that the instruction at P is the code of, or calls inline, and its caller.
  std::pair<const Predicate*, const Predicate*> currentAndCaller() const;

  // memory/

  std::size_t bytesUsed() const override;
  /// Collects what was made since the last copy to or from this machine, which must be paused or
  /// have arrived. Returns the bytes of that which are left.
  std::size_t collectYoung();
  /// Commits the pages for so large a heap or stack, which costs far more than copying to them.
  void touchHeap(Offset bytes);
  void touchStack(Offset bytes);
  /// Takes the pages of a machine that is not in use, in exchange for its own.
  void takePagesOf(Machine& spare);
  Offset touchedHeap() const { return std::max(touched_, H); }
  Offset touchedStack() const { return touchedStack_; }
  void releaseMemory();
  /// Marks the code in use as running, and adds the open cursors. Returns the bytes looked at.
  std::size_t findProgramInUse(std::vector<Database::OpenCursor>& cursors);
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;
  /// Brings the records of the global variables up to date with this machine's copies.
  void saveGlobals();
  /// With any lift that it has yet to get; see lasting.cpp.
  Offset heapTopOf(const Choice& choice) const;

  // sharing/fence.cpp

  /// The newest choice point that another task could start at.
  Choice* newestToShare() const {
    const Level level = ledger.fillingFrom();
    return level == 0 ? B : choiceAt(level);
  }
  /// The choice point that lies directly on a level, or null.
  Choice* choiceOn(Level level) const;
  /// Whether the next thing that the machine does is to fail into this choice point.
  bool isFailingInto(const Choice* choice) const { return P == stubs.fail && B == choice; }
  /// Ends the next quantum early if one of its first few failures is into a shareable choice point
  /// on this level or above. That finds a generator whose choice point is gone at every call.
  void pauseAtChoice(Level level);
  void revokeFrom(Level level) override;
  void becomeDue();

  // sharing/skipping.cpp

  /// From now on, the branches of the newest anchor are taken to fail, and are not run.
  void startSkipping();
  bool isSkipping() const { return skipAnchors_ != 0; }
  /// Forgets what the skipping did, so that the task starts here.
  void stopSkipping();
  /// A guess at how many more steps the choice point and its successors will give. It
  /// walks no more than `most` rows or elements, and gives that for a longer table or list. For a
  /// generator that shows no end it gives kEndless.
  std::uint64_t stepsLeft(Choice* choice, std::uint64_t most) const;

  // sharing/copying.cpp

  /// Becomes `source` as it will be when it next fails into `choice`. Returns the bytes copied.
  std::size_t copyFrom(Machine& source, Choice* choice, BoundaryId id);
  /// Takes only the heap of a machine that has not run since copyFrom, so that later copies from
  /// its relatives are small. Any number of machines may do so at once. Returns the bytes copied.
  std::size_t copyHeapFrom(const Machine& model);
  /// How much of its heap the source would not have to copy here.
  Offset heapSharedWith(const Machine& source) const {
    return copies.latestInCommon(source.copies).heapTop;
  }

 private:
  /// Sends it to another rank.
  friend class cluster::Imager;

  /// The choice points below a level whose heap tops are above `cell` have yet to be lifted to
  /// `top`.
  struct PendingLift {
    Level below = 0;
    Offset cell = 0;
    Offset top = 0;
  };

  static constexpr Offset kLeastOldBytes = Offset{16} << 20;
  static constexpr std::size_t kLiftedAtOnce = 8;

  // ---- For builtins, through OwnTask ----

  Level choiceLevel() const override { return levelOf(B); }
  void forEachChoiceFrom(Level level,
                         const std::function<void(Level, const Predicate&)>& visit) const override;
  Tops topsAt(Cell level) override;
  BoundaryId birthPlace() const override { return birth; }
  bool isBetweenSteps() const override;
  std::optional<std::size_t> framesUpTo(Atom library, Level choice) const override;
  void raise(Cell ball) override;
  void traceCallers(Backtrace& trace) const override;
  void guardCleanup() override;
  void enterRace() override;
  bool winRace() override;
  bool shift(Cell ball) override;
  bool resumeFrame(Cell term) override;
  bool captureRun(std::vector<Cell>& cells) override;
  void resumeRun(Offset first, std::size_t count) override;
  void returnToHost() override;
  Predicate* lookUp(Atom module, Cell functor) override;
  bool scanClauses(Predicate& predicate, ScanMode mode, Cell* arguments) override;
  void assignPermanently(Offset cell, Cell value) override;
  void linkPermanently(Offset cell, Cell value) override;
  Cell valueOf(Atom key, const Globals::Variable& variable) override;
  void publishStreams() override;
  void stampPath(PathEvent event) override;
  void requestCollection() override;
  std::unique_ptr<Profile> exchangeProfile(std::unique_ptr<Profile> next) override;

  // ---- Its own ----

  // machine.cpp
  bool stopWith(Stop reason);
  void takeStubs() { stubs = linker_.stubs(); }
  void sampleHotCode();

  // calls.cpp and scan.cpp
  void proceedIf(bool success) { P = success ? P + 1 : stubs.fail; }
  /// For a builtin, after which the machine goes on to the instruction that follows P.
  void goOnAt(const Instruction* next) { P = next - 1; }
  bool invoke(const Builtin& row, const Cell* arguments) {
    const bool success = call(row, arguments);
    noteGrowth();
    return success;
  }
  void buildFrom(const std::array<Cell, 3>& arguments);
  bool beginEffect(const Builtin& row);
  Predicate* findCallee(Atom module, Cell goal, std::size_t extra);
  template <std::size_t kArity>
  static std::uintptr_t lookUpRow(Machine* machine, Cell* arguments, Predicate* predicate) noexcept;
  /// For a frozen dynamic predicate: the one that has this engine's clauses.
  Predicate& withOwnClauses(Predicate& frozen);
  /// These two return where to go on.
  const Instruction* scan(Predicate& called, ScanMode mode, Cell* arguments);
  /// As =/2, which heeds the flag occurs_check.
  bool unifyChecked(Cell left, Cell right);
  bool describeClause(const Predicate& predicate, const Clause& clause, Cell body, Cell view);
  const Instruction* enterClause(Predicate& predicate, Clause& clause, ScanMode mode,
                                 const Cell* arguments, Level cutLevel);

  // continuations.cpp
  struct Return;
  template <class IsEnd>
  Cell enclose(Return& place, std::vector<Cell>& exits, IsEnd isEnd);
  void pushFrame(const Instruction* point, const Cell* values);
  void refuseOpenConditions(const Frame& delimiter) const;

  // waking.cpp
  void onWake() override;
  void silenceAlarm();
  Cell takeWoken();
  Predicate& wakeBefore(Predicate& callee);
  void callFromMidClause(Predicate& handler);

  // exceptions.cpp
  void raiseFromBuiltin(Cell ball);
  Cell errorContext();
  /// The newest choice point, from this one down, of a catch/3 whose goal is running; or null.
  Choice* activeCatcherFrom(Choice* choice) const;
  bool isActiveCatcher(Choice& choice) const;
  void checkInferenceLimit();
  void checkDeadline(bool inWait = false);

  // backtraces.cpp
  void traceThrow(Cell ball);
  bool traceDownTo(Level level, std::size_t most, Backtrace& trace) const;

  // memory/
  void manageMemory(std::size_t arity);
  void planCollection(Offset oldTop, Offset youngBytes);
  void tenure();
  void commitAhead();
  /// Leaves alone what the machine shares with others, and what is tenured.
  void collect(std::size_t arity);
  Offset leastCollectAt() const;
  void planCollectionAfter(const Machine& source);
  void resizeStack(std::size_t bytes);
  void ensureHeap(std::size_t cells) { H = allocate(cells); }
  void noteGrowth() {
    if (H > collectAt_) fuel.drain();
  }
  void keepHeapWith(Offset cell);
  void liftHeapTopsFrom(Level level, std::size_t most = kLiftedAtOnce);
  void finishLifting() { liftHeapTopsFrom(pendingLift_.below, SIZE_MAX); }
  void revokeYoungerThan(Offset cell);

  // sharing/
  void updateFence();
  Level validLevel(Cell claimed) const;
  void discardChoicesAbove(Level target);
  /// Gives up everything above a choice point, with no cleanup, and fails into it.
  void abandonTo(Choice* choice);
  void leaveRehearsal(Incumbent& incumbent);
  void noteDetour(Level level);
  bool passAlternatives();
  bool passRows();
  void leapOverLoop();
  std::size_t copyHeap(const Machine& source, const Choice& choice);
  void forgetCopies();

  Linker& linker_;
  Region stackRegion_;
  Stop stop_ = Stop::Paused;
  std::unique_ptr<Profile> profile_;
  /// The registers in use at the call where the machine last paused.
  std::size_t pausedArity_ = 0;
  Offset collectAt_ = 0;
  /// The same, for a collection that takes in what is tenured.
  Offset collectAllAt_ = 0;
  /// Once so much of the heap is shared with other machines, a collection takes in all of it.
  Offset mostOld_ = 0;
  /// The program has asked for a collection, which takes in everything.
  bool isCollectionRequested_ = false;
  Offset touched_ = 0;
  Offset touchedStack_ = 0;
  /// While skipping: how many anchors there are, the last being the one skipped on.
  std::size_t skipAnchors_ = 0;
  int leapsToTry_ = 0;
  /// Slow failures and cuts at the newest anchor, in this quantum.
  int detours_ = 0;
  /// For so many more failures and cuts, a shareable choice point from this level up is a pause.
  int pauseWindow_ = 0;
  Level pauseLevel_ = 0;
  Record ball_;
  /// A time limit strikes once, though backtracking brings its deadline back.
  Cell spentDeadline_{};
  PendingLift pendingLift_;
  /// nb_setarg/3 may have changed a copy of a global variable since they were last saved.
  bool globalsChanged_ = false;
  std::array<Predicate*, 256> recentCallees_ = {};
  /// What the suspended goals of the tables that are being filled return to.
  FlatMap<std::uint64_t, Code*> suspendedCode_;
  /// Of `ball_`.
  Backtrace trace_;
};

}  // namespace orrery
