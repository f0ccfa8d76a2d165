#include "tests/random/trial.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "tests/random/hosting.hpp"
#include "tests/random/prelude.hpp"

namespace orrery::test {
namespace {

constexpr std::uint64_t kInferenceBudget = 20'000;

// What the child tells its parent by its exit status. Any other status is a crash.
enum Verdict : std::uint8_t { NothingShared = 100, Shared, RanRemotely, OverBudget };

Verdict runEngine(Engine& engine, const RandomProgram& program, const Schedule& schedule,
                  std::FILE* transcript) {
  const auto record = [transcript](std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), transcript);
  };
  const EngineStatistics inLoading = engine.statistics();

  Limits limits;
  if (schedule.isSequential()) limits.inferences = kInferenceBudget;
  try {
    Answers answers = engine.query("answer(Text)", {}, limits);
    for (std::size_t count = 0; count < program.answersWanted; ++count) {
      const Answer* answer = answers.next();
      if (answer == nullptr) break;
      record("<answer " + (*answer)["Text"].name() + ">\n");
    }
    answers.close();
  } catch (const PrologException& exception) {
    const Term text = engine.once("text(Ball, Text)", {{"Ball", exception.ball()}}).value()["Text"];
    record("<exception " + text.name() + ">\n");
  } catch (const Halted& halted) {
    record("<halt " + std::to_string(halted.status()) + ">\n");
  } catch (const Interrupted&) {
    return OverBudget;
  }
  const EngineStatistics totals = engine.statistics();
  record("<state " + engine.once("final_state(Text)").value()["Text"].name() + ">\n");
  if (totals.remoteInferences > inLoading.remoteInferences) return RanRemotely;
  return totals.handOvers > inLoading.handOvers ? Shared : NothingShared;
}

std::string readToEnd(int channel) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(channel, buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

std::string describeEnd(int status) {
  if (WIFEXITED(status)) return "<exit status " + std::to_string(WEXITSTATUS(status)) + ">\n";
  if (WTERMSIG(status) == SIGALRM) return "<hang>\n";
  return std::string("<") + strsignal(WTERMSIG(status)) + ">\n";
}

}  // namespace

std::string Schedule::text() const {
  std::string options = (simulated ? "--simulate " : "-w ") + std::to_string(workers);
  if (simulated) options += " --seed " + std::to_string(seed);
  if (ranks > 1) options += " --ranks " + std::to_string(ranks);
  if (measured) options += " --clock measured";
  if (simulated) options += " --costs " + std::string(costs);
  if (shareAll) options += " --parallel all";
  if (grain) options += " --grain " + std::to_string(*grain);
  if (fromSnapshot) options += ", in an engine that starts from a snapshot";
  return options;
}

std::string Schedule::paceClause() const { return "pace(" + std::to_string(pace) + ").\n"; }

EngineOptions Trials::optionsFor(const Schedule& schedule) {
  const auto record = [this](std::string_view text) {
    if (text.find("refused") != std::string_view::npos) throw std::runtime_error("no room");
    std::fwrite(text.data(), 1, text.size(), transcript_);
  };
  return {.workers = schedule.simulated ? 1 : schedule.workers,
          .parallelism = schedule.shareAll ? Parallelism::All : Parallelism::Declared,
          .grain = schedule.grain,
          .simulatedWorkers = schedule.simulated ? schedule.workers : 0,
          .seed = schedule.seed,
          .output = record,
          .errors = record,
          .clock = schedule.measured ? ClockKind::Measured : ClockKind::Modelled,
          .costs = simulatedCosts(schedule.costs),
          .ranks = schedule.ranks,
          .network = network_};
}

Engine Trials::newEngine(const Schedule& schedule) {
  const EngineOptions options = optionsFor(schedule);
  Engine engine(options);
  defineHostPredicates(engine, options.output);
  for (const auto& file : preludeFiles()) engine.consultText(file.text, file.name);
  engine.consultText(schedule.paceClause(), "pace");
  // Nearly every program loads this library before it runs. The others load in the branches.
  engine.once("memberchk(a, [a])");
  return engine;
}

Engine& Trials::engineFor(const Schedule& schedule) {
  if (const auto known = engines_.find(schedule); known != engines_.end()) return known->second;
  return engines_.emplace(schedule, newEngine(schedule)).first->second;
}

/// Gives a Verdict, or 1.
int Trials::runTrial(const RandomProgram& program, const Schedule& schedule) {
  try {
    Engine& engine = engineFor(schedule);
    engine.consultText(program.text(), "program");
    if (schedule.fromSnapshot) engine = Engine(engine.snapshot(), optionsFor(schedule));
    return runEngine(engine, program, schedule, transcript_);
  } catch (const std::exception& exception) {
    std::fprintf(transcript_, "<%s>\n", exception.what());
    return 1;
  }
}

// These two give a status as waitpid does.

int Trials::runInChild(const RandomProgram& program, const Schedule& schedule,
                       unsigned timeoutSeconds, std::string& transcript) {
  // A child has none of its parent's threads, and these would start while the prelude loads.
  const bool startsThreads = !schedule.simulated && schedule.shareAll;
  if (!startsThreads) engineFor(schedule);
  std::array<int, 2> channel{};
  const pid_t child = pipe(channel.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a trial");
  if (child == 0) {
    close(channel[0]);
    alarm(timeoutSeconds);
    transcript_ = fdopen(channel[1], "w");
    const int verdict = runTrial(program, schedule);
    std::fflush(transcript_);
    _exit(verdict);
  }
  close(channel[1]);
  transcript = readToEnd(channel[0]);
  close(channel[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

int Trials::runHere(const RandomProgram& program, const Schedule& schedule,
                    std::string& transcript) {
  char* text = nullptr;
  std::size_t size = 0;
  transcript_ = open_memstream(&text, &size);
  const int verdict = runTrial(program, schedule);
  std::fflush(transcript_);
  transcript.assign(text, size);
  engines_.clear();
  std::fclose(std::exchange(transcript_, stderr));
  std::free(text);
  return W_EXITCODE(verdict, 0);
}

Outcome Trials::run(const RandomProgram& program, const Schedule& schedule,
                    unsigned timeoutSeconds) {
  std::string folder = std::filesystem::temp_directory_path() / "orrery-random-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "starting a trial");
  }
  std::filesystem::current_path(folder);
  Outcome outcome;
  const int status = network_ ? runHere(program, schedule, outcome.transcript)
                              : runInChild(program, schedule, timeoutSeconds, outcome.transcript);
  std::filesystem::current_path("..");
  std::filesystem::remove_all(folder);
  switch (WIFEXITED(status) ? WEXITSTATUS(status) : 0) {
    case NothingShared: break;
    case RanRemotely: outcome.ranRemotely = true; [[fallthrough]];
    case Shared: outcome.handedOver = true; break;
    case OverBudget: outcome.kind = Outcome::Kind::TooLong; break;
    default: outcome.kind = Outcome::Kind::Broken; outcome.transcript += describeEnd(status);
  }
  return outcome;
}

}  // namespace orrery::test
