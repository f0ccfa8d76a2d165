#include "engine/program/pool.hpp"

#include <algorithm>
#include <map>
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
  if (bytes > kLargestPooled) {
    void* block = ::operator new(bytes);
    charge_.add(bytes);
    return block;
  }
  const std::size_t words = bytes / kWordBytes;
  if (words >= free_.size()) free_.resize(words + 1);
  FreeBlock*& first = free_[words];
  if (first != nullptr) idle_ -= bytes;
  void* block = first != nullptr ? std::exchange(first, first->next) : carve(bytes);
  __builtin_prefetch(first);
  used_ += bytes;
  return block;
}

void* Pool::carve(std::size_t bytes) {
  if (chunks_.empty() || chunks_.back().carved + bytes > chunks_.back().size) {
    const std::size_t size =
        std::min(2 * bytes + used_ / 2 / kWordBytes * kWordBytes, kLargestChunk);
    chunks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size, 0});
    charge_.add(size);
  }
  Chunk& chunk = chunks_.back();
  return &chunk.memory[std::exchange(chunk.carved, chunk.carved + bytes)];
}

void Pool::free(void* block, std::size_t bytes) noexcept {
  if (bytes > kLargestPooled) {
    charge_.subtract(bytes);
    return ::operator delete(block);
  }
  FreeBlock*& first = free_[bytes / kWordBytes];
  first = new (block) FreeBlock{first};
  used_ -= bytes;
  idle_ += bytes;
  if (used_ == 0) releaseChunks();
}

bool Pool::hasFree(std::size_t bytes) const {
  return bytes / kWordBytes < free_.size() && free_[bytes / kWordBytes] != nullptr;
}

void Pool::releaseChunks() noexcept {
  for (const Chunk& chunk : chunks_) charge_.subtract(chunk.size);
  chunks_ = std::vector<Chunk>();
  free_.clear();
  idle_ = 0;
}

void Pool::trim() {
  idleAfterTrim_ = std::min(idleAfterTrim_, idle_);
  if (idle_ < idleAfterTrim_ + idleAfterTrim_ / 2 + used_ / 16 + 4 * kLargestChunk) return;

  // For each chunk, by its address, the bytes that are in use.
  std::map<const void*, std::size_t> inUse;
  for (const Chunk& chunk : chunks_) inUse[chunk.memory.get()] = chunk.carved;
  const auto around = [&](const void* block) -> std::size_t& {
    return std::prev(inUse.upper_bound(block))->second;
  };
  for (std::size_t words = 0; words < free_.size(); ++words) {
    for (const FreeBlock* block = free_[words]; block != nullptr; block = block->next) {
      around(block) -= words * kWordBytes;
    }
  }
  for (FreeBlock*& first : free_) {
    for (FreeBlock** link = &first; *link != nullptr;) {
      if (around(*link) == 0) {
        *link = (*link)->next;
      } else {
        link = &(*link)->next;
      }
    }
  }
  std::erase_if(chunks_, [&](const Chunk& chunk) {
    if (around(chunk.memory.get()) != 0) return false;
    idle_ -= chunk.carved;
    charge_.subtract(chunk.size);
    return true;
  });
  idleAfterTrim_ = idle_;
}

}  // namespace orrery
