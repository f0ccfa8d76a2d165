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
  /// The mean of so many timed calls of the goal. On a simulated crew it is the simulator's time.
  double seconds = 0;
  std::uint64_t calls = 0;
  /// Of the very first call and the last, which differ if the goal changes what it works on.
  std::uint64_t firstInferences = 0;
  std::uint64_t lastInferences = 0;

  // The rest are of the first timed call.
  EngineStatistics totals;
  /// Variables with the texts of their values.
  std::vector<std::pair<std::string, std::string>> answer;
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
  /// The first answer of a query about the subject's program, if that loads and it has one.
  std::optional<Answer> ask(const Subject& subject, std::string_view query,
                            const Parameters& parameters);

 private:
  EngineOptions optionsFor(const Subject& subject, Crew crew) const;
  void relayOnce(const std::string& messages);

  const Plan& plan_;
  Console console_;
  std::string stage_;
  std::set<std::string> relayed_;
};

}  // namespace orrery::repl::lab
