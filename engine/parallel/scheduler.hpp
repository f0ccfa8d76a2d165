// Runs each query as a row of tasks, in the order that one worker would run them.
//
// The first task is due: its effects are real. The others speculate, and only four things ever
// happen to the row:
//   a task gives away the rest of its alternatives, and the new task goes just after it;
//   a task reaches the boundary where the next began, and ends, leaving it its ledger;
//   a task loses a boundary to a cut or an exception, and the tasks that hung on it are dropped;
//   the due task changes something that others have read, and they are dropped.
// Dropping a task is always safe (see Frontier), which is why no cut is ever "pending" here.
//
//   scheduler.cpp  runs tasks, and merges and drops them
//   workers.cpp    the lock, and which worker does what
//   offers.cpp     measures a task's choice points, and asks the SharingPolicy what to do
//   piles.cpp      does the same for a generator that recurs in its first clause
//   hand_over.cpp  makes a new task, and sees it through its skipping
// A subclass supplies the workers and a clock: threads, or a simulation. ranks.hpp tells how a row
// reaches into other processes.
#pragma once

#include "engine/parallel/machine_pool.hpp"
#include "engine/parallel/observer.hpp"
#include "engine/parallel/poller.hpp"
#include "engine/parallel/query.hpp"
#include "engine/parallel/ranks.hpp"
#include "engine/parallel/reclaimer.hpp"
#include "engine/parallel/site_estimates.hpp"
#include "engine/process/cache_line.hpp"

namespace orrery {

namespace cluster {
class Border;
}

struct alignas(kCacheLine) Worker {
  /// What it does next: asks for work, rests until it is woken, or goes on with its task or chore.
  enum class Next : std::uint8_t {
    Ask,
    Rest,
    Begin,
    Run,
    ActOnStop,
    Offer,
    Perform,
    Deliver,
  };

  bool isBusy() const { return next != Next::Ask && next != Next::Rest; }

  /// Worker 0 is the thread that asks for answers.
  unsigned index = 0;
  std::uint64_t random = 0;
  Next next = Next::Ask;
  Task* task = nullptr;
  /// Why the task's last quantum ended.
  Stop stop = Stop::Paused;
  MachinePool::Chore chore = {};
  /// It has been woken, and has yet to look for work. Guarded by the scheduler's lock.
  bool called = false;
};

class Scheduler : private Coordinator {
 public:
  static std::unique_ptr<Scheduler> make(Linker& linker);
  ~Scheduler() override;

  void open(Query& query);
  /// Runs the query until it has an outcome.
  Outcome drive(Query& query);
  void dropSpeculation(Query& query);
  void dispose(Query& query);
  void cancel() { cancelled_ = depth_ > 0; }
  /// Whether a cancellation or a time limit is about to strike. Only for the task that is due.
  bool isStopping();
  /// The innermost query that is running, or null. Only for the task that is due.
  const Query* active() const { return active_; }
  /// Brings the records of the global variables up to date. Only for the task that is due.
  void saveGlobals();
  /// Ends the threads of all workers, which start again when there is work for them. It does
  /// nothing unless the caller, who must have the engine to itself, is the host outside any query
  /// or in the task that is due.
  virtual void endThreads() {}
  virtual bool hasThreads() const { return false; }

  /// Null for none. Not while a query is running, though its dropped tasks may still be.
  void observe(Observer* observer);
  virtual Nanoseconds now() const = 0;

  // A simulation of several ranks drives their simulators with these.

  /// When the next of a guest's workers acts, or kNever.
  virtual Nanoseconds nextAct() const { return kNever; }
  virtual void actNext() {}
  /// For what is done to the row by no worker.
  virtual void setClock(Nanoseconds /*time*/) {}

  Poller poller;

 protected:
  /// Holds the scheduler's mutex. Whatever is slow waits until it is released: waking workers, and
  /// clearing up after tasks.
  class Lock {
   public:
    explicit Lock(Scheduler& scheduler) : scheduler_(scheduler) { lock(); }
    ~Lock() {
      if (held_) unlock();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

    void lock();
    void unlock();

   private:
    Scheduler& scheduler_;
    bool held_ = false;
  };

  /// What a worker has just done, for a clock that is modelled.
  struct Effort {
    std::int64_t inferences = 0;
    std::uint64_t quanta = 0;
    std::uint64_t skippedRows = 0;
    std::uint64_t handOvers = 0;
    std::size_t copiedBytes = 0;
    std::uint64_t collections = 0;
    std::size_t keptBytes = 0;
  };

  /// `cores` of the workers can run at once without slowing each other.
  Scheduler(Linker& linker, unsigned workers, unsigned cores);

