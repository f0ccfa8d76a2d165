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
#pragma once

#include <array>
#include <bitset>
#include <memory>

#include "engine/machine/closure_cache.hpp"
#include "engine/machine/globals.hpp"
#include "engine/machine/sharing/frontier.hpp"
#include "engine/machine/sharing/ledger.hpp"
#include "engine/program/database.hpp"
#include "engine/terms/record.hpp"

namespace orrery {

class Machine;
class Profile;
struct Task;

/// The roots at the start of every heap.
enum class Root : std::uint8_t {
  Goal = 1,
  Globals,   // the backtrackable global variables
  Deadline,  // of the nearest time limit, negative while it ends only waits; or []
  Races,     // the any_solution/1 calls under way, innermost first
  Streams,   // the query's number, or, negative, a hash of that and each PathEvent on the way here
};

/// Why `run` returned.
enum class Stop : std::uint8_t {
  Paused,     // at a call, or about to fail
  Arrived,    // about to take the step at the boundary `reached`
  NeedsTurn,  // the next instruction must wait until the task is due
  NeedsHost,  // and until it is on the host's thread
  Won,        // the any_solution/1 `reached`, which another task began
  Answer,
  NoMore,
  Error,
  Halted,
};

/// What a machine needs of the scheduler.
class Coordinator {
 public:
  virtual ~Coordinator() = default;
  /// Whether a speculative task may read the state now.
  virtual bool admitReader(Task& reader, Watch watch) = 0;
  /// Whether it may start to hold text back.
  virtual bool admitHolder(Task& holder) = 0;
  /// Whether a task may go on, to use so many bytes in all.
  virtual bool admitMemory(Task& task, std::size_t bytes) = 0;
  virtual void beforeWrite(Watch watch) = 0;
  /// Frees the erased clauses and replaced code that no query uses.
  virtual void reclaimProgram() = 0;
  virtual void stopSpeculation() = 0;
  /// Whether an idle worker will make the native code, while the task goes on.
  virtual bool delegateTranslation(Task& task, Code& code) = 0;
};

/// Code and predicates that every machine of an engine uses.
struct Stubs {
  explicit Stubs(Runtime& runtime);

  Code code{nullptr};
  const Instruction *answer, *noMore, *fail, *proceed, *resume, *disabled, *close, *rescan;
  Predicate *call, *callBody, *catcher, *cleaner, *runCleanup, *wake, *warnUnknown;
};

class Machine final : public Context {
 public:
  /// The most fuel that one `run` may have. The slack in the stacks is sized for it.
  static constexpr std::int64_t kMaxQuantum = 1024;
  static constexpr Level kBaseLevel = sizeof(Frame);

  Machine(Runtime& runtime, const Stubs& stubs, Coordinator& coordinator);
  ~Machine() override;

  static Machine& of(Context& context) { return static_cast<Machine&>(context); }
  static const Machine& of(const Context& context) { return static_cast<const Machine&>(context); }

  // machine.cpp: running.

  /// Empties the machine for a new query.
  void reset();
  void start(Cell goal);
  Stop run(std::int64_t quantum);
  void backtrack() { P = stubs.fail; }
  /// Makes the machine cut every choice point, and then stop with NoMore.
  void close();
  /// Ends the quantum at the next call.
  void endQuantum();
  /// Calls made on this machine since it was reset or copied to.
  std::int64_t work() const { return work_ + quantum_ - fuelLeft(); }
  bool hasCleanups(Level above = 0) const { return !cleanups_.empty() && cleanups_.back() > above; }

  Cell& root(Root which) const { return at(rootOffset(which)); }
  static Offset rootOffset(Root which) { return static_cast<Offset>(which) * sizeof(Cell); }

  Choice* choiceAt(Level level) const { return reinterpret_cast<Choice*>(stack + level); }
  Frame* frameAt(Level level) const { return reinterpret_cast<Frame*>(stack + level); }
  Level levelOf(const void* entry) const { return static_cast<const std::byte*>(entry) - stack; }
  std::byte* stackTop(Frame* frame) const {
    return std::max(reinterpret_cast<std::byte*>(frame + 1), reinterpret_cast<std::byte*>(B + 1));
  }
  void setChoice(Choice* choice) {
    B = choice;
    HB = std::max(choice->heapTop, pinned);
  }

  // The instructions' slow paths. Each works on the instruction at P, and sets P. Those that return
  // false have set `stop_`.

  bool poll(Predicate& callee);
  void wakeInClause();
  void wakeOnReturn();
  void resume();
  bool crossFence();
  void skipChoice();
  void cutAcrossFence(Level target);
  void softCut(Level level);
  Level validLevel(Cell claimed);
  void reserve();
  bool foreign();
  void inlineBuiltin();
  void argumentOf();
  void makeSkeleton();
  void apply();
  void arithmetic();
  void prepare(Predicate& slot);
  void qualify(const Predicate& link);
  Predicate* metaCall();
  /// Database::slot, through a cache.
  Predicate* lookUp(Atom module, Cell functor);
  bool finish();
  [[gnu::cold]] void bindAttributed(Cell variable, Cell value);

