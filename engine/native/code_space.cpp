#include <algorithm>
#include <array>
#include <cstring>

#include "engine/native/assembler.hpp"
#include "engine/process/held_signals.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery::native {
namespace {

constexpr std::size_t kLeastSpaceBytes = std::size_t{64} << 10;
constexpr std::size_t kLoopAlignment = 16;
/// A distance that lies within one such block is fetched, and so replaced, all at once.
constexpr std::size_t kFetchBytes = 32;

/// From the end of a 32-bit distance that is stored at `place`.
std::int32_t distanceFrom(Address place, Address target) {
  return static_cast<std::int32_t>(target - (place + sizeof(std::int32_t)));
}

std::size_t offsetIn(std::size_t blockBytes, Address address) {
  return reinterpret_cast<std::uintptr_t>(address) % blockBytes;
}

}  // namespace

std::unique_ptr<CodeSpace> CodeSpace::make(std::size_t bytes) {
  std::unique_ptr<CodeSpace> space(new CodeSpace);
  // It is a file in memory, which is opened and then extended.
  reserveStandardDescriptors();
  const HeldSignals held{SIGXFSZ};
  const ProcessLock lock;
  asmjit::VirtMem::DualMapping mapping{};
  while (allocDualMapping(&mapping, bytes, asmjit::VirtMem::MemoryFlags::kAccessRWX) != 0) {
    held.discard();
    if ((bytes /= 2) < kLeastSpaceBytes) return nullptr;
  }
  space->start_ = static_cast<Address>(mapping.rx);
  space->writable_ = static_cast<std::byte*>(mapping.rw);
  space->size_ = space->top_ = bytes;
  space->forks_ = lock.forks();
  return space;
}

CodeSpace::~CodeSpace() {
  asmjit::VirtMem::DualMapping mapping{const_cast<std::byte*>(start_), writable_};
  if (start_ != nullptr) releaseDualMapping(&mapping, size_);
}

CodeSpace::Draft::Draft(CodeSpace& space)
    : space_(space), start_(space.start_ + space.bottom_), assembler(space.assembler_) {
  space.cold_.clear();
  space.holder_.reset();
  const auto base = reinterpret_cast<std::uintptr_t>(start_);
  if (space.holder_.init(asmjit::Environment::host(), base) != 0) throw std::bad_alloc();
  space.holder_.setErrorHandler(this);
  if (space.holder_.attach(&assembler) != 0) throw std::bad_alloc();
  assembler.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
}

/// A draft starts aligned, so its offsets will do.
void CodeSpace::Draft::alignLoop() { assembler.align(asmjit::AlignMode::kCode, kLoopAlignment); }

Address CodeSpace::Draft::addCold(std::span<const std::byte> bytes) {
  space_.cold_.insert(space_.cold_.end(), bytes.rbegin(), bytes.rend());
  return space_.start_ + space_.top_ - space_.cold_.size();
}

Address CodeSpace::Draft::addStub(const void* argument, Address slot) {
  struct [[gnu::packed]] {
    std::array<std::uint8_t, 2> moveToRax = {0x48, 0xB8};
    const void* argument;
    std::array<std::uint8_t, 2> jumpThrough = {0xFF, 0x25};
    std::int32_t distance;
  } stub{.argument = argument, .distance = static_cast<std::int32_t>(slot - addCold({}))};
  return addCold(std::as_bytes(std::span(&stub, 1)));
}

Address CodeSpace::Draft::addPatchableJump(std::optional<Condition> condition, Address target) {
  // A segment prefix pads the jump and, unlike a nop, leaves it fused with its comparison.
  constexpr std::uint8_t kPadding = 0x2E;
  std::array<std::uint8_t, 9> bytes{};
  std::size_t size = 0;
  const std::size_t opcodeBytes = condition ? 2 : 1;
  while (offsetIn(kFetchBytes, here() + size + opcodeBytes) > kFetchBytes - sizeof(std::int32_t)) {
    bytes[size++] = kPadding;
  }
  if (condition) bytes[size++] = 0x0F;
  bytes[size++] = condition ? 0x80 + static_cast<std::uint8_t>(*condition) : 0xE9;
  const Address place = here() + size;
  const std::int32_t distance = distanceFrom(place, target);
  std::memcpy(&bytes[size], &distance, sizeof distance);
  assembler.embed(bytes.data(), size + sizeof distance);
  return place;
}

bool CodeSpace::Draft::commit(Address jump) {
  const std::size_t size = assembler.offset();
  const std::size_t padded = (size + kLoopAlignment - 1) / kLoopAlignment * kLoopAlignment;
  const std::vector<std::byte>& cold = space_.cold_;
  const ProcessLock lock;
  if (failed_ || space_.forks_ != lock.forks() ||
      padded + cold.size() > space_.top_ - space_.bottom_) {
    return false;
  }
  std::copy_n(reinterpret_cast<Address>(assembler.bufferData()), size,
              space_.writable_ + space_.bottom_);
  space_.bottom_ += padded;
  space_.top_ -= cold.size();
  std::ranges::reverse_copy(cold, space_.writable_ + space_.top_);
  if (jump != nullptr) {
    // One store, though it need not be aligned.
    auto* place = space_.writable_ + (jump - space_.start_);
    asm volatile("movl %1, (%0)" : : "r"(place), "r"(distanceFrom(jump, start_)) : "memory");
  }
  return true;
}

}  // namespace orrery::native
