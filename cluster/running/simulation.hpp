#pragma once

#include "engine/parallel/ranks.hpp"

namespace orrery::cluster {

/// The engine's workers must be simulated, on the modelled clock.
std::unique_ptr<Ranks> simulateRanks(PrologSystem& home);

}  // namespace orrery::cluster
