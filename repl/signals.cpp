#include "repl/signals.hpp"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace orrery::repl {
namespace {

constexpr int kInterruptsToKill = 3;
constexpr unsigned kSecondsToHeed = 1;

/// A handler gets no argument of ours, so this is the one piece of global state.
struct HandlerState {
  std::atomic<Engine*> engine{nullptr};
  std::atomic<int> interrupts{0};
  std::atomic<bool> survives{false};
  std::atomic<bool> outputClosed{false};
};
constinit HandlerState handlerState;

void install(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(number, &action, nullptr);
}

bool isIgnored(int number) {
  struct sigaction action {};
  return ::sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void cancelQuery() {
  if (Engine* engine = handlerState.engine) engine->cancel();
}

void onInterrupt(int /*number*/) {
  const int savedErrno = errno;
  if (++handlerState.interrupts >= kInterruptsToKill) Signals::dieOfInterrupt();
  if (!handlerState.survives) {
    install(SIGALRM, [](int) { Signals::dieOfInterrupt(); });
    ::alarm(kSecondsToHeed);
  }
  cancelQuery();
  errno = savedErrno;
}

// Any other broken pipe is an error that the program can catch.
void noteBrokenPipe() {
  const int savedErrno = errno;
  pollfd output{STDOUT_FILENO, 0, 0};
  if (::poll(&output, 1, 0) > 0 && (output.revents & POLLNVAL) == 0) {
    handlerState.outputClosed = true;
    cancelQuery();
  }
  errno = savedErrno;
}

}  // namespace

Signals::Signals(Engine& engine) {
  handlerState.engine = &engine;
  if (!isIgnored(SIGINT)) install(SIGINT, onInterrupt);
  // A handler, because the programs that shell/1 starts would inherit SIG_IGN.
  install(SIGPIPE, [](int) { noteBrokenPipe(); });
  engine.onBrokenPipe(noteBrokenPipe);
}

Signals::~Signals() { handlerState.engine = nullptr; }

void Signals::surviveInterrupts() { handlerState.survives = true; }

bool Signals::interrupted() { return handlerState.interrupts > 0; }

bool Signals::takeInterrupt() { return handlerState.interrupts.exchange(0) > 0; }

bool Signals::queryIsStopping() {
  Engine* engine = handlerState.engine;
  return engine != nullptr && engine->isStopping();
}

bool Signals::outputClosed() { return handlerState.outputClosed; }

void Signals::dieOfInterrupt() {
  install(SIGINT, SIG_DFL);
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  ::pthread_sigmask(SIG_UNBLOCK, &interrupt, nullptr);
  ::raise(SIGINT);
  ::_exit(128 + SIGINT);
}

}  // namespace orrery::repl
