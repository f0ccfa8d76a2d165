#include "repl/session.hpp"

#include <algorithm>
#include <system_error>

#include "parser/formatted.hpp"
#include "repl/keyboard.hpp"
#include "repl/progress.hpp"
#include "repl/raw_text.hpp"
#include "repl/top_level.hpp"

namespace orrery::repl {

Session::Session(CommandLine line) : line_(std::move(line)), engine_(connectedOptions()) {
  if (!console_.isInteractive()) return;
  if (console_.isTerminal(Channel::Errors)) defineTracerKeys();
  if (line_.entersTopLevel) Signals::surviveInterrupts();
}

// Files and pipes keep the engine's own buffered streams.
EngineOptions Session::connectedOptions() {
  EngineOptions options = line_.engine;
  if (console_.isTerminal(Channel::Output)) {
    options.output = [this](std::string_view text) { console_.write(Channel::Output, text); };
  }
  if (console_.isTerminal(Channel::Errors)) {
    options.errors = [this](std::string_view text) { console_.writeMessage(text); };
  }
  if (line_.entersTopLevel || console_.isInteractive()) {
    options.input = [this](std::span<char> buffer) { return input_.readForProgram(buffer); };
  }
  return options;
}

// Without this the tracer shows every port and waits at none.
void Session::defineTracerKeys() {
  const auto ask = [this](const std::string& question) {
    if (!question.empty()) console_.freshLine();
    const char key = input_.readKey(Channel::Errors, question);
    if (key == 'a' || key == kControlC || key == kControlD) {
      console_.write(Channel::Errors, "abort\n");
      throw Interrupted(Interrupted::Reason::Cancelled);
    }
    return Term::rawAtom({&key, 1});
  };
  engine_.define("ask_key", ask, {.module = "$console"});
}

int Session::run() {
  try {
    return finish(line_.onlyChecks ? check() : work());
  } catch (const Halted& halted) {
    return finish(halted.status());
  } catch (const Interrupted&) {
    return finish(kError);
  } catch (const std::system_error& failure) {
    if (!Signals::outputClosed()) console_.reportError(failure.what());
    return finish(kError);
  }
}

int Session::work() {
  int status = kSuccess;
  if (const std::size_t count = line_.files.size(); count > 1) {
    engine_.once(formatted("'$expect_files'({})", count));
  }
  for (const std::string& file : line_.files) {
    status = std::max(status, attempt([&] {
                        engine_.consultFile(file);
                        return true;
                      }));
  }
  int outcome = kSuccess;
  for (const std::string& goal : line_.goals) {
    if (outcome == kSuccess) outcome = attempt([&] { return runGoal(goal); });
  }
  if (outcome == kSuccess && !line_.files.empty()) {
    outcome = attempt([&] { return engine_.once("'$run_main'").has_value(); });
  }
  status = std::max(status, outcome);
  if (!line_.entersTopLevel) return status;

  const bool faultless = TopLevel(engine_, console_, input_).run();
  // A person has seen the errors, and has chosen to leave.
  if (console_.isInteractive()) return kSuccess;
  return faultless ? status : kError;
}

int Session::check() {
  std::int64_t status = kSuccess;
  const int outcome = attempt([&] {
    status = engine_.once("'$check_files'(Files, Status)", {{"Files", rawAtoms(line_.files)}})
                 .value()["Status"]
                 .as<std::int64_t>();
    return true;
  });
  return std::max(outcome, static_cast<int>(status));
}

int Session::attempt(const std::function<bool()>& step) {
  try {
    if (Signals::interrupted()) throw Interrupted(Interrupted::Reason::Cancelled);
    const Progress progress(console_, engine_);
    return step() ? kSuccess : kGoalFailed;
  } catch (const LoadFailure&) {
    // The loader has reported each error.
  } catch (const PrologException& error) {
    if (Signals::outputClosed()) throw Interrupted(Interrupted::Reason::Cancelled);
    console_.reportError(error.what());
  } catch (const Interrupted&) {
    if (!line_.entersTopLevel || !console_.isInteractive()) throw;
    Signals::takeInterrupt();
    console_.write(Channel::Errors, "\n");
  }
  return kError;
}

bool Session::runGoal(const std::string& text) {
  if (engine_.once("'$command'(Goal)", {{"Goal", parseRaw(engine_, text)}})) return true;
  console_.writeMessage(formatted("warning: goal failed: {}\n", text));
  return false;
}

// The goals of at_halt/1, unless halt/1 has run them. Those of an interrupted run have a second.
int Session::endRun(int status) {
  try {
    engine_.once("'$end_run'");
  } catch (const Halted& halted) {
    return endRun(halted.status());
  } catch (const Exception& failure) {
    if (!Signals::outputClosed() && !Signals::interrupted()) console_.reportError(failure.what());
    return kError;
  }
  return status;
}

int Session::finish(int status) {
  status = endRun(status);
  try {
    engine_.flush();
  } catch (const Exception& failure) {
    if (!Signals::outputClosed() && !Signals::interrupted()) console_.reportError(failure.what());
    status = kError;
  }
  if (line_.showsStatistics) showStatistics();
  if (Signals::interrupted()) Signals::dieOfInterrupt();
  return status;
}

void Session::showStatistics() {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  const EngineStatistics totals = engine_.statistics();
  std::string report = formatted(
      "inferences: {}\nseconds: {:.6f}\nhand-overs: {}\nbytes copied: {}\n"
      "wasted inferences: {}\ncollections: {}\nnative predicates: {}\n",
      totals.inferences, elapsed.count(), totals.handOvers, totals.bytesCopied,
      totals.wastedInferences, totals.collections, totals.nativePredicates);
  if (line_.engine.ranks > 1 || line_.engine.network) {
    report += formatted(
        "ranks: {}\nremote tasks: {}\nremote inferences: {}\nmessages: {}\nmessage bytes: {}\n",
        line_.engine.ranks, totals.remoteTasks, totals.remoteInferences, totals.messages,
        totals.messageBytes);
  }
  if (line_.engine.simulatedWorkers != 0) {
    report += formatted("simulated seconds: {:.6f}\n", totals.simulatedSeconds);
    report += formatted("clock: {}\n", nameOf(line_.engine.clock));
  }
  console_.freshLine();
  console_.write(Channel::Errors, report);
}

}  // namespace orrery::repl
