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
// scheduler.cpp keeps the row, hand_over.cpp decides when and where to split it, and reclaim.cpp
// frees clauses and atoms. A subclass supplies workers and a clock: threads, or a simulation.
#pragma once

#include <mutex>

#include "engine/machine/runtime.hpp"
#include "engine/parallel/observer.hpp"
#include "engine/parallel/task.hpp"

namespace orrery {

class Scheduler : private Coordinator {
 public:
  static std::unique_ptr<Scheduler> make(Runtime& runtime);
  ~Scheduler() override;

  void open(Query& query);
  /// Runs the query until it has an outcome.
  Outcome drive(Query& query);
  void dropSpeculation(Query& query);
  void dispose(Query& query);
  void cancel() { cancelled_ = depth_ > 0; }

  /// Null for none. Not while a query is running, though its dropped tasks may still be.
  void observe(Observer* observer) {
    const Lock lock(mutex_);
    observer_ = observer;
  }
  /// In nanoseconds.
  virtual std::uint64_t now() const = 0;
  /// Another number that no boundary or task has.
  std::uint64_t uniqueId() { return ++lastId_; }

 protected:
  using Lock = std::unique_lock<std::mutex>;

  explicit Scheduler(Runtime& runtime);

  /// Works, and has the others work, until the query has an outcome.
  virtual void workUntilDone(Query& query, Lock& lock) = 0;
  /// A task has become ready, or a query has its outcome.
  virtual void wakeWorkers() = 0;
  /// Returns once no dropped task is in the middle of a quantum.
  virtual void awaitDropped(Lock& lock) = 0;
  virtual void onDroppedStopped() {}
  /// Tell a simulated clock what the worker just did.
  virtual void chargeWork(std::int64_t /*inferences*/) {}
  virtual void chargeSkip() {}
  virtual void chargeCopy(std::size_t /*bytes*/) {}
  virtual unsigned workerCount() const = 0;
  /// How many can run at once without slowing each other.
  virtual unsigned coreCount() const = 0;

  /// Gives the worker the leftmost task that is ready, if there is one. Under the lock.
  bool assign(Worker& worker);
  /// Runs the worker's task for one quantum, after which it may have no task. Not under the lock.
  void advance(Worker& worker);
  /// Under the lock.
  void release(Worker& worker, Task::State state);
  std::size_t readyCount() const;
  bool hasDropped() const { return !dropped_.empty(); }

  Runtime& runtime_;
  std::mutex mutex_;

 private:
  // scheduler.cpp
  bool admitReader(Machine& reader, Watch watch) override;
  void beforeWrite(Watch watch) override;
  void stopSpeculation() override;
  void activate(Query* query);
  static void absorb(Task& task, Lock& lock);
  bool attend(Worker& worker, Lock& lock);
  void paused(Worker& worker);
  void arrived(Worker& worker);
  void wait(Worker& worker, Stop reason);
  void finish(Worker& worker, Outcome outcome);
  std::optional<Outcome> interruption(const Task& task);
  bool mayGoOn(Task& task);
  void publish(Task& task);
  void reconcile(Task& task);
  void merge(Worker& worker);
  bool concedeRace(Worker& worker);
  void drop(Query& query, std::size_t first, std::size_t last);
  void retire(std::unique_ptr<Task> task, bool wasted);
  void recount();
  std::unique_ptr<Machine>& closestSpare(const Machine& source);
  std::unique_ptr<Machine> takeMachine(const Machine* source);
  Observer::Moment moment(const Worker& worker) const;
  static std::size_t indexOf(const Task& task);

  // hand_over.cpp
  /// Whose worker the new task is for: an idle one, one that must give way, or the giver's own.
  enum class Need : std::uint8_t { Idle, Urgent, Leaving };
  bool isSharing() const;
  std::int64_t quantumFor(Worker& worker) const;
  void considerSharing(Worker& worker);
  void shareBeforeWaiting(Worker& worker);
  bool offer(Worker& worker, bool urgent);
  std::uint64_t stepsToKeep(Worker& worker, const Anchor& anchor) const;
  bool handOver(Worker& worker, Choice* choice, std::uint64_t kept, Need need);
  std::size_t copy(Task& giver, Task& child, Choice* choice, std::uint64_t kept);
  bool canAffordCopy(const Machine& source, const Choice& choice);
  void skip(Worker& worker);
  void resumeDeferred(const Task& asker);
  unsigned capacityFor(const Task& task) const;
  void earn(std::int64_t credit);

  // reclaim.cpp
  void reclaimIfDue(Machine& machine);
  void reclaimProgram();
  void reclaimAtoms();

  Stubs stubs_;
  Observer* observer_ = nullptr;

  // Guarded by the lock.
  std::vector<Query*> queries_;
  Query* active_ = nullptr;
  std::vector<std::unique_ptr<Task>> dropped_;  // and still running
  std::vector<std::unique_ptr<Machine>> spareMachines_;
  unsigned handOversUnderWay_ = 0;
  /// Advances whenever a due task hands work over.
  std::uint64_t epoch_ = 0;
  std::array<std::uint64_t, 256> lastWrite_ = {};

  // The due task's.
  std::size_t reclaimProgramAt_ = 0;
  std::atomic<std::size_t> reclaimAtomsAt_{0};

  std::atomic<std::uint64_t> lastId_{0};
  std::atomic<std::size_t> speculativeBytes_{0};
  /// In inferences: what may yet be spent on hand-overs.
  std::atomic<std::int64_t> credit_{0};
  /// In bytes: what may yet be spent on large copies.
  std::atomic<std::int64_t> copyCredit_{0};

  // Read after every quantum and seldom written, so apart from the rest.
  alignas(64) std::atomic<unsigned> busy_{0};
  std::atomic<unsigned> speculating_{0};
  std::atomic<unsigned> deferred_{0};
  std::atomic<unsigned> winners_{0};
  std::atomic<unsigned> depth_{0};
  std::atomic<bool> cancelled_{false};
};

std::unique_ptr<Scheduler> makeThreadPool(Runtime& runtime);
std::unique_ptr<Scheduler> makeSimulator(Runtime& runtime);

}  // namespace orrery
