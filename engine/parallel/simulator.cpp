// Workers as clocks. One thread always advances the worker whose clock is furthest behind, by one
// quantum of the real engine or one act of the real scheduler. The seed varies the quanta, and with
// them the interleaving.
//
// The modelled clock charges a constant for each thing done, as if the engine were warm: threads
// awake, code compiled and pages committed. The measured clock charges what each act really took,
// and adds what one thread cannot show: queueing for locks, and starting and waking threads.
#include <algorithm>
#include <unordered_map>

#include "engine/parallel/lock_queue.hpp"
#include "engine/parallel/resting.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// An inference of the emulator takes as long as so many native ones.
constexpr double kEmulation = 3;

/// What the waker pays, and how much later the worker is there.
struct Waking {
  double cost;
  double delay;
};

Nanoseconds realTime() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Simulator final : public Scheduler, public LockObserver {
 public:
  explicit Simulator(Linker& linker)
      : Scheduler(linker, linker.shared.settings.simulatedWorkers,
                  linker.shared.settings.simulatedWorkers),
        measured_(linker.shared.settings.simulatedTime == SimulatedTime::Measured),
        costs_(linker.shared.settings.costs),
        desks_(workerCount_) {
    for (unsigned index = 0; index < workerCount_; ++index) desks_[index].worker = &workers_[index];
  }

  Nanoseconds now() const override { return now_ + (timing_ ? realTime() - actBegan_ : 0); }

  Nanoseconds nextAct() const override {
    return std::ranges::min_element(desks_, {}, &Desk::nextAct)->nextAct();
  }
  void actNext() override { act(*std::ranges::min_element(desks_, {}, &Desk::nextAct)); }
  void setClock(Nanoseconds time) override { now_ = time; }

 private:
  struct Desk {
    Nanoseconds nextAct() const { return active ? clock : kNever; }

    Worker* worker = nullptr;
    Nanoseconds clock = 0;
    /// It is busy, or on its way to look for work.
    bool active = false;
    bool started = false;
    Nanoseconds awakeUntil = 0;
  };

  struct Hold {
    const void* mutex;
    Nanoseconds since;
    int depth;
  };

  /// A host predicate may run a query of its own, in the middle of an act.
  void workUntilDone(Query& query, Worker& host, Lock& lock) override {
    const bool wasTiming = timing_;
    stopTiming();
    const Desk outer = std::exchange(desks_.front(), {&host, now_, true, true});
    LockObserver* const observer =
        std::exchange(LockObserver::current, measured_ && workerCount_ > 1 ? this : nullptr);
    giveWorkTo(host);
    lock.unlock();
    while (!query.outcome) {
      if (ranks_ == nullptr || !ranks_->actBefore(nextAct())) actNext();
    }
    while (host.isBusy() && host.task == nullptr) advance(host);
    LockObserver::current = observer;
    // An act of the due task's that began earlier may not be over.
    const Nanoseconds end = std::max(now_, dueClock_);
    lock.lock();
    for (Desk& desk : desks_) {
      now_ = std::max(end, desk.clock);
      if (desk.worker->task != nullptr) releaseTask(*desk.worker, Task::State::Ready);
    }
    desks_.front() = outer;
    shared_.statistics.simulatedNanoseconds = now_ = end;
    if (wasTiming) startTiming();
  }

  void act(Desk& desk) {
    Worker& worker = *desk.worker;
    earliest_ = now_ = desk.clock;
    const bool due = worker.task != nullptr && worker.task->due;
    startTiming();
    if (worker.isBusy()) {
      advance(worker);
    } else {
      const Lock lock(*this);
      giveWorkTo(worker);
    }
    stopTiming();
    if (worker.next == Worker::Next::Rest && !worker.called) {
      desk.active = false;
      desk.awakeUntil = now_ + (expectsWork() ? kLongSpin : kShortSpin);
    }
    // It may have woken itself.
    desk.clock = std::max(desk.clock, now_);
    if (due) dueClock_ = std::max(dueClock_, now_);
  }

  void startTiming() {
    timing_ = measured_;
    if (timing_) actBegan_ = realTime();
  }
  void stopTiming() {
    now_ = now();
    timing_ = false;
  }

  void wake(Worker& worker) override {
    Desk& desk = desks_[worker.index];
    Waking waking{0, shared_.settings.grain == 0 ? 0 : costs_.resume};
    if (measured_ && !std::exchange(desk.started, true)) {
      waking = {costs_.threadStart, costs_.threadDelay};
    } else if (measured_ && now() > desk.awakeUntil) {
      waking = {costs_.wake, costs_.wakeDelay};
    }
    desk.clock = std::max(desk.clock, now() + static_cast<Nanoseconds>(waking.delay));
    desk.active = true;
    now_ += static_cast<Nanoseconds>(waking.cost);
  }

  void catchUp(Nanoseconds readyAt) override { now_ += std::max<Nanoseconds>(0, readyAt - now()); }

  /// No worker is ever in the middle of a quantum, and each looks up before it does anything more.
  void awaitDropped(Lock& /*lock*/) override {
    for (Worker& worker : workers_) {
      if (worker.task != nullptr && worker.task->isDropped) releaseTask(worker, Task::State::Ready);
    }
  }

  void charge(const Effort& effort) override {
    if (measured_) return;
    const auto each = [](auto count, double cost) { return static_cast<double>(count) * cost; };
    double time =
        each(effort.inferences,
             costs_.inference * (linker_.stubs().native != nullptr ? 1 : kEmulation)) +
        each(effort.quanta, costs_.quantum) + each(effort.skippedRows, costs_.skippedRow) +
        each(effort.collections, costs_.collection) + each(effort.keptBytes, costs_.keptByte);
    // At grain 0 the point is to interleave finely, and the giver must not fall far behind.
    if (shared_.settings.grain != 0) {
      time += each(effort.handOvers, costs_.handOver) + each(effort.copiedBytes, costs_.copiedByte);
    }
    // A worker whose quanta were free would never let another act.
    now_ += std::max(static_cast<Nanoseconds>(time), static_cast<Nanoseconds>(effort.quanta));
  }

  // Reading the clock twice adds about what it costs to fetch a lock from another core.

  void acquired(const void* mutex) override {
    const auto hold = std::ranges::find(holds_, mutex, &Hold::mutex);
    if (hold != holds_.end()) {
      ++hold->depth;
    } else {
      holds_.push_back({mutex, now(), 1});
    }
  }

  void released(const void* mutex) override {
    const auto hold = std::ranges::find(holds_, mutex, &Hold::mutex);
    if (hold == holds_.end() || --hold->depth > 0) return;
    const bool wasTiming = timing_;
    stopTiming();
    LockQueue& queue = queues_[mutex];
    queue.forgetBefore(earliest_);
    now_ += queue.book(hold->since, now_ - hold->since);
    holds_.erase(hold);
    if (wasTiming) startTiming();
  }

  const bool measured_;
  const Costs costs_;
  std::vector<Desk> desks_;
  /// The clock of the worker that acts, less what it has spent since `actBegan_` if `timing_`.
  Nanoseconds now_ = 0;
  Nanoseconds actBegan_ = 0;
  bool timing_ = false;
  /// When the present act began: no worker's clock is behind it.
  Nanoseconds earliest_ = 0;
  Nanoseconds dueClock_ = 0;
  std::vector<Hold> holds_;
  std::unordered_map<const void*, LockQueue> queues_;
};

}  // namespace

std::unique_ptr<Scheduler> makeSimulator(Linker& linker) {
  return std::make_unique<Simulator>(linker);
}

}  // namespace orrery
