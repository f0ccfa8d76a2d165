#include "engine/program/pool.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t kLargestChunk = std::size_t{64} << 10;

}  // namespace

void* Pool::allocateFresh(std::size_t bytes) {
  if (bytes > kLargestPooled) {
    void* block = ::operator new(bytes);
    charge_.add(bytes);
    return block;
  }
  const std::size_t words = bytes / kWordBytes;
  if (words >= free_.size()) free_.resize(words + 1);
  if (chunks_.empty() || chunks_.back().carved + bytes > chunks_.back().size) {
    const std::size_t size =
        std::min(2 * bytes + used_ / 2 / kWordBytes * kWordBytes, kLargestChunk);
    chunks_.push_back({std::make_unique_for_overwrite<std::byte[]>(size), size, 0});
    charge_.add(size);
  }
  used_ += bytes;
  Chunk& chunk = chunks_.back();
  return &chunk.memory[std::exchange(chunk.carved, chunk.carved + bytes)];
}

void Pool::freeLarge(void* block, std::size_t bytes) noexcept {
  charge_.subtract(bytes);
  ::operator delete(block);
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
