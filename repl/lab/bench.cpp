#include "repl/lab/bench.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "repl/cutting.hpp"

namespace orrery::repl::lab {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Keeps the start of a text, and a digest of the rest. That leaves out digits, which may be times.
class Capture {
 public:
  void append(std::string_view text) {
    const std::string_view kept = startOf(text, room_);
    text_ += kept;
    room_ = kept.size() == text.size() ? room_ - kept.size() : 0;
    for (const char byte : text.substr(kept.size())) {
      if (byte < '0' || byte > '9') digest_ = digest_ * 1099511628211 + byte;
    }
  }

  std::string take() {
    if (digest_ != 0) text_ += "\n(more, with digest " + std::to_string(digest_) + ")\n";
    digest_ = 0;
    room_ = kMostBytes;
    return std::exchange(text_, {});
  }

 private:
  static constexpr std::size_t kMostBytes = std::size_t{16} << 20;

  std::string text_;
  std::size_t room_ = kMostBytes;
  std::uint64_t digest_ = 0;
};

/// Cancels whatever the engine runs once the time is up: a directive as well as the goal.
class Watchdog {
 public:
  Watchdog(Engine& engine, std::optional<double> seconds) {
    if (!seconds) return;
    thread_ = std::jthread([&engine, delay = Seconds(*seconds)](std::stop_token stop) mutable {
      std::mutex mutex;
      std::condition_variable_any never;
      std::unique_lock lock(mutex);
      while (!never.wait_for(lock, stop, delay, [&stop] { return stop.stop_requested(); })) {
        engine.cancel();
        delay = std::chrono::milliseconds(100);
      }
    });
  }

 private:
  std::jthread thread_;
};

/// Runs a step of a trial, and notes how it ended if that was badly.
void attempt(Trial& trial, const std::function<void()>& step) {
  try {
    step();
  } catch (const Interrupted&) {
    trial.ending = Ending::TimedOut;
  } catch (const Halted& halted) {
    trial.ending = Ending::Halted;
    trial.problem = "status " + std::to_string(halted.status());
  } catch (const Exception& problem) {
    trial.ending = Ending::Threw;
    trial.problem = problem.what();
  }
}

void load(Engine& engine, const Subject& subject) {
  if (subject.ignoresOwnDeclarations) engine.once("assertz('$ignoring_parallel')");
  if (const std::size_t count = subject.files.size(); count > 1) {
    engine.once("'$expect_files'(" + std::to_string(count) + ")");
  }
  for (const std::string& file : subject.files) engine.consultFile(file);
  if (subject.declarations.empty()) return;
  engine.once("'$declare_for_lab'(Indicators)",
              {{"Indicators", engine.parse(subject.declarations)}});
}

PreparedQuery prepareGoal(Engine& engine, const std::string& text) {
  try {
    return engine.prepare(text);
  } catch (const PrologException& error) {
    // A syntax error's message starts with a place in a file that the goal does not have.
    const std::string message = error.what();
    const std::size_t start = message.find("syntax error");
    if (start == std::string::npos) throw;
    throw Exception("the goal has a " + message.substr(start));
  }
}

EngineStatistics difference(const EngineStatistics& after, const EngineStatistics& before) {
  return {.inferences = after.inferences - before.inferences,
          .wastedInferences = after.wastedInferences - before.wastedInferences,
          .handOvers = after.handOvers - before.handOvers,
          .bytesCopied = after.bytesCopied - before.bytesCopied,
          .simulatedSeconds = after.simulatedSeconds - before.simulatedSeconds};
}

/// Gives the answer as text.
std::string measure(Engine& engine, const PreparedQuery& goal, const Subject& subject, Crew crew,
                    Trial& trial) {
  const EngineStatistics before = engine.statistics();
  std::optional<Recorder> recorder;
  if (subject.recorded) recorder.emplace(engine);
  std::optional<Answer> answer;
  const Clock::time_point start = Clock::now();
  attempt(trial, [&] {
    try {
      answer = goal.once();
      if (!answer) trial.ending = Ending::Failed;
    } catch (const Halted& halted) {
      if (halted.status() != 0) throw;
    }
  });
  trial.seconds = Seconds(Clock::now() - start).count();
  if (!trial.succeeded()) return {};

  // Dropped tasks are counted when they stop.
  while (engine.statistics().busyWorkers != 0) std::this_thread::yield();
  const Recording recording = recorder ? recorder->finish() : Recording{{}, {}, false};
  trial.totals = difference(engine.statistics(), before);
  if (crew.simulated) trial.seconds = trial.totals.simulatedSeconds;
  if (recording.complete) {
    std::tie(trial.profile, trial.timeline) = analyse(recording, crew.workers, trial.seconds);
  }

  std::string text;
  if (!answer) return text;
  for (const auto& [name, value] : answer->bindings()) {
    text += "\n" + name + " = " + value.toString();
  }
  return text;
}

}  // namespace

const char* nameOf(Ending ending) {
  constexpr std::array kNames{"succeeded", "failed",    "threw",
                              "halted",    "timed out", "did not load"};
  return kNames[static_cast<std::size_t>(ending)];
}

double Trial::wastedShare() const {
  if (totals.inferences == 0) return 0;
  return static_cast<double>(totals.wastedInferences) / static_cast<double>(totals.inferences);
}

void Bench::announce(std::string stage) {
  stage_ = std::move(stage);
  if (!plan_.quiet && !console_.canShowStatus()) console_.write(Channel::Errors, stage_ + "\n");
}

void Bench::relayOnce(const std::string& messages) {
  if (!messages.empty() && relayed_.insert(messages).second) console_.writeMessage(messages);
}

Trial Bench::run(const Subject& subject, Crew crew, unsigned round,
                 std::optional<std::uint64_t> grain) {
  if (!plan_.quiet && console_.canShowStatus()) {
    console_.showStatus(stage_ + ": " + std::to_string(crew.workers) + " " + crew.kind() + ", " +
                        subject.label.substr(0, subject.label.find('\n')));
  }
  Capture output;
  Capture errors;
  EngineOptions options = plan_.engine;
  options.workers = crew.simulated ? 1 : crew.workers;
  options.simulatedWorkers = crew.simulated ? crew.workers : 0;
  options.clock = crew.clock;
  options.seed += round * 1'000'003ULL;
  options.parallelism = subject.parallelism;
  if (grain) options.grain = grain;
  options.arguments.insert(options.arguments.begin(),
                           subject.files.empty() ? "orrery" : subject.files.front());
  options.output = [&output](std::string_view text) { output.append(text); };
  options.errors = [&errors](std::string_view text) { errors.append(text); };
  options.input = [](std::span<char>) { return std::size_t{0}; };
  Engine engine(std::move(options));

  Trial trial;
  std::optional<PreparedQuery> goal;
  attempt(trial, [&] {
    const Watchdog watchdog(engine, plan_.timeout);
    load(engine, subject);
    goal = prepareGoal(engine, subject.goal);
  });
  relayOnce(errors.take());
  if (!trial.succeeded()) {
    if (trial.ending == Ending::TimedOut) trial.problem = "a directive timed out";
    if (trial.ending == Ending::Halted) {
      trial.problem = "a directive halted; start a script with `:- initialization(Goal, main).`";
    }
    trial.ending = Ending::NotLoaded;
    return trial;
  }

  output.take();
  const Watchdog watchdog(engine, plan_.timeout);
  const std::string answer = measure(engine, *goal, subject, crew, trial);
  trial.transcript = output.take() + answer;
  return trial;
}

}  // namespace orrery::repl::lab
