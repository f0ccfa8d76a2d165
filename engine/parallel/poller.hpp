// Gives the host's thread back to the host for a moment, at intervals, while a query runs.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

namespace orrery {

class Poller {
 public:
  static constexpr std::chrono::milliseconds kInterval{50};

  void setHook(std::function<void()> hook) { hook_ = std::move(hook); }
  /// The calling thread is the one that asks for answers from now on.
  void adoptThread() { host_.store(std::this_thread::get_id(), std::memory_order_relaxed); }

  /// Whether there is a hook for the calling thread to run.
  bool isWanted() const {
    return host_.load(std::memory_order_relaxed) == std::this_thread::get_id() && hook_;
  }
  /// Any worker may call this, when it holds no lock.
  void pollIfDue() {
    if (!isWanted() || Clock::now() < next_) return;
    next_ = Clock::time_point::max();
    hook_();
    next_ = Clock::now() + kInterval;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::atomic<std::thread::id> host_{};
  // Only the host's thread uses these.
  std::function<void()> hook_;
  Clock::time_point next_{};
};

}  // namespace orrery
