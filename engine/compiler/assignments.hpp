#pragma once

#include "engine/program/database.hpp"

namespace orrery::compiler {

/// Whether running a static predicate may come to nb_setarg/3. In doubt it says yes: at a goal that
/// is known only at run time, at an undefined predicate, and after a long search.
bool mayAssign(Database& database, Predicate& predicate);

}  // namespace orrery::compiler
