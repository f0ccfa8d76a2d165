#include "engine/terms/region.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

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

}  // namespace

Region::Region(std::size_t bytes) : data_(map(wholePages(bytes))), size_(wholePages(bytes)) {}

Region::~Region() { munmap(data_, size_); }

void Region::swap(Region& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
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

void Reserve::restore() noexcept try {
  if (region_) return;
  const Region plenty(kReserveBytes);
  region_.emplace(kReserveBytes);
} catch (const std::bad_alloc&) {
  // It is tried again later.
}

}  // namespace orrery
