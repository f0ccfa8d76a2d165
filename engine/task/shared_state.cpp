#include "engine/task/shared_state.hpp"

#include <chrono>

#include "engine/process/control_groups.hpp"
#include "engine/process/cores.hpp"
#include "engine/process/environment.hpp"

namespace orrery {
namespace {

/// Of each budget, for the system and its libraries.
constexpr std::size_t kSystemBytes = std::size_t{2} << 20;

}  // namespace

Settings Settings::fromEnvironment() {
  Settings settings;
  settings.workers = usableCores();
  settings.memoryLimit = ControlGroups::ofSystem().defaultMemoryLimit(settings.memoryLimit);
  const std::optional<std::string> native = environmentVariable("ORRERY_NATIVE");
  if (native == "off") settings.native = NativeMode::Off;
  if (native == "always") settings.native = NativeMode::Always;
  settings.alwaysCollect = environmentVariable("ORRERY_COLLECT") == "always";
  return settings;
}

SharedState::SharedState(const Settings& initial)
    : settings(initial),
      storage(initial.memoryLimit + kSystemBytes),
      caches(initial.memoryLimit + kSystemBytes),
      randomState(initial.simulatedWorkers != 0
                      ? initial.seed
                      : std::chrono::system_clock::now().time_since_epoch().count()) {}

}  // namespace orrery
