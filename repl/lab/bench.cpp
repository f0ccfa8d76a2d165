#include "repl/lab/bench.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "parser/formatted.hpp"
#include "repl/cutting.hpp"
#include "repl/lab/loading.hpp"
#include "repl/lab/phrases.hpp"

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

EngineStatistics difference(const EngineStatistics& after, const EngineStatistics& before) {
  return {.inferences = after.inferences - before.inferences,
          .wastedInferences = after.wastedInferences - before.wastedInferences,
          .handOvers = after.handOvers - before.handOvers,
          .bytesCopied = after.bytesCopied - before.bytesCopied,
          .simulatedSeconds = after.simulatedSeconds - before.simulatedSeconds,
          .tables = after.tables - before.tables,
          .tableAnswers = after.tableAnswers - before.tableAnswers,
          .remoteTasks = after.remoteTasks - before.remoteTasks,
          .messages = after.messages - before.messages,
          .messageBytes = after.messageBytes - before.messageBytes};
}

/// Calls the goal as often as the plan asks of one run.
class Caller {
 public:
  Caller(Engine& engine, const LoadedSubject& goal, Capture& output, Crew crew, bool recorded)
      : engine_(engine), goal_(goal), output_(output), crew_(crew), recorded_(recorded) {}

  Trial run(const Plan& plan) && {
    const Clock::time_point began = Clock::now();
    {
      const Watchdog watchdog(engine_, plan.timeout);
      for (unsigned count = 0; count < plan.warmUps && trial_.succeeded(); ++count) call(false);
      // The modelled clock can time any call, however short.
      const auto end = Clock::now() + Seconds(crew_.isRepeatable() ? 0 : plan.leastSeconds);
      while (trial_.succeeded() && (trial_.calls == 0 || Clock::now() < end)) call(true);
    }
    if (trial_.succeeded()) {
      trial_.seconds /= static_cast<double>(trial_.calls);
    } else {
      trial_.seconds = Seconds(Clock::now() - began).count();
    }
    if (!trial_.succeeded() && trial_.ending != Ending::TimedOut && made_ > 1) {
      trial_.problem += formatted("{}on call {} in one engine, from --warmup or --min-time",
                                  trial_.problem.empty() ? "" : "; ", made_);
    }
    return std::move(trial_);
  }

 private:
  void call(bool timed) {
    ++made_;
    restoreTables();
    output_.take();
    const EngineStatistics before = engine_.statistics();
    std::optional<Recorder> recorder;
    // A recording would show only the home's workers.
    if (recorded_ && timed && crew_.ranks == 1) recorder.emplace(engine_);
    std::optional<Answer> answer;
    const Clock::time_point start = Clock::now();
    attempt(trial_, [&] {
      try {
        answer = goal_.call();
        if (!answer) trial_.ending = Ending::Failed;
      } catch (const Halted& halted) {
        if (halted.status() != 0) throw;
      }
    });
    const Seconds elapsed = Clock::now() - start;
    if (!trial_.succeeded()) return;

    // Dropped tasks are counted when they stop.
    while (engine_.statistics().busyWorkers != 0) std::this_thread::yield();
    const EngineStatistics totals = difference(engine_.statistics(), before);
    if (made_ == 1) trial_.firstInferences = totals.inferences;
    trial_.lastInferences = totals.inferences;
    if (!timed) return;
    trial_.seconds += crew_.simulated ? totals.simulatedSeconds : elapsed.count();
    if (++trial_.calls > 1) return;
    trial_.totals = totals;
    keepResults(answer);
    const Recording recording = recorder ? recorder->finish() : Recording{{}, {}, false};
    if (!recording.complete) return;
    std::tie(trial_.profile, trial_.timeline) = analyse(recording, crew_.workers, trial_.seconds);
  }

  /// Each call starts with the tables that loading and the setup left, and no others.
  void restoreTables() {
    const std::uint64_t filled = engine_.statistics().tables;
    if (filled != std::exchange(tablesFilled_, filled)) {
      engine_.once(made_ == 1 ? "'$keep_tables'" : "'$abolish_unkept_tables'");
    }
  }

  void keepResults(const std::optional<Answer>& answer) {
    trial_.transcript = output_.take();
    if (!answer) return;
    for (const auto& [name, value] : answer->bindings()) {
      const std::string text = value.toString();
      trial_.transcript += formatted("\n{} = {}", name, text);
      trial_.answer.emplace_back(name, text);
    }
  }

  Engine& engine_;
  const LoadedSubject& goal_;
  Capture& output_;
  Crew crew_;
  bool recorded_;
  Trial trial_;
  std::uint64_t made_ = 0;
  std::uint64_t tablesFilled_ = 0;
};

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

EngineOptions Bench::optionsFor(const Subject& subject, Crew crew) const {
  EngineOptions options = plan_.engine;
  options.workers = crew.simulated ? 1 : crew.workersOfRank();
  options.simulatedWorkers = crew.simulated ? crew.workersOfRank() : 0;
  options.ranks = crew.ranks;
  options.clock = crew.clock;
  options.costs = subject.costs();
  options.parallelism = subject.parallelism;
  options.arguments.insert(options.arguments.begin(),
                           subject.files.empty() ? "orrery" : subject.files.front());
  options.output = options.errors = [](std::string_view) {};
  options.input = [](std::span<char>) { return std::size_t{0}; };
  return options;
}

Trial Bench::run(const Subject& subject, Crew crew, unsigned round,
                 std::optional<std::uint64_t> grain) {
  if (!plan_.quiet && console_.canShowStatus()) {
    console_.showStatus(stage_ + ": " + crewName(crew) + ", " +
                        subject.label.substr(0, subject.label.find('\n')));
  }
  Capture output;
  Capture errors;
  EngineOptions options = optionsFor(subject, crew);
  options.seed = plan_.seedOf(round);
  if (grain) options.grain = grain;
  options.output = [&output](std::string_view text) { output.append(text); };
  options.errors = [&errors](std::string_view text) { errors.append(text); };
  Engine engine(std::move(options));

  Trial trial;
  std::optional<LoadedSubject> loaded;
  attempt(trial, [&] {
    const Watchdog watchdog(engine, plan_.timeout);
    loaded.emplace(engine, plan_, subject).setUp();
  });
  relayOnce(errors.take());
  if (trial.succeeded()) return Caller(engine, *loaded, output, crew, subject.recorded).run(plan_);

  const std::string culprit = loaded ? "the setup goal" : "a directive";
  if (trial.ending == Ending::TimedOut) trial.problem = culprit + " timed out";
  if (trial.ending == Ending::Halted) {
    trial.problem = culprit + " halted";
    if (!loaded) trial.problem += "; start a script with `:- initialization(Goal, main).`";
  }
  trial.ending = Ending::NotLoaded;
  return trial;
}

std::optional<Answer> Bench::ask(const Subject& subject, std::string_view query,
                                 const Parameters& parameters) {
  Engine engine(optionsFor(subject, {}));
  Trial trial;
  std::optional<Answer> answer;
  attempt(trial, [&] {
    const Watchdog watchdog(engine, plan_.timeout);
    const LoadedSubject loaded(engine, plan_, subject);
    answer = engine.once(query, parameters);
  });
  return answer;
}

}  // namespace orrery::repl::lab
