#include "engine/process/process_lock.hpp"

#include <pthread.h>

#include <new>

namespace orrery {
namespace {

struct ProcessState {
  SpreadLock forking;
  std::mutex mutex;
  std::uint64_t forks = 0;
  std::uint64_t generation = 0;
};
constinit ProcessState processState;

void lockForFork() {
  processState.forking.lock();
  processState.mutex.lock();
  ++processState.forks;
}

void unlockInParent() {
  processState.mutex.unlock();
  processState.forking.unlock();
}

void unlockInChild() {
  ++processState.generation;
  processState.mutex.unlock();
  processState.forking.unlockAlone();
}

}  // namespace

ProcessLock::ProcessLock() {
  static const int kFailure = ::pthread_atfork(lockForFork, unlockInParent, unlockInChild);
  if (kFailure != 0) throw std::bad_alloc();
  lock_ = std::unique_lock(processState.mutex);
}

std::uint64_t ProcessLock::forks() const { return processState.forks; }

std::uint64_t processGeneration() { return processState.generation; }

NoFork::NoFork() : Reader(processState.forking) {}

}  // namespace orrery
