// What all the engines of a process share with each other, and with their host.
//
// This folder is the only place for such state: the environment, signals, the standard descriptors,
// a thread's locale and floating-point modes, and the limits of the container.
#pragma once

#include <cstdint>
#include <mutex>

#include "engine/process/spread_lock.hpp"

namespace orrery {

/// Guards the environment and the writing of native code. fork() holds it too, so a child never
/// finds either half changed. Take no other lock of Orrery's under it.
class ProcessLock {
 public:
  ProcessLock();

  /// How many forks this process and its ancestors have made. Memory that was mapped as shared at a
  /// lower count may be in use by another process.
  std::uint64_t forks() const;

 private:
  std::unique_lock<std::mutex> lock_;
};

/// One more in a forked child than in its parent, once there has been a ProcessLock.
std::uint64_t processGeneration();

/// fork() waits until no thread has one. Keep it while holding any lock that engines share through
/// a snapshot, so that a child can use the snapshot whatever other threads were doing.
class NoFork : SpreadLock::Reader {
 public:
  NoFork();
};

}  // namespace orrery
