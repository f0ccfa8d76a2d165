// Makes single runs, each in an engine of its own.
#pragma once

#include <set>

#include "repl/console.hpp"
#include "repl/lab/plan.hpp"
#include "repl/lab/profile.hpp"

namespace orrery::repl::lab {

enum class Ending : std::uint8_t { Succeeded, Failed, Threw, Halted, TimedOut, NotLoaded };
const char* nameOf(Ending ending);

struct Trial {
  Ending ending = Ending::Succeeded;
  /// The message of an ending that has one.
  std::string problem;
  /// These leave out loading. On a simulated crew the time is the simulator's.
  double seconds = 0;
  EngineStatistics totals;
  /// What the goal printed on standard output, and then its answer.
  std::string transcript;
  /// Absent if the run was not recorded, or was too long to be.
  std::optional<Profile> profile;
  std::optional<Timeline> timeline;

  bool succeeded() const { return ending == Ending::Succeeded; }
  double wastedShare() const;
};

class Bench {
 public:
  explicit Bench(const Plan& plan) : plan_(plan) {}
  ~Bench() { console_.hideStatus(); }

  const Plan& plan() const { return plan_; }

  /// Tells the user what the next trials are for.
  void announce(std::string stage);
  /// Each round has a seed of its own. A grain overrides the plan's.
  Trial run(const Subject& subject, Crew crew, unsigned round = 0,
            std::optional<std::uint64_t> grain = {});

 private:
  void relayOnce(const std::string& messages);

  const Plan& plan_;
  Console console_;
  std::string stage_;
  std::set<std::string> relayed_;
};

}  // namespace orrery::repl::lab
