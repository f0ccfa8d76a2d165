#include "engine/database/pool.hpp"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t kWordBytes = 8;
#ifdef __SANITIZE_ADDRESS__
// The sanitizer can watch only blocks that come from the system.
constexpr std::size_t kLargestPooled = 0;
#else
constexpr std::size_t kLargestPooled = 512;
#endif
constexpr std::size_t kLargestChunk = std::size_t{64} << 10;

}  // namespace

void* Pool::allocate(std::size_t bytes) {
  if (bytes > kLargestPooled) return ::operator new(bytes);
  const std::size_t words = bytes / kWordBytes;
  if (words >= free_.size()) free_.resize(words + 1);
  FreeBlock*& first = free_[words];
  void* block = first != nullptr ? std::exchange(first, first->next) : carve(bytes);
  __builtin_prefetch(first);
  used_ += bytes;
  return block;
}

void* Pool::carve(std::size_t bytes) {
  if (bytes > left_) {
    const std::size_t size =
        std::min(2 * bytes + used_ / 2 / kWordBytes * kWordBytes, kLargestChunk);
    next_ = chunks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    left_ = size;
  }
  left_ -= bytes;
  return std::exchange(next_, next_ + bytes);
}

void Pool::free(void* block, std::size_t bytes) noexcept {
  if (bytes > kLargestPooled) return ::operator delete(block);
  FreeBlock*& first = free_[bytes / kWordBytes];
  first = new (block) FreeBlock{first};
  used_ -= bytes;
  if (used_ == 0) *this = {};
}

}  // namespace orrery
