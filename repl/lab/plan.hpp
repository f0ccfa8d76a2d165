// What the command line asks the lab to measure.
#pragma once

#include <variant>

#include "api/orrery.hpp"

namespace orrery::repl::lab {

/// One program and goal, with one choice of declarations.
struct Subject {
  std::string label{};
  std::vector<std::string> files{};
  std::string goal{};
  /// What follows `:- parallel`, or nothing.
  std::string declarations{};
  bool ignoresOwnDeclarations = false;
  Parallelism parallelism = Parallelism::Declared;
  bool recorded = true;
};

struct Crew {
  unsigned workers = 1;
  bool simulated = false;
  /// Of a simulated crew.
  ClockKind clock = ClockKind::Modelled;

  bool isRepeatable() const { return simulated && clock == ClockKind::Modelled; }
  const char* kind() const { return simulated ? "simulated" : "real"; }
  const char* clockName() const;
  bool operator==(const Crew&) const = default;
};

struct Plan {
  EngineOptions engine;
  std::vector<Subject> subjects;
  /// Real before simulated, and the smallest first.
  std::vector<Crew> crews;
  unsigned cores = 1;
  unsigned runs = 5;
  unsigned seeds = 3;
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

  unsigned runsOf(Crew crew) const;
};

/// For --help or wrong usage, prints what it has to say and gives the exit status instead.
std::variant<Plan, int> parsePlan(std::span<const std::string> words);

}  // namespace orrery::repl::lab
