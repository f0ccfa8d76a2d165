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

#include "tests/random/hosting.hpp"
#include "tests/random/prelude.hpp"

namespace orrery::test {
namespace {

constexpr std::uint64_t kInferenceBudget = 20'000;

// What the child tells its parent by its exit status. Any other status is a crash.
enum Verdict : std::uint8_t { NothingShared = 100, Shared, OverBudget };

Verdict runEngine(Engine& engine, const RandomProgram& program, const Schedule& schedule,
                  std::FILE* transcript) {
  const auto record = [transcript](std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), transcript);
  };
  const std::uint64_t handOversInLoading = engine.statistics().handOvers;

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
  const bool shared = engine.statistics().handOvers > handOversInLoading;
  record("<state " + engine.once("final_state(Text)").value()["Text"].name() + ">\n");
  return shared ? Shared : NothingShared;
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
          .costs = simulatedCosts(schedule.costs)};
}

Engine& Trials::engineFor(const Schedule& schedule) {
  if (const auto known = engines_.find(schedule); known != engines_.end()) return known->second;
  const EngineOptions options = optionsFor(schedule);
  Engine engine(options);
  defineHostPredicates(engine, options.output);
  for (const auto& file : preludeFiles()) engine.consultText(file.text, file.name);
  engine.consultText(schedule.paceClause(), "pace");
  // Nearly every program loads this library before it runs. The others load in the branches.
  engine.once("memberchk(a, [a])");
  return engines_.emplace(schedule, std::move(engine)).first->second;
}

void Trials::runChild(const RandomProgram& program, const Schedule& schedule, int channel) {
  transcript_ = fdopen(channel, "w");
  int status = 1;
  try {
    Engine& engine = engineFor(schedule);
    engine.consultText(program.text(), "program");
    if (schedule.fromSnapshot) engine = Engine(engine.snapshot(), optionsFor(schedule));
    status = runEngine(engine, program, schedule, transcript_);
  } catch (const std::exception& exception) {
    std::fprintf(transcript_, "<%s>\n", exception.what());
  }
  std::fflush(transcript_);
  _exit(status);
}

Outcome Trials::run(const RandomProgram& program, const Schedule& schedule,
                    unsigned timeoutSeconds) {
  // A child has none of its parent's threads, and these would start while the prelude loads.
  const bool startsThreads = !schedule.simulated && schedule.shareAll;
  if (!startsThreads) engineFor(schedule);
  std::string folder = std::filesystem::temp_directory_path() / "orrery-random-XXXXXX";
  std::array<int, 2> channel{};
  const pid_t child = mkdtemp(folder.data()) != nullptr && pipe(channel.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a trial");
  if (child == 0) {
    close(channel[0]);
    std::filesystem::current_path(folder);
    alarm(timeoutSeconds);
    runChild(program, schedule, channel[1]);
  }
  close(channel[1]);
  Outcome outcome{.transcript = readToEnd(channel[0])};
  close(channel[0]);
  int status = 0;
  waitpid(child, &status, 0);
  std::filesystem::remove_all(folder);
  switch (WIFEXITED(status) ? WEXITSTATUS(status) : 0) {
    case NothingShared: break;
    case Shared: outcome.handedOver = true; break;
    case OverBudget: outcome.kind = Outcome::Kind::TooLong; break;
    default: outcome.kind = Outcome::Kind::Broken; outcome.transcript += describeEnd(status);
  }
  return outcome;
}

}  // namespace orrery::test
