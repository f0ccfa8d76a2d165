#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "engine/terms/budget.hpp"

namespace orrery {

/// Memory for the clauses of one table, or the nodes of one index. It keeps them close together,
/// which makes scans faster, and takes a few instructions where malloc takes a hundred. A freed
/// block is reused for another of its size. The budget is charged for all that it holds.
class Pool {
 public:
  explicit Pool(Budget& budget) : charge_(budget) {}

  /// The size is a multiple of 8.
  void* allocate(std::size_t bytes) {
    if (!hasFree(bytes)) return allocateFresh(bytes);
    FreeBlock*& first = free_[bytes / kWordBytes];
    __builtin_prefetch(first->next);
    idle_ -= bytes;
    used_ += bytes;
    return std::exchange(first, first->next);
  }
  void free(void* block, std::size_t bytes) noexcept {
    if (bytes > kLargestPooled) return freeLarge(block, bytes);
    FreeBlock*& first = free_[bytes / kWordBytes];
    first = new (block) FreeBlock{first};
    used_ -= bytes;
    idle_ += bytes;
    if (used_ == 0) releaseChunks();
  }
  /// Whether `allocate` would reuse a block.
  bool hasFree(std::size_t bytes) const {
    return bytes / kWordBytes < free_.size() && free_[bytes / kWordBytes] != nullptr;
  }
  /// Gives back the chunks that are wholly free, if enough has been freed to repay the search.
  void trim();

 private:
  static constexpr std::size_t kWordBytes = 8;
#ifdef __SANITIZE_ADDRESS__
  // The sanitizer can watch only blocks that come from the system.
  static constexpr std::size_t kLargestPooled = 0;
#else
  static constexpr std::size_t kLargestPooled = 512;
#endif

  struct FreeBlock {
    FreeBlock* next;
  };
  struct Chunk {
    std::unique_ptr<std::byte[]> memory;
    std::size_t size;
    /// Of its bytes, those that have been carved into blocks.
    std::size_t carved;
  };

  void* allocateFresh(std::size_t bytes);
  void freeLarge(void* block, std::size_t bytes) noexcept;
  void releaseChunks() noexcept;

  /// By size in words.
  std::vector<FreeBlock*> free_;
  /// The last is being carved.
  std::vector<Chunk> chunks_;
  /// Bytes in the blocks that are in use, and in those that are free now and were at the last trim.
  std::size_t used_ = 0;
  std::size_t idle_ = 0;
  std::size_t idleAfterTrim_ = 0;
  Charge charge_;
};

}  // namespace orrery
