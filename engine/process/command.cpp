#include "engine/process/command.hpp"

#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <optional>
#include <set>
#include <sstream>
#include <system_error>

#include "engine/process/descriptor.hpp"
#include "engine/process/held_signals.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/process/spawn.hpp"

namespace orrery {
namespace {

/// Between asking a command to end and killing it.
constexpr double kSecondsOfGrace = 0.5;

/// Clears away what is left of the children that were let go while they ran, and have since ended.
void buryOrphans(std::optional<pid_t> newOrphan = {}) {
  const ProcessLock lock;
  static auto* const orphans = new std::vector<pid_t>;
  if (newOrphan) orphans->push_back(*newOrphan);
  std::erase_if(*orphans, [](pid_t orphan) { return ::waitpid(orphan, nullptr, WNOHANG) != 0; });
}

/// None once the process has ended.
std::optional<pid_t> parentOf(pid_t process) {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line, '\0');
  // The state and the parent follow the name, which is in brackets and may hold anything.
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  fields.imbue(std::locale::classic());
  char state = 0;
  pid_t parent = 0;
  return fields >> state >> parent && state != 'Z' ? std::optional(parent) : std::nullopt;
}

/// Each is stopped as it is found, so that it starts no more. A process group would be simpler, but
/// a command in a group of its own could not use the terminal.
std::set<pid_t> stopWithDescendants(std::set<pid_t> family) {
  for (const pid_t ancestor : family) ::kill(ancestor, SIGSTOP);
  for (std::size_t known = 0; std::exchange(known, family.size()) != family.size();) {
    std::error_code failure;
    for (std::filesystem::directory_iterator entry("/proc", failure), end; entry != end;
         entry.increment(failure)) {
      const pid_t process = std::atoi(entry->path().filename().c_str());
      if (process <= 0 || !family.contains(parentOf(process).value_or(0))) continue;
      if (family.insert(process).second) ::kill(process, SIGSTOP);
    }
  }
  return family;
}

}  // namespace

Command Command::inShell(std::string line) {
  return {.program = "/bin/sh", .words = {"sh", "-c", std::move(line)}};
}

Child::Child(const Command& command) {
  buryOrphans();
  id_ = spawn(command);
}

Child::~Child() {
  try {
    buryOrphans(hasEnded() ? std::nullopt : std::optional(id_));
  } catch (const std::bad_alloc&) {
    // It is cleared when the host ends.
  }
}

bool Child::hasEnded() {
  if (ending_ || failure_ != 0) return true;
  int status = 0;
  const pid_t reaped = ::waitpid(id_, &status, WNOHANG);
  if (reaped < 0) failure_ = errno;
  if (reaped > 0) {
    ending_ =
        WIFEXITED(status) ? Ending{false, WEXITSTATUS(status)} : Ending{true, WTERMSIG(status)};
  }
  return reaped != 0;
}

std::optional<Ending> Child::wait(const Waiter& waiter, const Waiter::Condition& isLate) {
  // A handler of the host's might take the status first.
  const HeldSignals held{SIGCHLD};
  const auto isOver = [&] { return hasEnded() || (isLate && isLate()); };
  if (!isOver()) {
    // Where the system has no such descriptor, the end is noticed after a slice.
    const Descriptor process(static_cast<int>(::syscall(SYS_pidfd_open, id_, 0)));
    while (waiter.wait({process.number(), POLLIN}, isOver) && !isOver()) continue;
  }
  // Ctrl-C reaches the child too, which may have died of it first.
  waiter.throwIfGivenUp();
  if (failure_ != 0) throw std::system_error(failure_, std::generic_category());
  return ending_;
}

Ending Child::finish(const Waiter& waiter) {
  try {
    if (const std::optional<Ending> ending = wait(waiter)) return *ending;
    throw WaitGivenUp{};
  } catch (const WaitGivenUp&) {
    end();
    throw;
  }
}

void Child::end() {
  if (hasEnded()) return;
  std::set<pid_t> family = stopWithDescendants({id_});
  for (const int signal : {SIGTERM, SIGCONT}) {
    for (const pid_t process : family) ::kill(process, signal);
  }
  const auto allEnded = [&family] {
    std::erase_if(family, [](pid_t process) { return !parentOf(process); });
    return family.empty();
  };
  if (!Waiter::patientFor(kSecondsOfGrace).wait(Waiter::kNothing, allEnded)) {
    // Those that are left may have started more meanwhile.
    for (const pid_t process : stopWithDescendants(family)) ::kill(process, SIGKILL);
  }
  // Without /proc, it has only seemed to end.
  if (hasEnded()) return;
  ::kill(id_, SIGKILL);
  while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  ending_ = {true, SIGKILL};
}

int runShellCommand(std::string line, const Waiter& waiter) {
  constexpr int kKilledBySignal = 128;
  waiter.throwIfGivenUp();
  Command command = Command::inShell(std::move(line));
  command.inheritsDescriptors = true;
  const HeldSignals held{SIGCHLD};
  const Ending ending = Child(command).finish(waiter);
  return ending.bySignal ? kKilledBySignal + ending.number : ending.number;
}

}  // namespace orrery
