#pragma once

#include <vector>

#include "engine/terms/store.hpp"

namespace orrery {

/// Compounds of a term such that every cycle in it passes through one of them. Takes time linear
/// in the number of distinct compounds.
std::vector<Cell> findCycleEntries(const Store& store, Cell term);

}  // namespace orrery
