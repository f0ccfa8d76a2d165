#include "builtins/io/system/pipes.hpp"

#include <fcntl.h>

#include <array>
#include <csignal>

#include "builtins/io/system/paths.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery {
namespace {

[[noreturn]] void raiseLaunchError(Context& context, Cell culprit, const std::system_error& cause) {
  const auto lacks = [&](std::string_view resource) {
    raiseWithReason(context, context.compound("resource_error", {context.atom(resource)}),
                    cause.what());
  };
  const std::error_code failure = cause.code();
  if (failure == std::errc::too_many_files_open) lacks("open_files");
  if (failure == std::errc::argument_list_too_long) lacks("argument_space");
  if (failure == std::errc::resource_unavailable_try_again) lacks("processes");
  if (failure == std::errc::not_enough_memory) lacks("memory");
  // The program itself has been found by now.
  const bool lacksInterpreter = failure == std::errc::no_such_file_or_directory;
  raiseRefusal(context, "execute", "source_sink", culprit,
               lacksInterpreter ? "The interpreter that it names does not exist" : cause.what());
}

/// Runs an operation that takes descriptors, or a process.
template <class Operation>
auto launching(Context& context, Cell culprit, Operation operation) {
  try {
    reserveStandardDescriptors();
    return operation();
  } catch (const std::system_error& failure) {
    raiseLaunchError(context, culprit, failure);
  }
}

}  // namespace

void prepareForChild(Context& context) {
  context.writes(kFileSystem);
  for (OpenStream* open : ioOf(context).streams.all()) {
    if (!open->stream().isInput()) open->flush();
  }
}

std::string expectWord(Context& context, Cell term) {
  std::string word = requireText(context, term);
  if (word.find('\0') != std::string::npos) domainError(context, "text_without_nul", term);
  return word;
}

Launch::Launch(Context& context, Cell culprit, Command command)
    : context_(context), culprit_(culprit), command_(std::move(command)) {
  requireSystemAccess(context, culprit);
  // Tasks that run ahead also give up their descriptors.
  StreamView(context).changeTable();
}

void Launch::handOver(int target, Descriptor descriptor) {
  command_.standard.at(target) = descriptor.number();
  childsEnds_.push_back(std::move(descriptor));
}

void Launch::connectPipe(int target, StreamOptions options) {
  std::array<int, 2> ends{};
  launching(context_, culprit_, [&] {
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) Device::fail(errno);
  });
  const bool weWrite = target == STDIN_FILENO;
  Descriptor own(ends.at(weWrite ? 1 : 0));
  handOver(target, Descriptor(ends.at(weWrite ? 0 : 1)));
  ::fcntl(own.number(), F_SETFL, O_NONBLOCK);
  std::unique_ptr<Device> device = adoptDescriptor(std::move(own), ioOf(context_).streams.devices);
  options.mode = weWrite ? StreamMode::Write : StreamMode::Read;
  ownEnds_.push_back(std::make_shared<OpenStream>(
      weWrite ? std::unique_ptr<Stream>(std::make_unique<OutputStream>(std::move(device), options))
              : std::make_unique<InputStream>(std::move(device), options)));
}

void Launch::connectStream(int target, OpenStream& stream, Cell name) {
  // The host may have put functions in place of these, which a child cannot call.
  if (StreamTable::isStandard(stream)) {
    command_.standard.at(target) = static_cast<int>(stream.number());
    return;
  }
  if (!stream.stream().device().isDescriptor()) domainError(context_, "file_stream", name);
  if (stream.stream().isInput() &&
      !reading(context_, stream, std::mem_fn(&InputStream::returnUnread))) {
    raiseRefusal(context_, "share", "stream", name,
                 "It has read ahead, and the process would miss that text");
  }
  command_.standard.at(target) =
      launching(context_, culprit_, [&] { return stream.stream().share().value_or(target); });
}

void Launch::connectNothing(int target) {
  handOver(target, launching(context_, culprit_, [] {
             Descriptor nothing(::open("/dev/null", O_RDWR | O_CLOEXEC));
             if (nothing.number() < 0) Device::fail(errno);
             return nothing;
           }));
}

void Launch::connectErrorsToOutput() {
  command_.standard.at(STDERR_FILENO) = command_.standard.at(STDOUT_FILENO);
}

std::unique_ptr<Child> Launch::start() {
  prepareForChild(context_);
  waiterOf(context_).throwIfGivenUp();
  auto child = launching(context_, culprit_, [&] { return std::make_unique<Child>(command_); });
  childsEnds_.clear();
  return child;
}

std::vector<OpenStream*> Launch::openPipes(const std::shared_ptr<PipedChild>& waitedFor) {
  std::vector<OpenStream*> streams;
  for (const std::shared_ptr<OpenStream>& end : std::exchange(ownEnds_, {})) {
    end->child = waitedFor;
    streams.push_back(&ioOf(context_).streams.add(end));
  }
  return streams;
}

OpenStream& openShellPipe(Context& context, Cell pipe, const StreamOptions& options) {
  const Cell line = context.argument(pipe, 0);
  Launch launch(context, pipe, Command::inShell(expectWord(context, line)));
  launch.connectPipe(options.mode == StreamMode::Read ? STDOUT_FILENO : STDIN_FILENO, options);
  return *launch.openPipes(std::make_shared<PipedChild>(PipedChild{launch.start(), {}})).front();
}

PipeClosing::PipeClosing(Context& context, OpenStream& stream)
    : context_(context), child_(std::move(stream.child)) {
  if (!child_) return;
  if (stream.stream().device().isStalled()) child_->isStalled = true;
  // What the child prints at the end of its input comes after what we have printed.
  ioOf(context).streams.standard(StandardStream::Output).flush();
}

void PipeClosing::awaitChild(bool ignoresStatus) {
  if (child_.use_count() != 1) return;
  Child& process = *child_->process;
  context_.writes(kFileSystem);
  if (child_->isStalled) return process.end();
  const Ending ending =
      waitingForChild(context_, [&](const Waiter& waiter) { return process.finish(waiter); });
  // It is no fault of the child's if we wanted only the start of its output.
  const bool wasCutShort = ending.bySignal && ending.number == SIGPIPE;
  if (ignoresStatus || wasCutShort || child_->program.empty()) return;
  requireSuccessOf(context_, child_->program, ending);
}

Cell endingTerm(Store& store, Ending ending) {
  return store.compound(ending.bySignal ? "killed" : "exit", {Cell::integer(ending.number)});
}

void requireSuccessOf(Context& context, const std::string& program, Ending ending) {
  if (!ending.bySignal && ending.number == 0) return;
  const Cell formal = context.compound(
      "process_error", {atomFromSystem(context, program), endingTerm(context, ending)});
  throw PrologError{context.compound("error"_atom, {formal, context.variable()})};
}

}  // namespace orrery
