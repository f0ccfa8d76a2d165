#include "repl/command_line.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace orrery::repl {
namespace {

constexpr std::uint64_t kMostWorkers = 1024;
constexpr std::uint64_t kMostRanks = 1 << 20;
constexpr std::size_t kLeastMemory = std::size_t{8} << 20;

constexpr Usage kUsage{
    "orrery", "[FILE...] [-- ARGS]",
    "Orrery, a parallel Prolog: loads the files, then runs the goals.",
    "With no goal, Orrery enters its top level. Words after -- go to the flag argv.\n"
    "A script starts with the line: #!/usr/bin/env -S orrery --script\n"
    "`orrery lab --help` tells how to measure a goal on several numbers of workers.\n"
    "Exit status: 0 success, 1 a goal failed or --check warned, 2 an error; halt(N) gives N."};

std::size_t memoryLimitFor(std::string_view text) {
  const std::optional<std::size_t> size = parseSize(text);
  if (!size || *size < kLeastMemory) {
    reject("--memory-limit", "a size of 8M or more, such as 512M or 4G", text);
  }
  return *size;
}

bool isPredefined(std::string_view name, std::string_view arity) {
  return Engine({.workers = 1})
      .once("catch(functor(Head, Name, Arity), _, fail), predicate_property(Head, defined)",
            {{"Name", Term::rawAtom(name)}, {"Arity", Term::integer(arity)}})
      .has_value();
}

const std::string& indicatorFor(const std::string& text) {
  const std::size_t slash = text.rfind('/');
  if (slash == std::string::npos || slash == 0 || slash + 1 == text.size() ||
      text.find_first_not_of("0123456789", slash + 1) != std::string::npos) {
    reject("--keep", "NAME/ARITY", text);
  }
  if (!isPredefined(text.substr(0, slash), text.substr(slash + 1))) {
    reject("--keep", "a predicate of the library", text);
  }
  return text;
}

void checkCosts(const char* option, std::string_view preset, const SimulatedCosts& changes) {
  try {
    simulatedCosts(preset, changes);
  } catch (const std::invalid_argument& problem) {
    reject(option, problem.what());
  }
}

/// In nanoseconds, as is the next.
double latencyFor(std::string_view text) {
  const std::optional<double> microseconds = parseDecimal(text);
  if (!microseconds || *microseconds < 0 || *microseconds > 1e5) {
    reject("--latency", "a number of microseconds from 0 to 100000", text);
  }
  return *microseconds * 1000;
}

double byteTimeFor(std::string_view text) {
  const std::optional<std::size_t> size = parseSize(text);
  if (!size || *size < std::size_t{1} << 20) {
    reject("--bandwidth", "a size of 1M or more, such as 100M or 10G", text);
  }
  return 1e9 / static_cast<double>(*size);
}

Dialect dialectFor(std::string_view text) {
  try {
    return dialectNamed(text);
  } catch (const std::invalid_argument&) {
    reject("--dialect", "iso or swi", text);
  }
}

bool isScript(const std::string& path) {
  // Looking into a pipe would take its first bytes away.
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  std::ifstream file(path);
  return file.get() == '#' && file.get() == '!';
}

std::vector<Option> optionsFor(CommandLine& line) {
  EngineOptions& engine = line.engine;
  std::vector<Option> options{
      {"-g,--goal", "GOAL", "Run once after loading, then exit; may be repeated",
       [&](Word text) { line.goals.push_back(text); }},
      {"-i,--interactive", nullptr, "Enter the top level after the goals",
       [&](Word) { line.entersTopLevel = true; }},
      {"--check", nullptr, "Report mistakes in the files, and do not run the program",
       [&](Word) { line.onlyChecks = true; }},
      {"-w,--workers", "N", "Threads; default: the cores this process may use",
       [&](Word text) { engine.workers = workersFor("--workers", text); }},
      {"--parallel", "WHICH", "Choice points to share: declared (default), all or none",
       [&](Word text) { engine.parallelism = parallelismFor(text); }},
      {"--simulate", "N", "Run N virtual workers on one thread and a virtual clock",
       [&](Word text) { engine.simulatedWorkers = workersFor("--simulate", text); }},
      {"--clock", "WHICH", "The virtual clock: modelled (default, repeatable) or measured",
       [&](Word text) {
         engine.clock = clockFor(text);
         line.simulatorOption = "--clock";
       }},
      {"--costs", "PRESET", "The simulated machine: calibrated (default), ideal or dear",
       [&](Word text) {
         line.preset = presetFor(text);
         line.simulatorOption = "--costs";
       }},
      {"--cost", "NAME=NS", "Change one of its costs, such as hand_over=20000; may be repeated",
       [&](Word text) {
         const auto [name, nanoseconds] = costFor(text);
         engine.costs[name] = nanoseconds;
         line.simulatorOption = "--cost";
       }},
      {"--ranks", "N", "Simulate N machines with those workers; or use N of an MPI job",
       [&](Word text) { line.ranks = ranksFor(text); }},
      {"--latency", "US", "Between them, in microseconds; default 100",
       [&](Word text) {
         engine.costs["latency"] = latencyFor(text);
         line.simulatorOption = "--latency";
       }},
      {"--bandwidth", "SIZE", "Of each one's link, in bytes a second; such as 100M; default 1G",
       [&](Word text) {
         engine.costs["sent_byte"] = byteTimeFor(text);
         line.simulatorOption = "--bandwidth";
       }},
  };
  addEngineOptions(options, engine);
  options.push_back({"--stats", nullptr, "Report the run's figures on standard error",
                     [&](Word) { line.showsStatistics = true; }});
  return options;
}

Option scriptOption(std::optional<std::string>& script) {
  return {"--script", "FILE", "Load FILE, and give it every word that follows",
          [&script](Word text) { script = text; }};
}

struct SortedWords {
  /// Options and files.
  std::vector<std::string> ours;
  std::vector<std::string> arguments;
};

// `./script a -5` arrives as `orrery ./script a -5`. So after a #! script, whatever is not one of
// our options is an argument, unless --check has said that it will not run.
SortedWords sortWords(std::span<const std::string> words) {
  CommandLine seen;
  std::optional<std::string> script;
  std::vector<Option> options = optionsFor(seen);
  options.push_back(scriptOption(script));

  // Trying an option takes a tenth of a millisecond.
  const bool mayHaveScript = std::ranges::any_of(
      words, [](Word word) { return word.starts_with("--script") || isScript(word); });
  SortedWords sorted;
  bool hasFile = false;
  bool afterScript = false;
  auto next = words.begin();
  for (const auto separator = std::ranges::find(words, "--"); next != separator && !script;) {
    if (const std::size_t length = mayHaveScript ? lengthOfOption(options, {next, separator}) : 0) {
      sorted.ours.insert(sorted.ours.end(), next, next + std::ptrdiff_t(length));
      next += std::ptrdiff_t(length);
      continue;
    }
    (afterScript ? sorted.arguments : sorted.ours).push_back(*next);
    if (!std::exchange(hasFile, true) && !seen.onlyChecks && isScript(*next)) {
      afterScript = true;
      options.pop_back();
    }
    ++next;
  }
  if (!script && next != words.end()) ++next;
  sorted.arguments.insert(sorted.arguments.end(), next, words.end());
  return sorted;
}

}  // namespace

