#include "engine/process/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>

#include <csignal>
#include <future>
#include <map>
#include <string_view>
#include <system_error>

#include "engine/process/descriptor.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery {
namespace {

void requireSuccess(int failure) {
  if (failure != 0) throw std::system_error(failure, std::generic_category());
}

/// One of the two structures that tell posix_spawn() what to do.
template <class Settings, int (*start)(Settings*), int (*destroy)(Settings*)>
struct SpawnSettings {
  SpawnSettings() { requireSuccess(start(&value)); }
  ~SpawnSettings() { destroy(&value); }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;

  Settings value{};
};

struct SpawnAttributes
    : SpawnSettings<posix_spawnattr_t, ::posix_spawnattr_init, ::posix_spawnattr_destroy> {
  explicit SpawnAttributes(const Command& command) {
    sigset_t signals;
    sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&value, &signals);
    sigaddset(&signals, SIGPIPE);
    ::posix_spawnattr_setsigdefault(&value, &signals);
    const int session = command.detached ? POSIX_SPAWN_SETSID : 0;
    ::posix_spawnattr_setflags(
        &value, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | session));
  }
};

struct SpawnActions : SpawnSettings<posix_spawn_file_actions_t, ::posix_spawn_file_actions_init,
                                    ::posix_spawn_file_actions_destroy> {
  explicit SpawnActions(const Command& command) {
    constexpr int kFirstOther = STDERR_FILENO + 1;
    for (int target = 0; target < kFirstOther; ++target) {
      int source = command.standard.at(target);
      if (source == target) continue;
      // A standard one may be overwritten before its turn comes, as when two change places.
      if (source < kFirstOther) {
        copies.at(target) = Descriptor(::fcntl(source, F_DUPFD_CLOEXEC, kFirstOther));
        source = copies.at(target).number();
        if (source < 0) requireSuccess(errno);
      }
      requireSuccess(::posix_spawn_file_actions_adddup2(&value, source, target));
    }
    if (!command.inheritsDescriptors) {
      requireSuccess(::posix_spawn_file_actions_addclosefrom_np(&value, kFirstOther));
    }
    if (!command.folder.empty()) {
      requireSuccess(::posix_spawn_file_actions_addchdir_np(&value, command.folder.c_str()));
    }
  }

  std::array<Descriptor, 3> copies;
};

/// Ends with null, and is valid while the lock is held.
std::vector<char*> variablesFor(const Command& command, const ProcessLock& /*environmentStays*/) {
  const auto nameOf = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::map<std::string_view, const char*> own;
  for (const std::string& entry : command.variables) own[nameOf(entry)] = entry.c_str();
  std::vector<char*> entries;
  for (char** entry = command.inheritsVariables ? environ : nullptr;
       entry != nullptr && *entry != nullptr; ++entry) {
    if (!own.contains(nameOf(*entry))) entries.push_back(*entry);
  }
  for (const auto& [name, entry] : own) entries.push_back(const_cast<char*>(entry));
  entries.push_back(nullptr);
  return entries;
}

pid_t spawnFromThisThread(const Command& command) {
  reserveStandardDescriptors();
  const SpawnAttributes attributes(command);
  const SpawnActions actions(command);
  std::vector<char*> words;
  for (const std::string& word : command.words) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  const ProcessLock lock;
  pid_t process = 0;
  requireSuccess(::posix_spawn(&process, command.program.c_str(), &actions.value, &attributes.value,
                               words.data(), variablesFor(command, lock).data()));
  return process;
}

}  // namespace

pid_t spawn(const Command& command) {
  if (!command.niceness) return spawnFromThisThread(command);
  // A process starts as nice as the thread that made it, and a thread cannot become less nice
  // again.
  const auto spawnNicely = [&command] {
    if (::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), *command.niceness) != 0) {
      throw std::system_error(errno, std::generic_category(), "Cannot raise the priority");
    }
    return spawnFromThisThread(command);
  };
  return std::async(std::launch::async, spawnNicely).get();
}

}  // namespace orrery
