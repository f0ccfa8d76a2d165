// The locks that an engine's workers share. Use these and not the standard ones, so that the
// simulator's measured clock can make its virtual workers queue for them.
#pragma once

#include <mutex>

namespace orrery {

/// Is told of the locks that one thread takes.
class LockObserver {
 public:
  virtual ~LockObserver() = default;
  virtual void acquired(const void* mutex) = 0;
  virtual void released(const void* mutex) = 0;

  /// The calling thread's observer, or null.
  static inline thread_local LockObserver* current = nullptr;
};

/// One turn of a loop that waits for another core.
inline void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#endif
}

template <class Standard>
class ObservedMutex {
 public:
  /// Most locks are held only briefly, which makes them better to spin for than to sleep for.
  void lock() {
    int tries = 0;
    for (; tries < kTries && !mutex_.try_lock(); ++tries) {
      for (int pause = 0; pause <= tries / 4; ++pause) relax();
    }
    if (tries == kTries) mutex_.lock();
    if (LockObserver* observer = LockObserver::current) observer->acquired(this);
  }
  void unlock() {
    if (LockObserver* observer = LockObserver::current) observer->released(this);
    mutex_.unlock();
  }

 private:
  static constexpr int kTries = 64;

  Standard mutex_;
};

using Mutex = ObservedMutex<std::mutex>;
using RecursiveMutex = ObservedMutex<std::recursive_mutex>;

}  // namespace orrery
