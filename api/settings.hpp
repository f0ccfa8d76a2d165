// From a host's options to an engine's settings.
#pragma once

#include "api/orrery.hpp"
#include "builtins/common/prolog_system.hpp"

namespace orrery::api {

/// These throw std::invalid_argument. `snapshot` is what the engine starts from, or null.
Settings settingsFor(const EngineOptions& options, SharedThreads* threads,
                     const PrologSystem* snapshot);
void checkWorkerCount(unsigned workers);

PrologOptions prologOptionsFor(const EngineOptions& options, const PrologSystem* snapshot);

}  // namespace orrery::api
