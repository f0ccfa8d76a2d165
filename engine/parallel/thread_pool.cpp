// Workers as threads. None is started until there is something for it to do. One that comes from
// SharedThreads is a *visitor*, and goes back there where another would fall asleep.
#include <algorithm>
#include <condition_variable>
#include <span>
#include <system_error>
#include <thread>

#include "engine/parallel/resting.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/parallel/shared_threads.hpp"
#include "engine/process/cache_line.hpp"
#include "engine/process/cores.hpp"
#include "engine/process/thread_modes.hpp"

namespace orrery {
namespace {

class ThreadPool final : public Scheduler {
 public:
  ThreadPool(Linker& linker, SharedThreads* lender)
      : Scheduler(linker, linker.shared.settings.workers,
                  lender != nullptr ? lender->cores : usableCores()),
        lender_(lender),
        seats_(workerCount_) {
    seats_.front().started = !shared_.settings.isGuest();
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
    return visitors_ != 0 ||
           std::ranges::any_of(std::span(seats_).subspan(1),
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
    for (Seat& seat : std::span(seats_).subspan(shared_.settings.isGuest() ? 0 : 1)) {
      std::unique_lock lock(seat.mutex);
      std::thread thread = std::move(seat.thread);
      lock.unlock();
      seat.call();
      if (thread.joinable()) thread.join();
    }
    std::unique_lock guard(waitMutex_);
    changed_.wait(guard, [this] { return visitors_ == 0; });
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
      if (worker.next == Worker::Next::Rest && !rest(worker, lock)) return;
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

  /// False if the worker is a visitor, and has given up its seat.
  bool rest(const Worker& worker, Lock& lock) {
    Seat& seat = seats_[worker.index];
    const bool hasCore = spinning_++ + shared_.statistics.busyWorkers < coreCount_;
    const Nanoseconds time = expectsWork() ? kLongSpin : kShortSpin;
    const bool called = spin(hasCore ? time : 0, [&seat] { return seat.called.load(); });
    --spinning_;
    if (!called && lender_ != nullptr && worker.index != 0) {
      lock.lock();
      if (!worker.called) return seat.started = false;
      lock.unlock();
    }
    while (!called && poller.isWanted() && !seat.sleepFor(Poller::kInterval)) poller.pollIfDue();
    if (!called) seat.sleep();
    seat.called = false;
    return true;
  }

  bool hasThread(const Worker& worker) const override {
    return lender_ == nullptr || seats_[worker.index].started;
  }
  bool findThread() override {
    if (closing_ || !lender_->reserve()) return false;
    ++visitors_;
    return true;
  }
  unsigned workersAtHand() const override {
    return std::min(workerCount_,
                    1 + visitors_.load(std::memory_order_relaxed) + lender_->available());
  }

  void serve(Worker& worker) {
    employer_ = this;
    ThreadModes::standard().install();
    Lock lock(*this);
    work(worker, lock, [this] { return closing_.load(); });
  }
  /// The pool may be destroyed as soon as this has returned.
  void seeVisitorOff() {
    const std::lock_guard guard(waitMutex_);
    --visitors_;
    changed_.notify_all();
  }

  void wake(Worker& worker) override {
    Seat& seat = seats_[worker.index];
    if (seat.started.exchange(true)) return seat.call();
    try {
      if (lender_ != nullptr) {
        return lender_->run([this, &worker] {
          serve(worker);
          employer_ = nullptr;
          seeVisitorOff();
        });
      }
      const std::lock_guard guard(seat.mutex);
      if (!closing_) seat.thread = std::thread([this, &worker] { serve(worker); });
    } catch (const std::exception&) {
      // With fewer threads the same tasks are run, only later.
      if (lender_ != nullptr) seeVisitorOff();
      const Lock lock(*this);
      noteAnswered(worker);
    }
  }

  void awaitDropped(Lock& lock) override {
    if (!hasDropped()) return;
    lock.unlock();
    if (!spin(kShortSpin, [this] { return !hasDropped(); })) {
      std::unique_lock guard(waitMutex_);
      changed_.wait(guard, [this] { return !hasDropped(); });
    }
    lock.lock();
  }
  void onDroppedStopped() override {
    const std::lock_guard guard(waitMutex_);
    changed_.notify_all();
  }

  /// The pool that started the calling thread, or null.
  static inline thread_local const ThreadPool* employer_ = nullptr;

  /// Null if it starts threads of its own.
  SharedThreads* const lender_;
  /// Of the innermost query that is running, or null. Only the host's thread uses it.
  const Worker* host_ = nullptr;
  std::vector<Seat> seats_;
  /// For waiting until no dropped task runs, or until no visitor is left.
  std::mutex waitMutex_;
  std::condition_variable changed_;
  std::atomic<unsigned> visitors_{0};
  std::atomic<bool> closing_{false};
  alignas(kCacheLine) std::atomic<unsigned> spinning_{0};
};

}  // namespace

std::unique_ptr<Scheduler> makeThreadPool(Linker& linker) {
  return std::make_unique<ThreadPool>(linker, linker.shared.settings.threads);
}

}  // namespace orrery
