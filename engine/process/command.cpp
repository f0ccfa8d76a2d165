#include "engine/process/command.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>
#include <sstream>
#include <system_error>

#include "engine/process/held_signals.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery {
namespace {

/// Between asking a command to end and killing it.
constexpr double kSecondsOfGrace = 0.5;

/// The command starts with no signal blocked, and dies of a closed pipe even if the host does not.
pid_t startShell(std::string& command) {
  std::string name = "sh";
  std::string option = "-c";
  const std::array<char*, 4> words{name.data(), option.data(), command.data(), nullptr};
  const ProcessLock environmentStays;
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  pid_t shell = 0;
  const int failure = ::posix_spawn(&shell, "/bin/sh", nullptr, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
  return shell;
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
std::set<pid_t> stopFamilyOf(pid_t ancestor) {
  std::set<pid_t> family{ancestor};
  ::kill(ancestor, SIGSTOP);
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

void endCommand(pid_t shell) {
  std::set<pid_t> family = stopFamilyOf(shell);
  for (const int signal : {SIGTERM, SIGCONT}) {
    for (const pid_t process : family) ::kill(process, signal);
  }
  const auto allEnded = [&family] {
    std::erase_if(family, [](pid_t process) { return !parentOf(process); });
    return family.empty();
  };
  if (!Waiter::patientFor(kSecondsOfGrace).wait(Waiter::kNothing, allEnded)) {
    for (const pid_t process : family) ::kill(process, SIGKILL);
  }
  // Without /proc, it has only seemed to end.
  if (::waitpid(shell, nullptr, WNOHANG) != 0) return;
  ::kill(shell, SIGKILL);
  while (::waitpid(shell, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

int runShellCommand(std::string command, const Waiter& waiter) {
  constexpr int kKilledBySignal = 128;
  waiter.throwIfGivenUp();
  reserveStandardDescriptors();
  // A handler of the host's might take the status first.
  const HeldSignals held{SIGCHLD};
  const pid_t shell = startShell(command);

  int status = 0;
  pid_t reaped = 0;
  const auto hasEnded = [&] { return (reaped = ::waitpid(shell, &status, WNOHANG)) != 0; };
  // Where the system has no such descriptor, the end is noticed after a slice.
  const auto ending = static_cast<int>(::syscall(SYS_pidfd_open, shell, 0));
  while (reaped == 0 && !hasEnded() && waiter.wait({ending, POLLIN}, hasEnded)) continue;
  const int failure = errno;
  if (ending >= 0) ::close(ending);

  if (reaped == 0) endCommand(shell);
  // Ctrl-C reaches the command too, which may have died of it first.
  waiter.throwIfGivenUp();
  if (reaped < 0) throw std::system_error(failure, std::generic_category());
  return WIFEXITED(status) ? WEXITSTATUS(status) : kKilledBySignal + WTERMSIG(status);
}

}  // namespace orrery
