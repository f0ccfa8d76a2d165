#pragma once

#include <atomic>

namespace orrery {

/// Threads are numbered as they first ask. Where each takes one of a few *lanes* by its number,
/// those that were started together rarely share any.
inline unsigned threadNumber() {
  static std::atomic<unsigned> threads{0};
  thread_local unsigned number = 0;
  if (number == 0) number = threads.fetch_add(1, std::memory_order_relaxed) + 1;
  return number;
}

}  // namespace orrery
