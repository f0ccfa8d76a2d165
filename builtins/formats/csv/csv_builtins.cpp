#include "builtins/common/builtin.hpp"

namespace orrery {

BuiltinTable csvBuiltins() { return {}; }

}  // namespace orrery
