#include "builtins/common/builtin.hpp"

namespace orrery {

BuiltinTable jsonBuiltins() { return {}; }

}  // namespace orrery
