#include "api/host/stack.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <new>

#include "engine/process/cache_line.hpp"
#include "engine/process/thread_number.hpp"

namespace orrery::api {

/// Lies at the top of the memory that it describes, above the stack.
struct alignas(64) GuardedStack::Mapping {
  /// As wide as Linux keeps the gap below a main stack, so that a large frame cannot step over it.
  static constexpr std::size_t kGuardBytes = std::size_t{1} << 20;
  /// Sizes are multiples of this, which is a multiple of any page size.
  static constexpr std::size_t kUnit = std::size_t{1} << 16;

  static std::size_t sizeFor(std::size_t wanted) {
    constexpr std::size_t kImpossible = ~std::size_t{0} / 2;
    return (std::clamp(wanted, kUnit, kImpossible) + kUnit - 1) / kUnit * kUnit;
  }

  static Mapping* make(std::size_t bytes) {
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    void* const start = ::mmap(nullptr, kGuardBytes + bytes, PROT_NONE, kFlags, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    std::byte* const bottom = static_cast<std::byte*>(start) + kGuardBytes;
    if (::mprotect(bottom, bytes, PROT_READ | PROT_WRITE) != 0) {
      ::munmap(start, kGuardBytes + bytes);
      throw std::bad_alloc();
    }
    // Most stacks use a few kilobytes.
    ::madvise(bottom, bytes, MADV_NOHUGEPAGE);
    return new (bottom + bytes - sizeof(Mapping)) Mapping{bottom, bytes};
  }

  void unmap() const { ::munmap(bottom - kGuardBytes, kGuardBytes + bytes); }

  std::byte* bottom;
  std::size_t bytes;
};

/// It has no lock, which a fork could leave held.
class GuardedStack::Pool {
 public:
  static Mapping* take(std::size_t bytes) {
    for (std::size_t step = 0; step < kSlots; ++step) {
      std::atomic<Mapping*>& slot = slotAt(step);
      Mapping* const found = slot == nullptr ? nullptr : slot.exchange(nullptr);
      if (found == nullptr) continue;
      if (found->bytes == bytes) return found;
      if (Mapping* const displaced = slot.exchange(found)) give(displaced);
    }
    return Mapping::make(bytes);
  }

  /// A full pool drops an older one, so that it comes to hold the sizes that are in use.
  static void give(Mapping* mapping) {
    for (std::size_t step = 0; step < kSlots; ++step) {
      std::atomic<Mapping*>& slot = slotAt(step);
      Mapping* empty = nullptr;
      if (slot == nullptr && slot.compare_exchange_strong(empty, mapping)) return;
    }
    if (const Mapping* const older = slotAt(turns_++).exchange(mapping)) older->unmap();
  }

 private:
  static constexpr std::size_t kSlots = 32;

  struct alignas(kCacheLine) Slot {
    std::atomic<Mapping*> mapping;
  };

  /// Each thread starts from another slot, and so mostly gets its own stack back.
  static std::atomic<Mapping*>& slotAt(std::size_t step) {
    constexpr std::size_t kStride = 5;
    return slots_[(kStride * threadNumber() + step) % kSlots].mapping;
  }

  static inline std::array<Slot, kSlots> slots_;
  static inline std::atomic<std::size_t> turns_;
};

GuardedStack::GuardedStack(std::size_t bytes) : mapping_(Pool::take(Mapping::sizeFor(bytes))) {}

GuardedStack::~GuardedStack() {
  if (mapping_ != nullptr) Pool::give(mapping_);
}

std::byte* GuardedStack::bottom() const { return mapping_->bottom; }

std::size_t GuardedStack::size() const { return mapping_->bytes - sizeof(Mapping); }

}  // namespace orrery::api
