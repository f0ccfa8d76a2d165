#include "engine/terms/region.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <new>

#include "engine/process/cache_line.hpp"
#include "engine/process/thread_number.hpp"

namespace orrery {
namespace {

constexpr std::size_t kPageBytes = std::size_t{64} << 10;
constexpr std::size_t kReserveBytes = std::size_t{4} << 20;
constexpr std::size_t kHugePagesFrom = std::size_t{16} << 20;

#if defined(__SANITIZE_THREAD__) || !defined(__linux__)
// ThreadSanitizer does not follow mremap.
#define ORRERY_NO_MREMAP
#endif

std::size_t wholePages(std::size_t bytes) { return (bytes + kPageBytes - 1) & ~(kPageBytes - 1); }

std::byte* checked(void* mapping) {
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::byte*>(mapping);
}

std::byte* map(std::size_t bytes) {
  return checked(mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

/// Mappings that are not in use. Making and unmaking those of a machine takes several times as long
/// as all else that an engine needs to start from a snapshot, and disturbs every other thread.
class SpareMappings {
 public:
  std::byte* take(std::size_t bytes) {
    for (Place& place : ownLane()) {
      std::uintptr_t spare = place.load(std::memory_order_relaxed);
      if (spare != 0 && sizeOf(spare) == bytes && place.compare_exchange_strong(spare, 0)) {
        return startOf(spare);
      }
    }
    return nullptr;
  }
  bool keep(std::byte* start, std::size_t bytes) {
    if (bytes / kPageBytes >= kAlignment) return false;
    const std::uintptr_t spare = reinterpret_cast<std::uintptr_t>(start) + bytes / kPageBytes;
    return std::ranges::any_of(ownLane(), [spare](Place& place) {
      std::uintptr_t empty = 0;
      return place.load(std::memory_order_relaxed) == 0 &&
             place.compare_exchange_strong(empty, spare);
    });
  }
  void unmapAll() {
    for (Lane& lane : lanes_) {
      for (Place& place : lane.places) {
        if (const std::uintptr_t spare = place.exchange(0)) munmap(startOf(spare), sizeOf(spare));
      }
    }
  }

 private:
  /// An address, with the size in its low bits; or 0.
  using Place = std::atomic<std::uintptr_t>;
  static constexpr std::uintptr_t kAlignment = 4096;
  struct alignas(kCacheLine) Lane {
    std::array<Place, 6> places;
  };

  static std::size_t sizeOf(std::uintptr_t spare) { return spare % kAlignment * kPageBytes; }
  static std::byte* startOf(std::uintptr_t spare) {
    return reinterpret_cast<std::byte*>(spare - spare % kAlignment);
  }
  std::array<Place, 6>& ownLane() { return lanes_[threadNumber() % lanes_.size()].places; }

  std::array<Lane, 32> lanes_{};
};

constinit SpareMappings spareMappings;
constinit std::atomic<std::byte*> reserveMapping{nullptr};

}  // namespace

Region::Region(std::size_t bytes)
    : data_(spareMappings.take(wholePages(bytes))), size_(wholePages(bytes)) {
  if (data_ == nullptr) data_ = map(size_);
}

Region::~Region() {
  if (wasResized_ || !spareMappings.keep(data_, size_)) munmap(data_, size_);
}

void Region::swap(Region& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  std::swap(wasResized_, other.wasResized_);
}

void Region::commit([[maybe_unused]] std::size_t from, [[maybe_unused]] std::size_t to) {
#ifdef MADV_POPULATE_WRITE
  from -= from % kPageBytes;
  to = std::min(to, size_);
  if (from < to) madvise(data_ + from, to - from, MADV_POPULATE_WRITE);
#endif
}

void Region::resize(std::size_t bytes) {
  bytes = wholePages(bytes);
  if (bytes == size_) return;
#ifdef ORRERY_NO_MREMAP
  std::byte* moved = map(bytes);
  std::memcpy(moved, data_, std::min(bytes, size_));
  munmap(data_, size_);
  data_ = moved;
#else
  data_ = checked(mremap(data_, size_, bytes, MREMAP_MAYMOVE));
#endif
  size_ = bytes;
  wasResized_ = true;
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePagesFrom) madvise(data_, bytes, MADV_HUGEPAGE);
#endif
}

void preferHugePages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  if (std::align(kHugePageBytes, kHugePageBytes, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % kHugePageBytes, MADV_HUGEPAGE);
  }
#endif
}

void Reserve::release() noexcept {
  if (std::byte* held = reserveMapping.exchange(nullptr)) munmap(held, kReserveBytes);
  spareMappings.unmapAll();
}

void Reserve::restore() noexcept try {
  if (reserveMapping.load(std::memory_order_relaxed) != nullptr) return;
  std::byte* plenty = map(2 * kReserveBytes);
  munmap(plenty + kReserveBytes, kReserveBytes);
  if (std::byte* other = reserveMapping.exchange(plenty)) munmap(other, kReserveBytes);
} catch (const std::bad_alloc&) {
  // It is tried again later.
}

}  // namespace orrery
