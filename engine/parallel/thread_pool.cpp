// Workers as threads. None is started until there is a task for it.
#include <condition_variable>
#include <system_error>
#include <thread>

#include "engine/parallel/cores.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// Waking a thread that sleeps costs more than most hand-overs, so an idle one first spins.
constexpr std::chrono::microseconds kSpin{150};

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

class ThreadPool final : public Scheduler {
 public:
  explicit ThreadPool(Runtime& runtime) : Scheduler(runtime), cores_(usableCores()) {}

  ~ThreadPool() override {
    {
      const Lock lock(mutex_);
      closing_ = true;
      ++news_;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  std::uint64_t now() const override {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  }

 private:
  unsigned workerCount() const override { return runtime_.settings.workers; }
  unsigned coreCount() const override { return cores_; }

  void workUntilDone(Query& query, Lock& lock) override {
    Worker host{.index = 0, .random = ++seed_};
    work(host, lock, [&query] { return query.outcome.has_value(); });
  }

  template <class Done>
  void work(Worker& worker, Lock& lock, Done done) {
    while (!done()) {
      if (!assign(worker)) {
        idle(worker, lock);
        continue;
      }
      lock.unlock();
      while (worker.task != nullptr) advance(worker);
      acquire(lock);
    }
  }

  /// The lock is held only briefly, which makes it better to spin for than to sleep for.
  static void acquire(Lock& lock) {
    for (int tries = 0; tries < 200; ++tries) {
      if (lock.try_lock()) return;
      relax();
    }
    lock.lock();
  }

  void idle(const Worker& worker, Lock& lock) {
    const std::uint64_t seen = news_;
    ++idle_;
    if (spinning_ + runtime_.statistics.busyWorkers < cores_) {
      ++spinning_;
      lock.unlock();
      const auto until = std::chrono::steady_clock::now() + kSpin;
      while (news_ == seen && std::chrono::steady_clock::now() < until) relax();
      acquire(lock);
      --spinning_;
    }
    (worker.index == 0 ? wakeHost_ : wake_).wait(lock, [&] { return news_ != seen; });
    --idle_;
  }

  void wakeWorkers() override {
    ++news_;
    wakeHost_.notify_all();
    const std::size_t ready = readyCount();
    if (ready > spinning_) wake_.notify_all();
    if (ready <= idle_ || threads_.size() + 1 >= workerCount()) return;
    try {
      threads_.emplace_back([this, index = static_cast<unsigned>(threads_.size()) + 1] {
        Worker worker{.index = index, .random = index};
        Lock lock(mutex_);
        work(worker, lock, [this] { return closing_; });
      });
    } catch (const std::system_error&) {
      // With fewer threads the same tasks are run, only later.
    }
  }

  void awaitDropped(Lock& lock) override {
    stopped_.wait(lock, [this] { return !hasDropped(); });
  }
  void onDroppedStopped() override { stopped_.notify_all(); }

  const unsigned cores_;
  std::vector<std::thread> threads_;
  std::condition_variable wake_;
  std::condition_variable wakeHost_;
  std::condition_variable stopped_;
  std::size_t idle_ = 0;
  std::size_t spinning_ = 0;
  std::uint64_t seed_ = 0;
  bool closing_ = false;
  alignas(64) std::atomic<std::uint64_t> news_{0};
};

}  // namespace

std::unique_ptr<Scheduler> makeThreadPool(Runtime& runtime) {
  return std::make_unique<ThreadPool>(runtime);
}

}  // namespace orrery
