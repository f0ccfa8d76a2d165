// Workers as threads. None is started until there is something for it to do.
#include <algorithm>
#include <condition_variable>
#include <span>
#include <system_error>
#include <thread>

#include "engine/parallel/resting.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/process/cores.hpp"
#include "engine/process/thread_modes.hpp"
#include "engine/terms/cache_line.hpp"

namespace orrery {
namespace {

class ThreadPool final : public Scheduler {
 public:
  explicit ThreadPool(Linker& linker)
      : Scheduler(linker, linker.shared.settings.workers, usableCores()), seats_(workerCount_) {
    seats_.front().started = true;
  }

  ~ThreadPool() override { joinThreads(); }

  void endThreads() override {
    // The due task might be waiting for the caller, or for another process.
    const bool hostIsDue =
        host_ != nullptr && host_->task != nullptr && host_->task->machine->isDue();
    if (!hasThreads() || employer_ == this || (host_ != nullptr && !hostIsDue)) return;
    stopSpeculation();
    joinThreads();
    for (Seat& seat : std::span(seats_).subspan(1)) seat.started = seat.called = false;
    resetWorkers();
    closing_ = false;
  }

  bool hasThreads() const override {
    return std::ranges::any_of(std::span(seats_).subspan(1),
                               [](const Seat& seat) { return seat.started.load(); });
  }

  Nanoseconds now() const override {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  }

 private:
  /// Where one worker rests. Each has its own, so that waking it disturbs no other.
  struct alignas(kCacheLine) Seat {
    void call() {
      called = true;
      if (!asleep) return;
      const std::lock_guard lock(mutex);
      bell.notify_one();
    }
    void sleep() {
      std::unique_lock lock(mutex);
      asleep = true;
      bell.wait(lock, [this] { return called.load(); });
      asleep = false;
    }
    /// False if it has not been called.
    bool sleepFor(std::chrono::milliseconds time) {
      std::unique_lock lock(mutex);
      asleep = true;
      bell.wait_for(lock, time, [this] { return called.load(); });
      asleep = false;
      return called;
    }

    std::atomic<bool> called{false};
    std::atomic<bool> asleep{false};
    std::atomic<bool> started{false};
    std::mutex mutex;
    std::condition_variable bell;
    std::thread thread;
  };

  void joinThreads() {
    closing_ = true;
    for (Seat& seat : std::span(seats_).subspan(1)) {
      std::unique_lock lock(seat.mutex);
      std::thread thread = std::move(seat.thread);
      lock.unlock();
      seat.call();
      if (thread.joinable()) thread.join();
    }
  }

  void workUntilDone(Query& query, Worker& host, Lock& lock) override {
    const Worker* const outer = std::exchange(host_, &host);
    work(host, lock, [&query] { return query.outcome.has_value(); });
    host_ = outer;
  }

  template <class Done>
  void work(Worker& worker, Lock& lock, Done done) {
    while (!done()) {
      giveWorkTo(worker);
      lock.unlock();
      while (worker.isBusy()) advance(worker);
      if (worker.next == Worker::Next::Rest) rest(seats_[worker.index]);
      lock.lock();
    }
  }

  /// Spins until the condition holds or the time is up, and says which.
  template <class Condition>
  bool spin(Nanoseconds time, Condition condition) const {
    for (const Nanoseconds began = now(); !condition();) {
      for (int turn = 0; turn < 8; ++turn) relax();
      const Nanoseconds spun = now() - began;
      if (spun >= time) return condition();
      // On a busy machine, the worker that is waited for may need this very core.
      if (spun >= kShortSpin / 4) std::this_thread::yield();
    }
    return true;
  }

  void rest(Seat& seat) {
    const bool hasCore = spinning_++ + shared_.statistics.busyWorkers < coreCount_;
    const Nanoseconds time = expectsWork() ? kLongSpin : kShortSpin;
    const bool called = spin(hasCore ? time : 0, [&seat] { return seat.called.load(); });
    --spinning_;
    while (!called && poller.isWanted() && !seat.sleepFor(Poller::kInterval)) poller.pollIfDue();
    if (!called) seat.sleep();
    seat.called = false;
  }

  void wake(Worker& worker) override {
    Seat& seat = seats_[worker.index];
    if (seat.started.exchange(true)) return seat.call();
    try {
      const std::lock_guard guard(seat.mutex);
      if (closing_) return;
      seat.thread = std::thread([this, &worker] {
        employer_ = this;
        ThreadModes::standard().install();
        Lock lock(*this);
        work(worker, lock, [this] { return closing_.load(); });
      });
    } catch (const std::exception&) {
      // With fewer threads the same tasks are run, only later.
      const Lock lock(*this);
      noteAnswered(worker);
    }
  }

  void awaitDropped(Lock& lock) override {
    if (!hasDropped()) return;
    lock.unlock();
    if (!spin(kShortSpin, [this] { return !hasDropped(); })) {
      std::unique_lock guard(droppedMutex_);
      stopped_.wait(guard, [this] { return !hasDropped(); });
    }
    lock.lock();
  }
  void onDroppedStopped() override {
    const std::lock_guard guard(droppedMutex_);
    stopped_.notify_all();
  }

  /// The pool that started the calling thread, or null.
  static inline thread_local const ThreadPool* employer_ = nullptr;

  /// Of the innermost query that is running, or null. Only the host's thread uses it.
  const Worker* host_ = nullptr;
  std::vector<Seat> seats_;
  std::mutex droppedMutex_;
  std::condition_variable stopped_;
  std::atomic<bool> closing_{false};
  alignas(kCacheLine) std::atomic<unsigned> spinning_{0};
};

}  // namespace

std::unique_ptr<Scheduler> makeThreadPool(Linker& linker) {
  return std::make_unique<ThreadPool>(linker);
}

}  // namespace orrery
