// Owns the parts of the engine, and joins them: the state that tasks share, the program, the
// linker, the native compiler and the scheduler. It has no builtins. A Search runs a query in it.
#pragma once

#include <memory>

#include "engine/program/database.hpp"
#include "engine/task/shared_state.hpp"

namespace orrery {

class Linker;
class NativeCompiler;
class Scheduler;

class Runtime : public SharedState {
 public:
  explicit Runtime(const Settings& settings);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Database& database() const { return *database_; }
  Linker& linker() const { return *linker_; }
  Scheduler& scheduler() const { return *scheduler_; }

 private:
  // Each refers to those before it.
  std::unique_ptr<NativeCompiler> native_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<Linker> linker_;
  std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace orrery
