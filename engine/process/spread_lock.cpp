#include "engine/process/spread_lock.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace orrery {

/// A reader that stays long may be waiting to read once more. So the writer lets go between tries.
void SpreadLock::lock() {
  constexpr int kLooks = 64;
  const auto isEmpty = [](const Lane& lane) { return lane.readers == 0; };
  while (true) {
    writing_.lock();
    isWanted_ = true;
    for (int look = 0; look < kLooks; ++look) {
      if (std::ranges::all_of(lanes_, isEmpty)) return;
      std::this_thread::yield();
    }
    unlock();
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

void SpreadLock::unlock() {
  isWanted_ = false;
  writing_.unlock();
}

void SpreadLock::unlockAlone() {
  for (Lane& lane : lanes_) lane.readers = 0;
  unlock();
}

}  // namespace orrery
