#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace orrery {

/// Memory for one table's clauses and nodes. It keeps them close together, which makes scans
/// faster, and takes a few instructions where malloc takes a hundred. A freed block is reused for
/// another of its size, and all memory goes back when the last is freed.
class Pool {
 public:
  /// The size is a multiple of 8.
  void* allocate(std::size_t bytes);
  void free(void* block, std::size_t bytes) noexcept;

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  void* carve(std::size_t bytes);

  /// By size in words.
  std::vector<FreeBlock*> free_;
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t used_ = 0;
};

}  // namespace orrery
