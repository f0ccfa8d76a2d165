// A lock for many readers and a rare writer. Each reader writes only to its own thread's lane, so
// readers do not slow each other. A reader may take it many times over, but must not ask to write.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "engine/process/cache_line.hpp"
#include "engine/process/thread_number.hpp"

namespace orrery {

class SpreadLock {
 public:
  class Reader {
   public:
    explicit Reader(SpreadLock& lock) : readers_(lock.lanes_[threadNumber() % kLanes].readers) {
      for (++readers_; lock.isWanted_; ++readers_) {
        --readers_;
        const std::lock_guard wait(lock.writing_);
      }
    }
    ~Reader() { --readers_; }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

   private:
    std::atomic<unsigned>& readers_;
  };

  void lock();
  void unlock();
  /// For a forked child, which lacks the threads that were about to step back.
  void unlockAlone();

 private:
  static constexpr unsigned kLanes = 32;

  struct alignas(kCacheLine) Lane {
    std::atomic<unsigned> readers{0};
  };

  std::array<Lane, kLanes> lanes_{};
  std::atomic<bool> isWanted_{false};
  std::mutex writing_;
};

}  // namespace orrery
