#include "engine/native/assembler.hpp"
#include "engine/process/held_signals.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery::native {
namespace {

constexpr std::uint32_t kFirstBlockBytes = 1 << 20;
/// The least that asmjit allows. It doubles the size for each block, the first included.
constexpr std::uint32_t kSmallBlockBytes = 1 << 16;

std::shared_ptr<asmjit::JitRuntime> makeArena(std::uint32_t blockBytes) {
  asmjit::JitAllocator::CreateParams parameters{};
  parameters.options = asmjit::JitAllocatorOptions::kUseDualMapping;
  parameters.blockSize = blockBytes;
  return std::make_shared<asmjit::JitRuntime>(&parameters);
}

}  // namespace

CodeSpace::CodeSpace() : arena_(makeArena(kFirstBlockBytes)), forks_(ProcessLock().forks()) {}

std::shared_ptr<void> CodeSpace::add(asmjit::CodeHolder& holder) {
  // A new block is a file in memory, which is opened and then extended.
  reserveStandardDescriptors();
  const HeldSignals held{SIGXFSZ};
  const ProcessLock lock;
  void* start = nullptr;
  const auto addTo = [&](asmjit::JitRuntime& arena) {
    if (arena.add(&start, &holder) == asmjit::kErrorOk) return true;
    held.discard();
    return false;
  };
  if (forks_ != lock.forks() || !addTo(*arena_)) {
    // Code that has been relocated once cannot go elsewhere.
    if (holder.hasBaseAddress()) return nullptr;
    const auto fresh = makeArena(kSmallBlockBytes);
    if (!addTo(*fresh)) return nullptr;
    arena_ = fresh;
    forks_ = lock.forks();
  }
  return {start, [arena = arena_](void* unused) { arena->release(unused); }};
}

}  // namespace orrery::native
