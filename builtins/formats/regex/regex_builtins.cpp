#include "builtins/common/builtin.hpp"

namespace orrery {

BuiltinTable regexBuiltins() { return {}; }

}  // namespace orrery