ClockKind clockFor(std::string_view text) {
  for (const ClockKind clock : {ClockKind::Modelled, ClockKind::Measured}) {
    if (text == nameOf(clock)) return clock;
  }
  reject("--clock", "modelled or measured", text);
}

const char* nameOf(ClockKind clock) {
  return clock == ClockKind::Measured ? "measured" : "modelled";
}

Parallelism parallelismFor(std::string_view text) {
  if (text == "declared") return Parallelism::Declared;
  if (text == "all") return Parallelism::All;
  if (text == "none") return Parallelism::None;
  reject("--parallel", "declared, all or none", text);
}

unsigned workersFor(std::string_view option, std::string_view text) {
  return static_cast<unsigned>(numberFor(option, text, 1, kMostWorkers));
}

unsigned ranksFor(std::string_view text) {
  return static_cast<unsigned>(numberFor("--ranks", text, 1, kMostRanks));
}

const std::string& presetFor(const std::string& text) {
  checkCosts("--costs", text, {});
  return text;
}

std::pair<std::string, double> costFor(std::string_view text) {
  const std::size_t sign = text.find('=');
  const auto nanoseconds = sign == text.npos ? std::nullopt : parseDecimal(text.substr(sign + 1));
  if (!nanoseconds) reject("--cost", "NAME=NANOSECONDS, such as hand_over=20000", text);
  std::pair<std::string, double> cost(text.substr(0, sign), *nanoseconds);
  checkCosts("--cost", kDefaultPreset, {cost});
  return cost;
}

