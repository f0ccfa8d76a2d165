#include "engine/task/shared_state.hpp"

#include <algorithm>
#include <chrono>

#include "engine/process/control_groups.hpp"
#include "engine/process/cores.hpp"
#include "engine/process/environment.hpp"
#include "engine/process/thread_number.hpp"

namespace orrery {
namespace {

/// Of each budget, for the system and its libraries.
constexpr std::size_t kSystemBytes = std::size_t{2} << 20;

std::uint64_t firstRandomState(const Settings& settings) {
  if (settings.simulatedWorkers != 0) return settings.seed;
  // Two threads may start engines at the same moment.
  return std::chrono::system_clock::now().time_since_epoch().count() ^ scatter(threadNumber());
}

/// All its engines add to its code and indexes, so a limit that suits one request will not do.
std::size_t limitOfSnapshot(std::size_t familyLimit) {
  return std::max(familyLimit, Settings::fromEnvironment().memoryLimit);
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

SharedState::SharedState(const Settings& initial)
    : settings(initial),
      familyLimit(initial.memoryLimit),
      storage(initial.memoryLimit + kSystemBytes),
      caches(initial.memoryLimit + kSystemBytes),
      randomState(firstRandomState(initial)) {}

SharedState::SharedState(const Settings& initial, Kinship kinship, const SharedState& other)
    : settings(initial),
      isSnapshot(kinship == Kinship::Freezes),
      atoms(kinship, other.atoms),
      familyLimit(std::max(initial.memoryLimit, other.familyLimit)),
      storage((isSnapshot ? limitOfSnapshot(familyLimit) : initial.memoryLimit) + kSystemBytes),
      caches(storage.limit()),
      randomState(firstRandomState(initial)) {
  for (const auto& [key, variable] : other.globals.variables) {
    Globals::Variable& mine = globals.variables.try_emplace(key, storage).first->second;
    mine.set(isSnapshot ? variable.value() : Record());
    if (!isSnapshot) mine.inherited = &variable.value();
    mine.version = 1;
  }
}

void SharedState::forEachRecord(const RecordVisitor& visit) const {
  for (const auto& [key, variable] : globals.variables) visit(variable.own.cells());
  if (tables) tables->forEachRecord(visit);
}

}  // namespace orrery
