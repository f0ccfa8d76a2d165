#include "engine/process/process_lock.hpp"

#include <pthread.h>

#include <new>

namespace orrery {
namespace {

struct ProcessState {
  std::mutex mutex;
  std::uint64_t forks = 0;
};
constinit ProcessState processState;

void lockForFork() {
  processState.mutex.lock();
  ++processState.forks;
}

void unlockAfterFork() { processState.mutex.unlock(); }

}  // namespace

ProcessLock::ProcessLock() {
  static const int kFailure = ::pthread_atfork(lockForFork, unlockAfterFork, unlockAfterFork);
  if (kFailure != 0) throw std::bad_alloc();
  lock_ = std::unique_lock(processState.mutex);
}

std::uint64_t ProcessLock::forks() const { return processState.forks; }

}  // namespace orrery
