// A Runtime with its builtins, and the state that only they know of. Its constructor lists every
// table of builtins, and so is in the last folder: builtins/system/prolog_system.cpp.
#pragma once

#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "builtins/common/stopwatch.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/task/context.hpp"

namespace orrery {

class Io;
class Library;
class Sources;
struct Engines;
struct Flags;

struct PrologOptions {
  /// False denies the program files, the shell and the environment.
  bool systemAccess = true;
  /// The value of the flag argv.
  std::vector<std::string> arguments;
  /// Each a Name/Arity whose library definition wins over a file's.
  std::vector<std::string> kept;
};

class PrologSystem : public Runtime {
 public:
  PrologSystem(const Settings& settings, PrologOptions options);
  /// Only for `freeze`, and to extend what that has made.
  PrologSystem(const Settings& settings, PrologOptions options, Kinship kinship,
               PrologSystem& other);
  ~PrologSystem();

  /// The program as it is now, for any number of engines to extend. It runs no queries itself. Only
  /// for a task that is due.
  static std::unique_ptr<PrologSystem> freeze(Context& context);

  const PrologOptions options;
  Stopwatch stopwatch;
  /// For the flags, operators, character conversions and environment that the program has made.
  Charge settingsCharge{storage};
  /// Of each NAME=VALUE that has been charged for.
  std::unordered_set<std::size_t> environmentHashes;

  /// Streams, operators and the other state of reading and writing.
  Io& io() const { return *io_; }
  Flags& flags() const { return *flags_; }
  Library& library() const { return *library_; }
  Sources& sources() const { return *sources_; }
  Engines& engines() const { return *engines_; }

 private:
  std::unique_ptr<Flags> flags_;
  std::unique_ptr<Io> io_;
  /// Null if it extends a snapshot, whose libraries it then uses.
  std::unique_ptr<Library> ownLibrary_;
  Library* library_;
  std::unique_ptr<Sources> sources_;
  /// Last, since their cleanup handlers run when they are destroyed.
  std::unique_ptr<Engines> engines_;

 public:
  /// Whatever embeds this system, for its own builtins to find.
  void* host = nullptr;
  /// Calls a function that runs another search. The API has it called on a stack with room to
  /// spare.
  void (*runNested)(const std::function<void()>&) = [](const std::function<void()>& run) { run(); };
};

/// Call before a flag, an operator or the like goes from one size to another.
inline void chargeSetting(Context& context, std::size_t before, std::size_t after) {
  PrologSystem& prolog = context.prolog();
  if (after > before) context.requireRoom(prolog.storage, [&] { return after - before; });
  prolog.settingsCharge.set(prolog.settingsCharge.bytes() + after - before);
}

}  // namespace orrery