void requireCharged(const SimulatedCosts& changes, ClockKind clock) {
  for (const auto& [cost, nanoseconds] : changes) {
    if (isCharged(cost, clock)) continue;
    throw std::invalid_argument("--cost: the " + std::string(nameOf(clock)) +
                                " clock does not charge " + cost +
                                "; choose the other with --clock");
  }
}

void addEngineOptions(std::vector<Option>& options, EngineOptions& engine) {
  options.insert(
      options.end(),
      {{"--dialect", "NAME", "The Prolog that files are in: iso (default), or swi for SWI-Prolog's",
        [&](Word text) { engine.dialect = dialectFor(text); }},
       {"--grain", "N", "Least inferences between hand-overs; default: adaptive",
        [&](Word text) { engine.grain = numberFor("--grain", text, 0, kAnyNumber); }},
       {"--seed", "S", "Choose the simulated schedule",
        [&](Word text) { engine.seed = numberFor("--seed", text, 0, kAnyNumber); }},
       {"--keep", "NAME/ARITY", "Keep the library's definition over the file's",
        [&](Word text) { engine.kept.push_back(indicatorFor(text)); }},
       {"--memory-limit", "SIZE",
        "For each of stacks, database, code and atoms; such as 512M or 4G",
        [&](Word text) { engine.memoryLimit = memoryLimitFor(text); }}});
}

std::variant<CommandLine, int> parseCommandLine(std::span<const std::string> words,
                                                const EngineOptions& initial) {
  CommandLine line;
  line.engine = initial;
  std::optional<std::string> script;
  std::vector<Option> options = optionsFor(line);
  options.push_back(scriptOption(script));
  SortedWords sorted = sortWords(words);
  const auto operands = parseOptions(kUsage, options, sorted.ours);
  if (const int* status = std::get_if<int>(&operands)) return *status;
  if (line.simulatorOption != nullptr) {
    if (line.engine.simulatedWorkers == 0) {
      return wrongUsage(kUsage, std::string(line.simulatorOption) + kNeedsSimulation);
    }
    try {
      requireCharged(line.engine.costs, line.engine.clock);
    } catch (const std::invalid_argument& problem) {
      return wrongUsage(kUsage, problem.what());
    }
    line.engine.costs = simulatedCosts(line.preset, line.engine.costs);
  }
  const bool isSimulated = line.engine.simulatedWorkers != 0;
  if (line.ranks && !isSimulated && !initial.network) return wrongUsage(kUsage, kNeedsJob);
  line.engine.ranks = line.ranks.value_or(isSimulated ? 1 : initial.ranks);
  line.files = std::get<Operands>(operands);
  if (std::ranges::count(line.files, "lab") != 0) {
    return wrongUsage(kUsage, "`lab` must be the first word; a file of that name is ./lab");
  }
  line.engine.arguments = std::move(sorted.arguments);
  line.engine.arguments.insert(line.engine.arguments.begin(),
                               script.value_or(line.files.empty() ? "orrery" : line.files.front()));
  if (script) line.files.push_back(*script);
  if (!line.onlyChecks) {
    if (line.goals.empty()) line.entersTopLevel = true;
  } else if (line.files.empty()) {
    return wrongUsage(kUsage, "--check needs a file");
  } else if (line.entersTopLevel || !line.goals.empty()) {
    return wrongUsage(kUsage, "--check runs no goals; to check and then go on, use -g check");
  }
  return line;
}

}  // namespace orrery::repl
