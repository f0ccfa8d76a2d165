// The part of library(process) that needs the system. process.pl finds the program, and checks and
// simplifies the options.
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstring>

#include "builtins/io/system/paths.hpp"
#include "builtins/io/system/pipes.hpp"
#include "engine/process/clocks.hpp"

namespace orrery {
namespace {

std::vector<std::string> expectWords(Context& context, Cell list) {
  std::vector<std::string> words;
  for (const Cell word : expectList(context, list)) words.push_back(expectWord(context, word));
  return words;
}

Command expectCommand(Context& context, Cell program, Cell words, Cell settings) {
  Command command{.program = expectPath(context, program), .words = expectWords(context, words)};
  command.words.insert(command.words.begin(), command.program);
  for (const Option& option : expectOptions(context, settings, "process_option")) {
    if (option.is("cwd")) {
      command.folder = expectPath(context, option.value());
    } else if (option.is("env") || option.is("environment")) {
      command.variables = expectWords(context, option.value());
      command.inheritsVariables = option.is("environment");
    } else if (option.is("detached")) {
      command.detached = option.flag();
    } else if (option.is("priority")) {
      command.niceness = static_cast<int>(expectInteger(context, option.value()));
    }
  }
  return command;
}

StreamOptions expectPipeOptions(Context& context, Cell list) {
  StreamOptions options;
  if (context.traits().hasFreeStreams) options.dosLineEnds = false;
  for (const Option& option : expectOptions(context, list, "pipe_option")) {
    if (option.is("type")) {
      options.binary = option.oneOf({"text", "binary"}) == 1;
    } else if (option.is("encoding")) {
      const std::optional<Encoding> encoding = encodingNamed(option.word());
      if (!encoding) domainError(context, "encoding", option.value());
      options.encoding = *encoding;
    } else {
      option.reject();
    }
  }
  return options;
}

// An end is pipe(Options), stream(Stream), std(Alias), null, or for the errors `output`.
void connectEnd(Context& context, Launch& launch, int target, Cell end) {
  const std::string_view kind =
      context.text(context.functorOf(expectCallable(context, end)).name());
  if (kind == "output") return launch.connectErrorsToOutput();
  if (end.isAtom()) return launch.connectNothing(target);
  const Cell detail = context.argument(end, 0);
  if (kind == "pipe") return launch.connectPipe(target, expectPipeOptions(context, detail));
  OpenStream& stream = target == STDIN_FILENO ? expectInput(context, detail, Content::Either)
                                              : expectOutput(context, detail, Content::Either);
  // An alias may have been given to a stream in memory.
  if (kind == "std" && !stream.stream().device().isDescriptor()) return;
  launch.connectStream(target, stream, detail);
}

// '$process_create'(+Program, +Words, +Settings, +Ends, -Pipes, ?Id): Id is `none` if the program
// will not wait for the process itself.
bool createProcess(Context& context, const Cell* arguments) {
  const Command command = expectCommand(context, arguments[0], arguments[1], arguments[2]);
  Launch launch(context, arguments[0], command);
  const std::vector<Cell> ends = expectList(context, arguments[3]);
  if (ends.size() != command.standard.size()) domainError(context, "process_streams", arguments[3]);
  for (int target = 0; const Cell end : ends) connectEnd(context, launch, target++, end);

  std::unique_ptr<Child> child = launch.start();
  std::shared_ptr<PipedChild> waitedFor;
  if (arguments[5].isVariable()) {
    context.bind(arguments[5], Cell::integer(child->id()));
    ioOf(context).children.add(std::move(child));
  } else {
    waitedFor = std::make_shared<PipedChild>(PipedChild{std::move(child), command.program});
  }
  std::vector<Cell> pipes;
  for (const OpenStream* pipe : launch.openPipes(waitedFor)) {
    pipes.push_back(streamTerm(context, *pipe));
  }
  if (waitedFor && pipes.empty()) {
    requireSuccessOf(context, command.program, waitingForChild(context, [&](const Waiter& waiter) {
                       return waitedFor->process->finish(waiter);
                     }));
  }
  return context.unify(arguments[4], context.list(pipes));
}

[[noreturn]] void raiseNoSuchProcess(Context& context, Cell id, std::string_view reason) {
  raiseWithReason(context, context.compound("existence_error", {context.atom("process"), id}),
                  reason);
}

// The system takes 0 and negative numbers for many processes at once.
pid_t expectProcessId(Context& context, Cell term, pid_t least = 1) {
  const std::size_t id = expectNatural(context, term);
  requireSystemAccess(context, term);
  if (id < static_cast<std::size_t>(least) || id > INT_MAX) domainError(context, "process", term);
  return static_cast<pid_t>(id);
}

// '$process_wait'(+Id, +Seconds, -Status): Seconds is a float, or `infinite`.
bool awaitProcess(Context& context, const Cell* arguments) {
  const pid_t id = expectProcessId(context, arguments[0]);
  Children& children = ioOf(context).children;
  Child* child = children.find(id);
  if (child == nullptr) {
    raiseNoSuchProcess(context, arguments[0], "It was not started here, or has been waited for");
  }
  Waiter::Condition isLate;
  if (context.isFloat(arguments[1])) {
    isLate = [end = steadySeconds() + context.floatOf(arguments[1])] {
      return steadySeconds() >= end;
    };
  }
  const std::optional<Ending> ending =
      waitingForChild(context, [&](const Waiter& waiter) { return child->wait(waiter, isLate); });
  if (!ending) return context.unify(arguments[2], context.atom("timeout"));
  children.remove(id);
  return context.unify(arguments[2], endingTerm(context, *ending));
}

// A number, or a name such as `term` or 'SIGTERM'.
int expectSignal(Context& context, Cell term) {
  if (term.isSmallInteger()) {
    if (term.asInteger() < 0 || term.asInteger() >= NSIG) domainError(context, "signal", term);
    return static_cast<int>(term.asInteger());
  }
  if (!term.isAtom()) rejectTerm(context, "signal", term);
  std::string name(context.text(term));
  for (char& letter : name) letter = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
  if (name.starts_with("SIG")) name.erase(0, std::strlen("SIG"));
  for (int number = 1; number < NSIG; ++number) {
    if (const char* known = ::sigabbrev_np(number); known != nullptr && name == known)
      return number;
  }
  domainError(context, "signal", term);
}

template <bool wholeGroup>
bool signalProcess(Context& context, const Cell* arguments) {
  // To the system, the group 1 is every process.
  const pid_t id = expectProcessId(context, arguments[0], wholeGroup ? 2 : 1);
  const int signal = context.builtin->arity == 2 ? expectSignal(context, arguments[1]) : SIGTERM;
  context.writes(kFileSystem);
  // The id of a child that has ended may be another's by now.
  Child* child = ioOf(context).children.find(id);
  if (!wholeGroup && child != nullptr && child->hasEnded()) return true;
  if (::kill(wholeGroup ? -id : id, signal) == 0) return true;
  const std::error_code failure = lastFailure();
  if (failure == std::errc::no_such_process) {
    raiseNoSuchProcess(context, arguments[0], wholeGroup ? "It leads no group" : "");
  }
  raiseRefusal(context, "kill", "process", arguments[0], failure.message());
}

bool ownProcessId(Context& context, const Cell* arguments) {
  requireSystemAccess(context, context.atom("process_id"));
  return context.unify(arguments[0], Cell::integer(::getpid()));
}

constexpr Builtin kProcessTable[] = {
    {"$process_create", 6, Effect::Ordered, createProcess},
    {"$process_wait", 3, Effect::Ordered, awaitProcess},
    {"process_kill", 1, Effect::Ordered, signalProcess<false>,
     "process_kill(+Id): Asks a process to end, with the signal term."},
    {"process_kill", 2, Effect::Ordered, signalProcess<false>,
     "process_kill(+Id, +Signal): Sends a process a signal: a number, or a name such as kill."},
    {"process_group_kill", 1, Effect::Ordered, signalProcess<true>,
     "process_group_kill(+Id): Asks a detached process, and all that it has started, to end."},
    {"process_group_kill", 2, Effect::Ordered, signalProcess<true>,
     "process_group_kill(+Id, +Signal): Sends a signal to the group of a detached process."},
    {"process_id", 1, Effect::Reads, ownProcessId, "process_id(-Id): The id of this process."},
};

}  // namespace

BuiltinTable processBuiltins() { return kProcessTable; }

}  // namespace orrery