  // context.cpp: streams.

  /// Moves the changes of a due task into the engine's table, dropping all speculation first.
  void publishStreams();
  void stampPath(PathEvent event);
  bool isPathStamped() const { return root(Root::Streams).asInteger() < 0; }

  // scan.cpp: calls through a table.

  /// Returns where to go on.
  const Instruction* scan(Predicate& predicate, ScanMode mode, Cell* arguments);
  void callThroughTable() { P = scan(*P->k.predicate, ScanMode::Call, X.data()); }
  void rescan();

  // exceptions.cpp

  /// Backtracks to the nearest active catch/3 or cleanup handler.
  void raise(Cell ball);
  /// The ball under way, if any; it is then caught.
  Cell takeBall();
  /// The newest choice point is a cleanup handler's.
  void guardCleanup();
  void forgetCleanups() { cleanups_.clear(); }
  void raiseOutOfMemory();
  /// Whether the limit of a call_with_time_limit/2 is about to strike, or would end a wait.
  bool isPastDeadline() const;
  /// The predicate that the instruction at P is the code of, or calls inline, and its caller.
  std::pair<const Predicate*, const Predicate*> culprits() const;

  // memory.cpp and collector.cpp

  std::size_t bytesUsed() const;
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

  // lasting.cpp: what backtracking leaves on the heap.

  /// Overwrites a cell with a copy of the value, so that backtracking does not undo it.
  void assignForGood(Offset cell, Cell value);
  /// The value of a global variable; see Globals.
  Cell valueOf(Atom key, const Globals::Variable& variable);
  /// Brings the records of the global variables up to date with this machine's copies.
  void saveGlobals();

  // fence.cpp

  bool isShareable(Choice* choice) const { return choice->site().isShareable(); }
  /// The choice point that lies directly on a level, or null.
  Choice* choiceOn(Level level) const;
  /// Whether the next thing that the machine does is to fail into this choice point.
  bool isFailingInto(const Choice* choice) const { return P == stubs.fail && B == choice; }
  /// Ends the next quantum early if one of its first few failures is into a shareable choice point
  /// on this level or above. That finds a generator whose choice point is gone at every call.
  void pauseAtChoice(Level level);
  /// Gives up everything above a choice point, with no cleanup, and fails into it.
  void abandonTo(Choice* choice);
  /// Unless the task is due or has been granted the race, abandons the builtin with Stop::Won.
  void claimRace(BoundaryId race);
  /// Drops the boundaries on this level and above.
  void revokeFrom(Level level);
  void updateFence();
  void becomeDue();

  // skipping.cpp

  /// From now on, the branches of the newest anchor are taken to fail, and are not run.
  void startSkipping();
  /// Forgets what the skipping did, so that the task starts here.
  void stopSkipping();
  /// A guess at how many more steps the choice point and its successors will give. It
  /// walks no more than `most` rows or elements, and gives that for a longer table or list. For a
  /// generator that shows no end it gives kEndless.
  std::uint64_t stepsLeft(Choice* choice, std::uint64_t most) const;

  // copying.cpp

  /// Becomes `source` as it will be when it next fails into `choice`. Returns the bytes copied.
  std::size_t copyFrom(Machine& source, Choice* choice, BoundaryId id);
  /// Takes only the heap of a machine that has not run since copyFrom, so that later copies from
  /// its relatives are small. Any number of machines may do so at once. Returns the bytes copied.
  std::size_t copyHeapFrom(const Machine& model);
  /// How much of its heap the source would not have to copy here.
  Offset heapSharedWith(const Machine& source) const { return commonAncestor(source).heapTop; }

  // The WAM's registers, besides those of the Store.
  const Instruction* P = nullptr;
  const Instruction* CP = nullptr;
  Frame* E = nullptr;
  Choice* B = nullptr;
  std::byte* stack;
  std::byte* stackLimit;
  Level fence = -1;
  /// Changes below this are trailed whatever the choice points, for the sake of copyFrom.
  Offset pinned = 0;
  std::int64_t fuel = 0;
  StepCounter counter;
  /// The latest call, for error messages.
  const Instruction* caller = nullptr;
  std::array<Cell, kRegisters> X = {};

  const Stubs& stubs;
  ClosureCache closures;
  Frontier frontier;
  Ledger ledger;
  std::unordered_map<Atom, Globals::Copy> globalCopies;
  std::unique_ptr<Profile> profile;
  /// The task that runs on this machine.
  Task* task = nullptr;
  /// The boundary at which this task was born, or 0.
  BoundaryId birth = 0;
  BoundaryId reached = 0;
  /// The race that it may win, though it neither began it nor is due.
  BoundaryId grantedRace = 0;
  /// Calls made by the tasks that have ended into this one.
  std::uint64_t inheritedWork = 0;
  /// Rows of tables that were skipped, which takes time but no calls.
  std::uint64_t skippedRows = 0;
  bool onHostThread = true;
  int haltStatus = 0;