  /// Has the host work until the query has an outcome.
  virtual void workUntilDone(Query& query, Worker& host, Lock& lock) = 0;
  /// Makes a resting worker, or one that has never worked, call `giveWorkTo`. Not under the lock.
  virtual void wake(Worker& worker) = 0;
  // With threads that other engines use too, a resting worker may have none.
  virtual bool hasThread(const Worker& /*worker*/) const { return true; }
  /// Reserves one for the next `wake` of such a worker, if any is free. Under the lock.
  virtual bool findThread() { return false; }
  /// The workers that have a thread or could get one now.
  virtual unsigned workersAtHand() const { return workerCount_; }
  /// Returns once no dropped task is in the middle of a quantum.
  virtual void awaitDropped(Lock& lock) = 0;
  virtual void onDroppedStopped() {}
  virtual void charge(const Effort& /*effort*/) {}
  /// The worker has been given a task that became ready at that time.
  virtual void catchUp(Nanoseconds /*readyAt*/) {}

  /// Gives the worker the leftmost task that is ready, or else a chore. If there is neither, it is
  /// to rest. Under the lock.
  void giveWorkTo(Worker& worker);
  /// Does the next thing that a busy worker has to do, such as one quantum. Not under the lock.
  void advance(Worker& worker);
  /// Under the lock.
  void releaseTask(Worker& worker, Task::State state);
  /// A worker that was woken has come, or never will. Under the lock.
  void noteAnswered(Worker& worker);
  /// Makes every worker but the host as it was before it was first woken. None may have a thread.
  void resetWorkers();
  void stopSpeculation() override;
  bool hasDropped() const { return droppedCount_.load(std::memory_order_acquire) != 0; }
  /// Whether work is likely to be handed over soon, so that a resting worker should stay awake.
  bool expectsWork() const { return expectsWork_.load(std::memory_order_relaxed); }

  Linker& linker_;
  SharedState& shared_;
  const unsigned workerCount_;
  const unsigned coreCount_;
  /// All but the host, whose place at the front is unused. A guest has no host.
  std::vector<Worker> workers_;
  /// Null if it has no other ranks.
  Ranks* ranks_ = nullptr;

 private:
  friend class cluster::Border;

  // scheduler.cpp
  bool admitReader(Task& reader, Watch watch) override;
  bool admitHolder(Task& holder) override;
  bool admitMemory(Task& task, std::size_t bytes) override;
  void beforeWrite(Watch watch) override;
  void reclaimProgram() override;
  bool isSpeculating() const override { return speculating_ != 0; }
  std::vector<const Ledger*> dueLedgers() const override;
  BoundaryId uniqueId() final { return lastId_ += shared_.settings.ranks; }
  void activate(Query* query);
  void passGlobalsTo(Query* query);
  std::vector<Machine*> dueMachines() const;
  void begin(Worker& worker);
  void run(Worker& worker);
  void actOnStop(Worker& worker);
  void takeOverFromEnded(Task& task, Lock& lock);
  void undoMerge(std::unique_ptr<Task> revivable, Task& next);
  bool actOnChanges(Worker& worker, Lock& lock);
  void onPaused(Worker& worker);
  void onArrived(Worker& worker);
  bool waitsForOtherRank(Worker& worker);
  void wait(Worker& worker, Stop reason);
  Task::State stateForWait(Task& task, Stop reason) const;
  void finish(Worker& worker, Outcome outcome);
  std::optional<Outcome> interruption(const Task& task);
  void reclaim(Machine& machine);
  bool mayGoOn(Task& task);
  void publishInferences(Task& task);
  void publishShareDone(const Task& due);
  void matchRowToFrontier(Task& task);
  void merge(Worker& worker, bool atBoundary);
  void endIntoNext(Task& task, bool atBoundary);
  bool concedeRace(Worker& worker);
  void drop(Task& task);
  void dropAfter(Task& task);
  void reportAccountToSite(Task& task);

  // workers.cpp
  bool assign(Worker& worker);
  void leaveTask(Worker& worker, Task::State state);
  bool returnToHost(Worker& worker);
  static void alertRunning(const Query& query);
  void retire(std::unique_ptr<Task> task);
  void clearUp(Task* retired);
  void publishCounts();
  Worker* callWorker();
  Worker* callHost();
  Observer::Moment moment(const Worker& worker) const;

