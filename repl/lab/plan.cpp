#include "repl/lab/plan.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <fstream>

namespace orrery::repl::lab {
namespace {

constexpr unsigned kMostRuns = 10'000;

constexpr Usage kLabUsage{
    "orrery lab", "FILE... -g GOAL [-- ARGS]",
    "Measures a goal on several numbers of workers, and shows where the time goes.",
    "Each goal is measured with each choice of --param, --declare, --only, --parallel, --record,\n"
    "--costs and --cost. Times and speed-ups come with 95% confidence intervals.\n"
    "A report whose FILE is - goes to standard output, in place of the tables.\n"
    "Exit status: 0 all runs succeeded, 1 a goal failed, 2 an error or a time-out."};

struct Request {
  Plan plan;
  Sweep sweep;
  std::optional<ClockKind> clock;
  std::optional<unsigned> runs;
  std::vector<unsigned> ranks;
};

double secondsFor(const char* option, std::string_view text) {
  const double seconds = parseDecimal(text).value_or(0);
  if (seconds <= 0 || seconds >= 1e9) reject(option, "a number of seconds above 0", text);
  return seconds;
}

std::vector<Option> optionsFor(Request& request) {
  Plan& plan = request.plan;
  const auto crews = [&plan](const char* option, bool simulated) {
    return [&plan, option, simulated](Word list) {
      for (Word item : itemsOf(list)) plan.crews.push_back({workersFor(option, item), simulated});
    };
  };
  const auto count = [](const char* option, auto& field) {
    return [option, &field](Word text) {
      field = static_cast<unsigned>(numberFor(option, text, 1, kMostRuns));
    };
  };
  const auto file = [](const char* option, std::string& field) {
    return [option, &field](Word text) {
      if (text.empty()) reject(option, "a file name", text);
      field = text;
    };
  };

  std::vector<Option> options;
  request.sweep.addOptions(options);
  options.insert(
      options.end(),
      {{"--setup", "GOAL", "Run it after loading, untimed; may be repeated",
        [&](Word text) { plan.setups.push_back(text); }},
       {"--replace", "CLAUSE", "Put it in place of its predicate's clauses; may be repeated",
        [&](Word text) { plan.replacements.push_back(text); }},
       {"-w,--workers", "N,...", "Numbers of threads; default: 1, 2, 4 ... up to the cores",
        crews("--workers", false)},
       {"--simulate", "N,...", "Numbers of virtual workers", crews("--simulate", true)},
       {"--ranks", "N,...", "Numbers of machines that each have those workers",
        [&](Word list) {
          for (Word item : itemsOf(list)) request.ranks.push_back(ranksFor(item));
        }},
       {"--clock", "WHICH", "The virtual clock: modelled (default, repeatable) or measured",
        [&](Word text) { request.clock = clockFor(text); }},
       {"--runs", "N", "Runs of each real or measured row; default 5",
        count("--runs", request.runs)},
       {"--seeds", "N", "Runs of each modelled row; default 3; at most --runs, if that is given",
        count("--seeds", plan.seeds)},
       {"--warmup", "N", "Begin each run with N untimed calls of the goal; default 0",
        [&](Word text) { plan.warmUps = numberFor("--warmup", text, 0, kMostRuns); }},
       {"--min-time", "SECONDS", "Call a short goal again and again for so long, and take the mean",
        [&](Word text) { plan.leastSeconds = secondsFor("--min-time", text); }},
       {"--timeout", "SECONDS", "Stop a run after this much real time",
        [&](Word text) { plan.timeout = secondsFor("--timeout", text); }},
       {"--ignore", "TEXT", "Do not compare lines of output that hold this; may be repeated",
        [&](Word text) { plan.ignored.push_back(text); }},
       {"--span-workers", "N", "Most virtual workers in extra runs for the span; default 256",
        [&](Word text) { plan.spanWorkers = workersFor("--span-workers", text); }},
       {"--advise", nullptr, "Try declarations in the simulator, and print those that help",
        [&](Word) { plan.advises = true; }},
       {"--advise-for", "N", "The same, for N workers instead of 8",
        [&](Word text) {
          plan.advises = true;
          plan.adviceWorkers = workersFor("--advise-for", text);
          if (plan.adviceWorkers == 1) reject("--advise-for", "2 workers or more", text);
        }},
       {"--json", "FILE", "Write all the figures", file("--json", plan.json)},
       {"--csv", "FILE", "Write the table", file("--csv", plan.csv)},
       {"--trace", "FILE", "Write the timelines for Perfetto", file("--trace", plan.trace)},
       {"--html", "FILE", "Write a page with plots", file("--html", plan.html)},
       {"--svg", "FILE", "Write the plot of speed-up alone", file("--svg", plan.svg)},
       {"-q,--quiet", nullptr, "Show no progress", [&](Word) { plan.quiet = true; }}});
  addEngineOptions(options, plan.engine);
  return options;
}

std::string processorName() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != line.npos) return line.substr(colon + 2);
  }
  // Not every kind of processor has a name there.
  utsname system{};
  ::uname(&system);
  return system.machine;
}

