#include "repl/lab/plan.hpp"

#include <algorithm>
#include <charconv>

#include "repl/command_line.hpp"

namespace orrery::repl::lab {
namespace {

constexpr unsigned kMostRuns = 10'000;

constexpr Usage kLabUsage{
    "orrery lab", "FILE... -g GOAL [-- ARGS]",
    "Measures a goal on several numbers of workers, and shows where the time goes.",
    "Each goal is measured with each choice of --declare, --only, --parallel and --record.\n"
    "A report whose FILE is - goes to standard output, in place of the tables.\n"
    "Exit status: 0 all runs succeeded, 1 a goal failed, 2 an error or a time-out."};

/// One value along one of the ways in which subjects differ.
struct Variation {
  std::string label;
  std::function<void(Subject&)> apply;
};
using Variations = std::vector<Variation>;

struct Request {
  Plan plan;
  bool separatesFiles = false;
  std::optional<ClockKind> clock;
  Variations goals;
  Variations declarations;
  Variations sharing;
  Variations recording;
};

std::vector<std::string> itemsOf(std::string_view list) {
  std::vector<std::string> items(1);
  for (const char character : list) {
    if (character == ',') {
      items.emplace_back();
    } else {
      items.back() += character;
    }
  }
  return items;
}

double secondsFor(std::string_view text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  if (error == std::errc{} && end == text.end() && seconds > 0 && seconds < 1e9) return seconds;
  reject("--timeout", "a number of seconds above 0", text);
}

Variation declaring(const char* option, Word indicators, bool only) {
  if (indicators.empty()) reject(option, "predicates, such as select/3", indicators);
  return {(only ? "only " : "with ") + indicators, [=](Subject& subject) {
            subject.declarations = indicators;
            subject.ignoresOwnDeclarations = only;
          }};
}

void addSubjectOptions(std::vector<Option>& options, Request& request) {
  const auto addGoal = [&](Word goal) {
    request.goals.push_back({goal, [=](Subject& subject) { subject.goal = goal; }});
  };
  const auto addSharing = [&](Word list) {
    for (Word item : itemsOf(list)) {
      const Parallelism which = parallelismFor(item);
      request.sharing.push_back(
          {"parallel " + item, [=](Subject& subject) { subject.parallelism = which; }});
    }
  };
  const auto addRecording = [&](Word list) {
    for (Word item : itemsOf(list)) {
      if (item != "on" && item != "off") reject("--record", "on, off or on,off", list);
      request.recording.push_back(
          {"recording " + item, [=](Subject& subject) { subject.recorded = item == "on"; }});
    }
  };
  options.insert(
      options.end(),
      {{"-g,--goal", "GOAL", "Measure its first answer; may be repeated", addGoal},
       {"--each", nullptr, "Compare the files, instead of loading them together",
        [&](Word) { request.separatesFiles = true; }},
       {"--declare", "P/N,...", "Add these parallel declarations; may be repeated",
        [&](Word text) { request.declarations.push_back(declaring("--declare", text, false)); }},
       {"--only", "P/N,...", "Put these in place of the source's; may be repeated",
        [&](Word text) { request.declarations.push_back(declaring("--only", text, true)); }},
       {"--as-written", nullptr, "Beside those, measure the source's own declarations",
        [&](Word) {
          request.declarations.push_back({"as written", [](Subject&) {}});
        }},
       {"--parallel", "WHICH,...", "Choice points to share: declared (default), all, none",
        addSharing},
       {"--record", "WHICH,...", "Record the scheduler's events: on (default), off",
        addRecording}});
}

std::vector<Option> optionsFor(Request& request) {
  Plan& plan = request.plan;
  const auto crews = [&plan](const char* option, bool simulated) {
    return [&plan, option, simulated](Word list) {
      for (Word item : itemsOf(list)) plan.crews.push_back({workersFor(option, item), simulated});
    };
  };
  const auto count = [](const char* option, unsigned& field) {
    return [option, &field](Word text) { field = numberFor(option, text, 1, kMostRuns); };
  };
  const auto file = [](const char* option, std::string& field) {
    return [option, &field](Word text) {
      if (text.empty()) reject(option, "a file name", text);
      field = text;
    };
  };

  std::vector<Option> options;
  addSubjectOptions(options, request);
  options.insert(
      options.end(),
      {{"-w,--workers", "N,...", "Numbers of threads; default: 1, 2, 4 ... up to the cores",
        crews("--workers", false)},
       {"--simulate", "N,...", "Numbers of virtual workers", crews("--simulate", true)},
       {"--clock", "WHICH", "Their clock: modelled (default, repeatable) or measured",
        [&](Word text) { request.clock = clockFor(text); }},
       {"--runs", "N", "Runs of each real or measured row; default 5", count("--runs", plan.runs)},
       {"--seeds", "N", "Runs of each modelled row; default 3, and at most --runs",
        count("--seeds", plan.seeds)},
       {"--timeout", "SECONDS", "Stop a run after this much real time",
        [&](Word text) { plan.timeout = secondsFor(text); }},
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

std::string joined(const std::vector<std::string>& files) {
  std::string text;
  for (const std::string& file : files) {
    text += (text.empty() ? "" : " ") + file.substr(file.rfind('/') + 1);
  }
  return text;
}

Variations programsOf(const Operands& files, bool separate) {
  const auto loading = [](std::string label, Operands loaded) {
    return Variation{std::move(label),
                     [loaded = std::move(loaded)](Subject& subject) { subject.files = loaded; }};
  };
  if (files.empty()) return {};
  if (!separate) return {loading(joined(files), files)};
  Variations programs;
  for (const std::string& file : files) {
    const std::string name = joined({file});
    const auto namesakes =
        std::ranges::count(files, name, [](const std::string& other) { return joined({other}); });
    programs.push_back(loading(namesakes == 1 ? name : file, {file}));
  }
  return programs;
}

std::vector<Subject> combinations(std::initializer_list<Variations> dimensions) {
  std::vector<Subject> subjects(1);
  for (const Variations& variations : dimensions) {
    if (variations.empty()) continue;
    for (const Subject& general : std::exchange(subjects, {})) {
      for (const Variation& variation : variations) {
        Subject& subject = subjects.emplace_back(general);
        variation.apply(subject);
        subject.label += (subject.label.empty() ? "" : ", ") + variation.label;
      }
    }
  }
  return subjects;
}

void settleCrews(Plan& plan) {
  plan.cores = (*Engine().once("current_prolog_flag(workers, N)"))["N"].as<unsigned>();
  std::vector<Crew>& crews = plan.crews;
  if (crews.empty()) {
    for (unsigned workers = 1; workers < plan.cores; workers *= 2) crews.push_back({workers});
    crews.push_back({plan.cores});
  }
  std::ranges::sort(crews, {}, [](Crew crew) { return std::pair(crew.simulated, crew.workers); });
  crews.erase(std::unique(crews.begin(), crews.end()), crews.end());
}

}  // namespace

const char* Crew::clockName() const { return simulated ? repl::nameOf(clock) : "real"; }

unsigned Plan::runsOf(Crew crew) const {
  if (!crew.isRepeatable()) return runs;
  // No seed changes what one worker does.
  return crew.workers == 1 ? 1 : seeds;
}

std::variant<Plan, int> parsePlan(std::span<const std::string> words) {
  Request request;
  const auto separator = std::ranges::find(words, "--");
  const auto operands = parseOptions(kLabUsage, optionsFor(request), {words.begin(), separator});
  if (const int* status = std::get_if<int>(&operands)) return *status;
  if (request.goals.empty()) return wrongUsage(kLabUsage, "the lab needs a goal: -g GOAL");

  Plan& plan = request.plan;
  if (request.clock && std::ranges::none_of(plan.crews, &Crew::simulated)) {
    return wrongUsage(kLabUsage, kClockNeedsSimulation);
  }
  for (Crew& crew : plan.crews) {
    if (crew.simulated && request.clock) crew.clock = *request.clock;
  }
  plan.subjects =
      combinations({programsOf(std::get<Operands>(operands), request.separatesFiles), request.goals,
                    request.declarations, request.sharing, request.recording});
  if (separator != words.end()) plan.engine.arguments.assign(separator + 1, words.end());
  plan.seeds = std::min(plan.seeds, plan.runs);
  settleCrews(plan);
  return std::move(plan);
}

}  // namespace orrery::repl::lab
