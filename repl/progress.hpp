// The live line of a long search: time, inferences, busy workers and the share that is done.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "api/orrery.hpp"
#include "repl/console.hpp"

namespace orrery::repl {

/// Watches the search that runs while it lives. Costs nothing if the console cannot show it.
class Progress {
 public:
  Progress(Console& console, const Engine& engine);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

 private:
  void watch();

  Console& console_;
  const Engine& engine_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool ended_ = false;
  std::thread watcher_;
};

}  // namespace orrery::repl