  // offers.cpp
  bool isSharing() const;
  unsigned capacityFor(const Task& task) const;
  unsigned idleFor(const Task& task) const;
  bool hasRunGrain(const Task& task) const;
  std::int64_t quantumFor(Worker& worker) const;
  std::int64_t spareQuantaFor(const Task& task) const;
  void considerSharing(Worker& worker);
  void offer(Worker& worker);
  void offerAbroad(Worker& worker);
  bool offerAtGrain(Worker& worker, Choice* choice, Task::Errand errand = Task::Errand::None);
  SharingPolicy::Offer measure(Machine& machine, Choice* choice, Nanoseconds present) const;
  SharingPolicy::Crew crewFor(const Worker& worker, Nanoseconds present);
  bool split(Worker& worker, Choice* choice, const SharingPolicy::Offer& offer,
             SharingPolicy::Decision decision);
  static void restartGauges(Task& task, Nanoseconds present);
  static void pauseGauges(Task& task, Nanoseconds pause);
  static Nanoseconds workedAhead(const Task& task, Nanoseconds time);
  void noteChunk(const Machine& machine);
  std::int64_t gapAfterLook(const Task& task, std::int64_t visited) const;
  void noteFruitlessLook(Task& task, std::int64_t visited) const;
  void shareBeforeWaiting(Worker& worker);
  void considerRecalling(Task& task);
  void resumeDeferred(Task& asker);
  void dismissHelpers(Task& task);

  // piles.cpp
  bool keepsPile(Task& task);
  bool halvePile(Worker& worker, Task::Pile pile, Choice* middle);

  // hand_over.cpp
  unsigned longestRow() const;
  bool hasRoomFor(const Task& giver, const Choice& choice) const;
  std::unique_ptr<Machine> anyMachineFor(const Machine& source);
  std::unique_ptr<Machine> readyMachineFor(Task& giver, Choice* choice, unsigned team);
  void orderMachines(unsigned count, MachinePool::Pages pages,
                     std::shared_ptr<const Machine> model);
  bool mayInvest(Machine& source, Choice* choice, std::size_t bytes, Nanoseconds present);
  void takeRarePath(Machine& source, Choice* choice, std::uint64_t which);
  void collectBeforeCopy(Machine& machine, const Choice& choice);
  bool handOver(Worker& worker, Choice* choice, std::uint64_t kept, unsigned helpers,
                std::unique_ptr<Machine> target, Task::Errand errand = Task::Errand::None);
  void noteCopy(std::size_t bytes);
  void onSkipped(Worker& worker);

  const SharingPolicy policy_;
  MachinePool pool_;
  Reclaimer reclaimer_;
  SiteEstimates estimates_;
  /// How often its last open query has ended, up to a few.
  unsigned timesIdle_ = 0;
  /// The order of each worker's task in the row, or 0.
  std::vector<std::atomic<std::uint64_t>> places_;

  /// The query whose copies of global variables may be newer than their records.
  Query* lastDriven_ = nullptr;

  // Guarded by the lock.
  alignas(kCacheLine) Mutex mutex_;
  std::atomic<Observer*> observer_{nullptr};
  std::vector<Query*> queries_;
  Query* active_ = nullptr;
  /// The last to have worked last, since it is the likeliest to be awake.
  std::vector<Worker*> resting_;
  unsigned called_ = 0;
  /// A list, through Task::right, of the tasks to clear up after.
  Task* retired_ = nullptr;
  std::uint64_t lastSeed_ = 0;
  /// Advances whenever a due task hands work over.
  std::uint64_t epoch_ = 0;
  std::array<std::uint64_t, kWatches> lastWrite_ = {};

  /// Each rank has its own remainder by their number.
  std::atomic<std::uint64_t> lastId_;
  std::atomic<std::size_t> speculativeBytes_{0};
  /// Tasks that are not due, dropped ones included while they run.
  std::atomic<unsigned> speculating_{0};
  std::atomic<unsigned> droppedCount_{0};
  /// See SharingPolicy::afterInvesting.
  std::atomic<Nanoseconds> debtUntil_{0};

  // Read after every quantum, so apart from the rest. The first four are of the active query.
  alignas(kCacheLine) std::atomic<unsigned> busy_{0};
  std::atomic<unsigned> deferred_{0};
  std::atomic<unsigned> winners_{0};
  std::atomic<unsigned> rowLength_{0};
  /// The sum of all tasks' helpers.
  std::atomic<unsigned> claimed_{0};
  std::atomic<unsigned> depth_{0};
  std::atomic<bool> cancelled_{false};
  std::atomic<bool> expectsWork_{true};
  /// The first order has been placed.
  std::atomic<bool> hasMachines_{false};
};

std::unique_ptr<Scheduler> makeThreadPool(Linker& linker);
std::unique_ptr<Scheduler> makeSimulator(Linker& linker);

}  // namespace orrery
