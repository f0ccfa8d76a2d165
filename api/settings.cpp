#include "api/settings.hpp"

#include "engine/parallel/shared_threads.hpp"
#include "engine/process/environment.hpp"
#include "parser/formatted.hpp"

namespace orrery::api {
namespace {

constexpr unsigned kMaxWorkers = 1024;
constexpr unsigned kMaxSimulatedRanks = 256;

Sharing sharingFor(Parallelism parallelism) {
  if (parallelism == Parallelism::All) return Sharing::All;
  return parallelism == Parallelism::None ? Sharing::None : Sharing::Declared;
}

NativeMode nativeModeFor(NativeCode code) {
  if (code == NativeCode::Always) return NativeMode::Always;
  return code == NativeCode::Off ? NativeMode::Off : NativeMode::Hot;
}

static_assert(static_cast<DialectId>(Dialect::Swi) == DialectId::Swi);

/// Those that a program is loaded and compiled under.
Settings programSettingsFor(const EngineOptions& options) {
  Settings settings = Settings::fromEnvironment();
  settings.sharing = sharingFor(options.parallelism);
  if (options.nativeCode) settings.native = nativeModeFor(*options.nativeCode);
  const std::string named = environmentVariable("ORRERY_DIALECT").value_or("");
  if (options.dialect || !named.empty()) {
    settings.dialect =
        static_cast<DialectId>(options.dialect ? *options.dialect : dialectNamed(named));
  }
  return settings;
}

Settings inheritedSettings(const EngineOptions& options, const PrologSystem& snapshot) {
  Settings settings = snapshot.settings;
  const auto refuseIf = [](bool differs, std::string_view option) {
    if (!differs) return;
    throw std::invalid_argument(
        formatted("the option {} must be the same as in the snapshot's engine", option));
  };
  refuseIf(options.dialect && static_cast<DialectId>(*options.dialect) != settings.dialect,
           "dialect");
  refuseIf(options.nativeCode && nativeModeFor(*options.nativeCode) != settings.native,
           "nativeCode");
  refuseIf(options.parallelism != Parallelism::Declared &&
               sharingFor(options.parallelism) != settings.sharing,
           "parallelism");
  refuseIf(!options.kept.empty() && options.kept != snapshot.options.kept, "kept");
  return settings;
}

void setSimulation(Settings& settings, const EngineOptions& options) {
  settings.simulatedWorkers = options.simulatedWorkers;
  settings.simulatedTime =
      options.clock == ClockKind::Measured ? SimulatedTime::Measured : SimulatedTime::Modelled;
  settings.seed = options.seed;
  settings.costs = {};
  if (options.costs.empty()) return;
  const SimulatedCosts costs = simulatedCosts(kCostPresets.front(), options.costs);
  for (const NamedCost& cost : kNamedCosts) {
    settings.costs.*cost.field = costs.at(std::string(cost.name));
  }
}

unsigned ranksFor(const EngineOptions& options, bool startsFromSnapshot) {
  if (options.ranks <= 1) return 1;
  const auto refuseIf = [](bool holds, std::string_view problem) {
    if (holds) throw std::invalid_argument(std::string(problem));
  };
  const bool isSimulated = options.simulatedWorkers != 0;
  refuseIf(startsFromSnapshot, "an engine that starts from a snapshot has one rank");
  refuseIf(!isSimulated && !options.network, "several ranks need simulated workers, or orrery-mpi");
  refuseIf(isSimulated && options.clock != ClockKind::Modelled,
           "simulated ranks need the modelled clock");
  refuseIf(isSimulated && options.ranks > kMaxSimulatedRanks,
           formatted("at most {} ranks can be simulated", kMaxSimulatedRanks));
  return options.ranks;
}

}  // namespace

void checkWorkerCount(unsigned workers) {
  if (workers <= kMaxWorkers) return;
  throw std::invalid_argument(formatted("an engine has {} workers at most", kMaxWorkers));
}

Settings settingsFor(const EngineOptions& options, SharedThreads* threads,
                     const PrologSystem* snapshot) {
  checkWorkerCount(std::max(options.workers, options.simulatedWorkers));
  Settings settings =
      snapshot != nullptr ? inheritedSettings(options, *snapshot) : programSettingsFor(options);
  settings.threads = threads;
  if (options.pool) settings.workers = std::min(threads->count + 1, kMaxWorkers);
  if (options.workers != 0) settings.workers = options.workers;
  if (options.grain) settings.grain = options.grain;
  if (options.memoryLimit) settings.memoryLimit = *options.memoryLimit;
  if (options.alwaysCollect) settings.alwaysCollect = true;
  settings.ranks = ranksFor(options, snapshot != nullptr);
  setSimulation(settings, options);
  return settings;
}

PrologOptions prologOptionsFor(const EngineOptions& options, const PrologSystem* snapshot) {
  PrologOptions chosen = snapshot != nullptr ? snapshot->options : PrologOptions{};
  if (!options.systemAccess) chosen.systemAccess = false;
  if (!options.arguments.empty()) chosen.arguments = options.arguments;
  if (!options.kept.empty()) chosen.kept = options.kept;
  return chosen;
}

}  // namespace orrery::api
