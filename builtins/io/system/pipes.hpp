// Starts a process for the program, and joins the two by pipes.
//
// All of this happens in the task that is due. A child may change any file, so starting one,
// reading from it and waiting for it each count as a write to kFileSystem.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "builtins/io/arguments.hpp"
#include "engine/process/command.hpp"

namespace orrery {

/// A process that the closing of its last pipe waits for.
struct PipedChild {
  std::unique_ptr<Child> process;
  /// For the error if it does not succeed. Empty if its status does not matter.
  std::string program;
  /// A wait for one of its pipes was given up, so it is not waited for again.
  bool isStalled = false;
};

/// Sends on all buffered output, which a child must see in its files and come after on a terminal.
void prepareForChild(Context& context);

/// The text of an argument or a variable, which the system would cut short at a NUL.
std::string expectWord(Context& context, Cell term);

/// Gathers the descriptors that a command needs, and then starts it. Until then it can be dropped
/// without a trace.
class Launch {
 public:
  /// The culprit is named if the command cannot be started.
  Launch(Context& context, Cell culprit, Command command);

  /// Each of these connects the child's descriptor 0, 1 or 2.
  void connectPipe(int target, StreamOptions options);
  void connectStream(int target, OpenStream& stream, Cell name);
  void connectNothing(int target);
  void connectErrorsToOutput();

  std::unique_ptr<Child> start();
  /// After `start`: our ends of the pipes, in the order in which they were connected.
  std::vector<OpenStream*> openPipes(const std::shared_ptr<PipedChild>& waitedFor);

 private:
  void handOver(int target, Descriptor descriptor);

  Context& context_;
  Cell culprit_;
  Command command_;
  std::vector<Descriptor> childsEnds_;
  std::vector<std::shared_ptr<OpenStream>> ownEnds_;
};

/// For open(pipe(Command), Mode, Stream).
OpenStream& openShellPipe(Context& context, Cell pipe, const StreamOptions& options);

/// The part of close/1 that concerns the process behind a stream, if there is one.
class PipeClosing {
 public:
  /// Call before the stream is closed.
  PipeClosing(Context& context, OpenStream& stream);
  /// Call once the stream is gone.
  void awaitChild(bool ignoresStatus);

 private:
  Context& context_;
  std::shared_ptr<PipedChild> child_;
};

/// exit(Status) or killed(Signal).
Cell endingTerm(Store& store, Ending ending);
/// Raises process_error(Program, Status) unless that is exit(0).
void requireSuccessOf(Context& context, const std::string& program, Ending ending);

/// Runs a wait for a child, after what the program has printed so far.
template <class Wait>
auto waitingForChild(Context& context, Wait wait) {
  context.writes(kFileSystem);
  ioOf(context).streams.standard(StandardStream::Output).flush();
  try {
    return wait(waiterOf(context));
  } catch (const std::system_error& failure) {
    raiseWithReason(context, context.atom("system_error"), failure.what());
  }
}

}  // namespace orrery
