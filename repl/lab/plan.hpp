// What the command line asks the lab to measure.
#pragma once

#include <variant>

#include "repl/lab/subjects.hpp"

namespace orrery::repl::lab {

struct Crew {
  /// On all its ranks together.
  unsigned workers = 1;
  bool simulated = false;
  /// Of a simulated crew.
  ClockKind clock = ClockKind::Modelled;
  unsigned ranks = 1;

  unsigned workersOfRank() const { return workers / ranks; }
  bool isRepeatable() const { return simulated && clock == ClockKind::Modelled; }
  /// No seed changes what one worker does.
  bool isExact() const { return isRepeatable() && workers == 1; }
  const char* kind() const { return simulated ? "simulated" : "real"; }
  const char* clockName() const;
  bool operator==(const Crew&) const = default;
};

struct Plan {
  /// All its words, for the record.
  std::vector<std::string> command;
  EngineOptions engine;
  std::vector<Subject> subjects;
  /// Clauses that take the place of their predicates' own, and goals that are run after that.
  std::vector<std::string> replacements;
  std::vector<std::string> setups;
  /// Real before simulated, and the smallest first.
  std::vector<Crew> crews;
  unsigned cores = 1;
  std::string processor;
  unsigned runs = 5;
  unsigned seeds = 3;
  /// A run calls the goal so often untimed, and then until so many seconds have passed.
  unsigned warmUps = 0;
  double leastSeconds = 0;
  std::optional<double> timeout;
  unsigned spanWorkers = 256;
  bool advises = false;
  unsigned adviceWorkers = 8;
  /// Lines of output that hold any of these are not compared.
  std::vector<std::string> ignored;
  bool quiet = false;

  // Files to write, if not empty.
  std::string json;
  std::string csv;
  std::string trace;
  std::string html;
  std::string svg;

  bool hasRanks() const;
  unsigned runsOf(Crew crew) const;
  /// Each has one run of every row that needs one more, and a seed of its own.
  unsigned rounds() const;
  std::uint64_t seedOf(unsigned round) const { return engine.seed + round * 1'000'003ULL; }
};

/// For --help or wrong usage, prints what it has to say and gives the exit status instead.
std::variant<Plan, int> parsePlan(std::span<const std::string> words, const EngineOptions& initial);

}  // namespace orrery::repl::lab
