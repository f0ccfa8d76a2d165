#include "engine/native/native_compiler.hpp"

namespace orrery {

std::shared_ptr<NativeCompiler> NativeCompiler::make(Runtime& /*runtime*/) { return nullptr; }

}  // namespace orrery
