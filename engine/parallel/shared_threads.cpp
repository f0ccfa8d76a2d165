#include "engine/parallel/shared_threads.hpp"

#include <condition_variable>
#include <memory>
#include <thread>
#include <vector>

#include "engine/process/cores.hpp"
#include "engine/process/process_lock.hpp"

namespace orrery {

/// The threads of one process.
struct SharedThreads::Crew {
  explicit Crew(unsigned count) : available(count) {}

  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      bell.wait(lock, [this] { return !jobs.empty() || closing; });
      if (jobs.empty()) return;
      const std::function<void()> job = std::move(jobs.back());
      jobs.pop_back();
      --idle;
      lock.unlock();
      job();
      lock.lock();
      ++idle;
      ++available;
    }
  }

  const std::uint64_t generation = processGeneration();
  /// That of the parent process, whose locks and threads must not be touched.
  Crew* abandoned = nullptr;
  std::atomic<unsigned> available;

  std::mutex mutex;
  std::condition_variable bell;
  std::vector<std::function<void()>> jobs;
  std::vector<std::thread> threads;
  std::size_t idle = 0;
  bool closing = false;
};

SharedThreads::SharedThreads(unsigned count)
    : count(count), cores(usableCores()), crew_(new Crew(count)) {}

SharedThreads::~SharedThreads() {
  if (crew_.load()->generation != processGeneration()) return;
  const std::unique_ptr<Crew> own(crew_);
  {
    const std::lock_guard lock(own->mutex);
    own->closing = true;
  }
  own->bell.notify_all();
  for (std::thread& thread : own->threads) thread.join();
}

SharedThreads::Crew& SharedThreads::crew() {
  Crew* known = crew_;
  if (known->generation == processGeneration()) return *known;
  auto fresh = std::make_unique<Crew>(count);
  fresh->abandoned = known;
  return crew_.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

unsigned SharedThreads::available() { return crew().available.load(std::memory_order_relaxed); }

bool SharedThreads::reserve() {
  std::atomic<unsigned>& available = crew().available;
  unsigned seen = available;
  while (seen != 0 && !available.compare_exchange_weak(seen, seen - 1)) continue;
  return seen != 0;
}

void SharedThreads::run(std::function<void()> job) {
  Crew& own = crew();
  try {
    const std::lock_guard lock(own.mutex);
    if (own.idle == own.jobs.size()) {
      own.threads.emplace_back(&Crew::serve, &own);
      ++own.idle;
    }
    own.jobs.push_back(std::move(job));
  } catch (...) {
    ++own.available;
    throw;
  }
  own.bell.notify_one();
}

}  // namespace orrery