 private:
  friend class Context;
  friend class Collector;

  /// Thrown out of a builtin that must be called again later.
  struct Postponed {
    Stop reason;
  };

  /// This machine's heap and trail began as a copy of another's, up to these tops.
  struct Ancestor {
    BoundaryId id;
    Offset heapTop;
    Offset trailTop;
  };

  /// The choice points below a level whose heap tops are above `cell` have yet to be raised to
  /// `top`.
  struct Raise {
    Level below = 0;
    Offset cell = 0;
    Offset top = 0;
  };

  /// What an operation may take without a word to the scheduler.
  static constexpr std::size_t kUnclaimedBytes = std::size_t{1} << 20;
  static constexpr Offset kLeastOldBytes = Offset{16} << 20;
  static constexpr std::size_t kRaisedAtOnce = 8;
  /// Taken off the fuel while goals wait to be woken.
  static constexpr std::int64_t kAlarm = std::int64_t{1} << 40;

  void onWake() override;
  std::int64_t fuelLeft() const { return alarmed_ ? fuel + kAlarm : fuel; }
  void silenceAlarm();
  Cell takeWoken();
  Predicate& wakeBefore(Predicate& callee);
  void interrupt(Predicate& handler);
  bool halt(Stop reason);
  void proceedIf(bool success) { P = success ? P + 1 : stubs.fail; }
  bool invoke(const Builtin& row, const Cell* arguments);
  Predicate* findCallee(Atom module, Cell goal, std::size_t extra);
  /// Whether an entry has no native code, though it could have.
  bool isEmulated(const Instruction& entry) const {
    return nativeExit_ != nullptr &&
           __atomic_load_n(&entry.native, __ATOMIC_RELAXED) == nativeExit_;
  }
  void warm();
  void warm(Code& code, std::uint32_t inferences);

  void raiseFromBuiltin(Cell ball);
  Cell errorContext();
  void checkDeadline(bool inWait = false);

  void maintain(std::size_t arity);
  void commitAhead();
  /// Leaves alone what lies below the tops of `old`.
  void collect(std::size_t arity, const Ancestor& old);
  Offset leastCollectAt() const;
  void planCollectionAfter(const Machine& source);
  void resizeStack(std::size_t bytes);
  void ensureHeap(std::size_t cells) { H = allocate(cells); }
  void noteGrowth() {
    if (H > collectAt_) endQuantum();
  }

  const Instruction* enterClause(Predicate& predicate, Clause& clause, ScanMode mode,
                                 const Cell* arguments, Level cutLevel);

  Offset heapTopOf(const Choice& choice) const;
  void keepHeapWith(Offset cell);
  void raiseFrom(Level level, std::size_t most = kRaisedAtOnce);
  void finishRaising() { raiseFrom(raise_.below, SIZE_MAX); }
  void revokeYoungerThan(Offset cell);

  void discardAbove(Level target);
  void noteDetour(Level level);
  bool passAlternatives();
  bool passRows();
  void leap();
  std::size_t copyHeap(const Machine& source, const Choice& choice);
  void noteAncestor(const Ancestor& ancestor);
  Ancestor commonAncestor(const Machine& other) const;
  void lowerAncestors(const Choice& choice);
  void forgetAncestors();

  Coordinator& coordinator_;
  const void* nativeExit_;
  Region stackRegion_;
  Stop stop_ = Stop::Paused;
  std::int64_t quantum_ = 0;
  std::int64_t work_ = 0;
  bool alarmed_ = false;
  /// The registers in use at the call where the machine last paused.
  std::size_t pausedArity_ = 0;
  Offset collectAt_ = 0;
  /// Once so much of the heap is shared with other machines, a collection takes in all of it.
  Offset mostOld_ = 0;
  Offset touched_ = 0;
  Offset touchedStack_ = 0;
  /// While skipping: how many anchors there are, the last being the one skipped on.
  std::size_t skipAnchors_ = 0;
  int leapsToTry_ = 0;
  /// Slow failures and cuts at the newest anchor, in this quantum.
  int detours_ = 0;
  /// For so many more failures and cuts, a shareable choice point from this level up is a pause.
  int lookout_ = 0;
  Level lookoutLevel_ = 0;
  Record ball_;
  std::vector<Level> cleanups_;
  /// A time limit strikes once, though backtracking brings its deadline back.
  Cell spentDeadline_{};
  std::vector<Ancestor> ancestors_;
  /// Failing into this level or an older one lowers the ancestors.
  Level ancestorGuard_ = 0;
  Raise raise_;
  /// nb_setarg/3 may have changed a copy of a global variable since they were last saved.
  bool globalsChanged_ = false;
  bool mayHold_ = false;
  std::bitset<256> admitted_;
  std::array<Predicate*, 256> recentCallees_ = {};
};

}  // namespace orrery
