#include "engine/runtime/runtime.hpp"

#include <chrono>

#include "engine/machine/globals.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/parallel/cores.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/process/control_groups.hpp"
#include "engine/process/environment.hpp"
#include "engine/program/database.hpp"

namespace orrery {
namespace {

/// Of each budget, for the system and its libraries.
constexpr std::size_t kSystemBytes = std::size_t{2} << 20;

std::shared_ptr<NativeCompiler> makeNative([[maybe_unused]] Runtime& runtime) {
#ifdef ORRERY_HAS_NATIVE
  if (runtime.settings.native != NativeMode::Off) return NativeCompiler::make(runtime);
#endif
  return nullptr;
}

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

Runtime::Runtime(const Settings& initial)
    : settings(initial),
      storage(initial.memoryLimit + kSystemBytes),
      caches(initial.memoryLimit + kSystemBytes),
      randomState(initial.simulatedWorkers != 0
                      ? initial.seed
                      : std::chrono::system_clock::now().time_since_epoch().count()),
      native_(makeNative(*this)),
      database_(std::make_unique<Database>(*this)),
      globals_(std::make_unique<Globals>()),
      scheduler_(Scheduler::make(*this)) {}

Runtime::~Runtime() = default;

}  // namespace orrery
