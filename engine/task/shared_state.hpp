// What all the tasks of one engine share, besides the program.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/task/answer_tables.hpp"
#include "engine/task/globals.hpp"
#include "engine/task/simulated_costs.hpp"
#include "engine/terms/atoms/atom_table.hpp"
#include "engine/terms/budget.hpp"
#include "engine/terms/dialects.hpp"
#include "engine/terms/region.hpp"

namespace orrery {

class PrologSystem;
class SharedThreads;

enum class Sharing : std::uint8_t { Declared, All, None };
enum class NativeMode : std::uint8_t { Off, Hot, Always };
/// What a simulated worker is charged: a constant for each thing it does, or the time it took.
enum class SimulatedTime : std::uint8_t { Modelled, Measured };
enum class OccursCheck : std::uint8_t { Off, Fail, Error };
enum class OnUnknown : std::uint8_t { Error, Fail, Warning };

/// What the flags of SWI-Prolog change in its arithmetic. ISO's is not affected.
struct ArithmeticRules {
  bool prefersRationals = false;
  bool allowsOverflow = false;
  bool allowsZeroDivision = false;
  bool allowsUndefined = false;
};

struct Settings {
  unsigned workers = 1;
  /// Where their threads come from, or null if the engine starts its own.
  SharedThreads* threads = nullptr;
  /// If not 0, this many virtual workers run on the calling thread instead.
  unsigned simulatedWorkers = 0;
  /// How many processes take part in its searches, each with those workers, and which this is.
  unsigned ranks = 1;
  unsigned rank = 0;
  SimulatedTime simulatedTime = SimulatedTime::Modelled;
  Costs costs{};
  std::uint64_t seed = 0;
  Sharing sharing = Sharing::Declared;
  /// Least inferences between two hand-overs; adaptive if absent.
  std::optional<std::uint64_t> grain;
  std::size_t memoryLimit = std::size_t{1} << 30;
  NativeMode native = NativeMode::Hot;
  /// Collect the heap, clauses and atoms at every chance: for tests.
  bool alwaysCollect = false;
  /// Of `user`, and of every module that does not choose one.
  DialectId dialect = DialectId::Iso;
  OnUnknown onUnknown = OnUnknown::Error;
  OccursCheck occursCheck = OccursCheck::Off;
  ArithmeticRules arithmetic{};

  /// It runs the tasks of another rank's program; see parallel/ranks.hpp.
  bool isGuest() const { return rank != 0; }
  bool isModelled() const {
    return simulatedWorkers != 0 && simulatedTime == SimulatedTime::Modelled;
  }

  /// With the cores that the process may use as `workers`, and with ORRERY_NATIVE (off, on,
  /// always) and ORRERY_COLLECT (always) applied.
  static Settings fromEnvironment();
};

/// Totals since the engine was made. Any thread may read them at any time; they lag a little.
struct Statistics {
  using Counter = std::atomic<std::uint64_t>;
  Counter inferences{0};  // on all workers, wasted ones included
  Counter wastedInferences{0};
  Counter handOvers{0};
  Counter bytesCopied{0};
  Counter collections{0};
  Counter collectedBytes{0};
  Counter collectionNanoseconds{0};
  Counter simulatedNanoseconds{0};
  Counter nativePredicates{0};
  /// Those that were completed and published, and their answers.
  Counter tables{0};
  Counter tableAnswers{0};
  /// The tasks that were sent to other ranks, the inferences made there, and all messages.
  Counter remoteTasks{0};
  Counter remoteInferences{0};
  Counter messages{0};
  Counter messageBytes{0};
  Counter busyWorkers{0};  // at this moment
  /// Of the query that is running, as a guess; or 0 for none.
  std::atomic<double> shareDone{0};

  double usefulInferences() const {
    return static_cast<double>(inferences) - static_cast<double>(wastedInferences);
  }
};

struct SharedState {
  explicit SharedState(const Settings& initial);
  /// All but the tables.
  SharedState(const Settings& initial, Kinship kinship, const SharedState& other);

  /// Shows the global variables and the tables.
  void forEachRecord(const RecordVisitor& visit) const;

  /// An Exclusive builtin may change `onUnknown` and `occursCheck`. The rest stay as they are.
  Settings settings;
  const bool isSnapshot = false;
  Statistics statistics;
  AtomTable atoms;
  /// The highest memory limit of this engine and of those that it descends from.
  const std::size_t familyLimit;
  /// For what a program stores: clauses, predicates, global variables, streams, flags, operators.
  Budget storage;
  /// For what the engine makes of its clauses: code and indexes.
  Budget caches;
  Globals globals;
  /// Null until a predicate is tabled.
  std::unique_ptr<AnswerTables> tables;
  /// The state of the random number generator. Only a due task may touch it.
  std::uint64_t randomState;
  std::uint64_t queriesStarted = 0;
  /// The engine only carries this to the builtins.
  PrologSystem* prolog = nullptr;
};

}  // namespace orrery
