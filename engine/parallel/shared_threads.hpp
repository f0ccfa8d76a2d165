// Threads that the workers of many engines take turns on. None is started until it is needed.
//
// Nobody ever waits for one: an engine that finds none free goes on with the workers that it has.
// Any thread may call any function. A forked child starts threads of its own.
#pragma once

#include <atomic>
#include <functional>

namespace orrery {

class SharedThreads {
 public:
  explicit SharedThreads(unsigned count);
  /// No job may be running.
  ~SharedThreads();
  SharedThreads(const SharedThreads&) = delete;
  SharedThreads& operator=(const SharedThreads&) = delete;

  const unsigned count;
  /// That the process could use when it was made.
  const unsigned cores;

  /// Those that are not reserved.
  unsigned available();
  /// False if there is none.
  bool reserve();
  /// On a thread that has been reserved, which is free again when the job returns or this throws.
  void run(std::function<void()> job);

 private:
  struct Crew;

  Crew& crew();

  std::atomic<Crew*> crew_;
};

}  // namespace orrery