/// With no numbers given, a real crew has the ranks of the job.
std::vector<Crew> spreadOver(const std::vector<unsigned>& numbers, const Plan& plan) {
  std::vector<Crew> crews;
  for (const Crew crew : plan.crews) {
    const std::vector usual{crew.simulated ? 1 : plan.engine.ranks};
    for (const unsigned ranks : numbers.empty() ? usual : numbers) {
      crews.push_back({crew.workers * ranks, crew.simulated, crew.clock, ranks});
    }
  }
  return crews;
}

/// Empty if nothing is wrong.
std::string problemWithRanks(const Request& request) {
  const Plan& plan = request.plan;
  const unsigned most = request.ranks.empty() ? 1 : std::ranges::max(request.ranks);
  if (most > 1 && request.clock == ClockKind::Measured) return "--ranks needs the modelled clock";
  const bool isAnyReal = plan.crews.empty() || !std::ranges::all_of(plan.crews, &Crew::simulated);
  if (!isAnyReal || most <= plan.engine.ranks) return {};
  return plan.engine.network ? "--ranks asks for more than the job has" : kNeedsJob;
}

void settleCrews(Plan& plan, const std::vector<unsigned>& ranks) {
  plan.cores = (*Engine().once("current_prolog_flag(workers, N)"))["N"].as<unsigned>();
  std::vector<Crew>& crews = plan.crews;
  if (crews.empty()) {
    for (unsigned workers = 1; workers < plan.cores; workers *= 2) crews.push_back({workers});
    crews.push_back({plan.cores});
  }
  crews = spreadOver(ranks, plan);
  std::ranges::sort(crews, {},
                    [](Crew crew) { return std::tuple(crew.simulated, crew.workers, crew.ranks); });
  crews.erase(std::unique(crews.begin(), crews.end()), crews.end());
}

}  // namespace

const char* Crew::clockName() const { return simulated ? repl::nameOf(clock) : "real"; }

bool Plan::hasRanks() const {
  return std::ranges::any_of(crews, [](Crew crew) { return crew.ranks > 1; });
}

unsigned Plan::runsOf(Crew crew) const {
  if (!crew.isRepeatable()) return runs;
  return crew.isExact() ? 1 : seeds;
}

unsigned Plan::rounds() const {
  return std::max(runsOf(crews.front()), crews.back().isRepeatable() ? seeds : runs);
}

std::variant<Plan, int> parsePlan(std::span<const std::string> words,
                                  const EngineOptions& initial) {
  Request request;
  request.plan.engine = initial;
  const auto separator = std::ranges::find(words, "--");
  const auto operands = parseOptions(kLabUsage, optionsFor(request), {words.begin(), separator});
  if (const int* status = std::get_if<int>(&operands)) return *status;

  Plan& plan = request.plan;
  if (std::ranges::none_of(plan.crews, &Crew::simulated)) {
    if (request.clock) return wrongUsage(kLabUsage, std::string("--clock") + kNeedsSimulation);
    if (request.sweep.choosesCosts() && !plan.advises) {
      return wrongUsage(kLabUsage, std::string("a choice of costs") + kNeedsSimulation);
    }
  }
  if (const std::string problem = problemWithRanks(request); !problem.empty()) {
    return wrongUsage(kLabUsage, problem);
  }
  if (plan.timeout && *plan.timeout <= plan.leastSeconds) {
    return wrongUsage(kLabUsage, "--timeout must be longer than --min-time");
  }
  for (Crew& crew : plan.crews) {
    if (crew.simulated && request.clock) crew.clock = *request.clock;
  }
  try {
    std::vector<std::string> texts = plan.setups;
    texts.insert(texts.end(), plan.replacements.begin(), plan.replacements.end());
    plan.subjects = request.sweep.subjects(std::get<Operands>(operands), std::move(texts));
    // Every subject changes the same costs.
    if (!plan.advises)
      requireCharged(plan.subjects.front().changedCosts,
                     request.clock.value_or(ClockKind::Modelled));
  } catch (const std::invalid_argument& problem) {
    return wrongUsage(kLabUsage, problem.what());
  }
  plan.command = {"orrery", "lab"};
  plan.command.insert(plan.command.end(), words.begin(), words.end());
  plan.processor = processorName();
  if (separator != words.end()) plan.engine.arguments.assign(separator + 1, words.end());
  plan.runs = request.runs.value_or(plan.runs);
  plan.seeds = std::min(plan.seeds, request.runs.value_or(plan.seeds));
  settleCrews(plan, request.ranks);
  return std::move(plan);
}

}  // namespace orrery::repl::lab
