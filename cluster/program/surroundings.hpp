// The small state that builtins read, and that only Exclusive ones change: flags, modules,
// operators, the table of streams, and the names of the global variables. A guest gets all of it
// with each version.
#pragma once

#include <string>

#include "builtins/common/prolog_system.hpp"

namespace orrery::cluster {

std::string packSurroundings(const PrologSystem& home);
/// No task may be running.
void adoptSurroundings(std::string_view bytes, PrologSystem& guest);

}  // namespace orrery::cluster
