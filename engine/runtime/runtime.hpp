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
  /// To freeze another, which must be running nothing ahead, keep a BaseReader of its Database.
  Runtime(const Settings& settings, Kinship kinship, Runtime& other);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Database& database() const { return *database_; }
  Linker& linker() const { return *linker_; }
  /// A snapshot has none.
  Scheduler& scheduler() const { return *scheduler_; }

 protected:
  /// For a snapshot that has all its parts. Lets go of the atoms that only the other's queries had.
  /// Throws std::logic_error if it has stored a continuation, which points into the other's code.
  void finishFreezing();

 private:
  std::unique_ptr<Linker> makeLinker(Linker* lender);

  // Each refers to those before it.
  std::unique_ptr<NativeCompiler> native_;
  std::unique_ptr<Database> database_;
  std::unique_ptr<Linker> linker_;
  std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace orrery
