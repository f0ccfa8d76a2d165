#include "engine/runtime/runtime.hpp"

#include "engine/machine/linker.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

std::unique_ptr<NativeCompiler> makeNative([[maybe_unused]] SharedState& shared) {
#ifdef ORRERY_HAS_NATIVE
  if (shared.settings.native != NativeMode::Off) return NativeCompiler::make(shared);
#endif
  return nullptr;
}

}  // namespace

Runtime::Runtime(const Settings& settings)
    : SharedState(settings),
      native_(makeNative(*this)),
      database_(std::make_unique<Database>(*this)),
      linker_(std::make_unique<Linker>(*this, *database_, native_.get())),
      scheduler_(Scheduler::make(*linker_)) {}

Runtime::~Runtime() = default;

}  // namespace orrery
