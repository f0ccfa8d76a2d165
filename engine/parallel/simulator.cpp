// Workers as clocks. One thread always advances the worker whose clock is furthest behind, by one
// quantum of the real engine. The seed varies the quanta, and with them the interleaving.
#include <algorithm>

#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

// Costs in nanoseconds. `scripts/bench simulated` checks what they predict against real threads.
constexpr std::uint64_t kNativeInference = 4;
constexpr std::uint64_t kEmulatedInference = 12;
constexpr std::uint64_t kQuantum = 30;
constexpr std::uint64_t kSkip = 30;
constexpr std::uint64_t kHandOver = 2500;
constexpr std::uint64_t kCopiedKilobyte = 100;
constexpr std::uint64_t kResume = 2000;

class Simulator final : public Scheduler {
 public:
  explicit Simulator(Runtime& runtime) : Scheduler(runtime), seed_(runtime.settings.seed) {}

  std::uint64_t now() const override { return now_; }

 private:
  struct VirtualWorker : Worker {
    std::uint64_t clock = 0;
  };

  unsigned workerCount() const override { return runtime_.settings.simulatedWorkers; }
  unsigned coreCount() const override { return workerCount(); }

  void workUntilDone(Query& query, Lock& lock) override {
    std::vector<VirtualWorker> workers(workerCount());
    for (unsigned index = 0; index < workers.size(); ++index) {
      workers[index] = {{.index = index, .random = scatter(++seed_)}, now_};
    }
    std::uint64_t horizon = now_;
    assign(workers.front());
    while (!query.outcome) {
      if (std::exchange(news_, false)) employIdle(workers);
      VirtualWorker& worker = *std::ranges::min_element(workers, {}, [](const VirtualWorker& each) {
        return each.task != nullptr ? each.clock : UINT64_MAX;
      });
      now_ = worker.clock;
      lock.unlock();
      advance(worker);
      lock.lock();
      worker.clock = now_ += kQuantum;
      if (worker.task == nullptr) news_ = true;
      horizon = std::max(horizon, now_);
    }
    for (VirtualWorker& worker : workers) {
      now_ = std::max(now_, worker.clock);
      if (worker.task != nullptr) release(worker, Task::State::Ready);
    }
    runtime_.statistics.simulatedNanoseconds = now_ = horizon;
  }

  void employIdle(std::vector<VirtualWorker>& workers) {
    const std::uint64_t present = now_;
    for (VirtualWorker& worker : workers) {
      if (worker.task != nullptr) continue;
      now_ = std::max(worker.clock, present) + (runtime_.settings.grain == 0 ? 0 : kResume);
      if (assign(worker)) {
        worker.clock = now_;
      } else if (worker.index != 0) {
        break;
      }
    }
  }

  void wakeWorkers() override { news_ = true; }
  void awaitDropped(Lock& /*lock*/) override {}

  void chargeWork(std::int64_t inferences) override {
    now_ += inferences * (runtime_.native() != nullptr ? kNativeInference : kEmulatedInference);
  }
  void chargeSkip() override { now_ += kSkip; }
  // At grain 0 the point is to interleave finely, and the giver must not fall far behind.
  void chargeCopy(std::size_t bytes) override {
    if (runtime_.settings.grain != 0) now_ += kHandOver + bytes * kCopiedKilobyte / 1024;
  }

  std::uint64_t seed_;
  std::uint64_t now_ = 0;
  bool news_ = false;
};

}  // namespace

std::unique_ptr<Scheduler> makeSimulator(Runtime& runtime) {
  return std::make_unique<Simulator>(runtime);
}

}  // namespace orrery
