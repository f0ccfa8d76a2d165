#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <span>
#include <utility>

namespace orrery::tabling {

/// A vector of plain data that grows with realloc. The system moves a large one by remapping its
/// pages, where std::vector would copy them and need room for both.
template <class Item>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(items_); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t room() const { return capacity_ - size_; }
  std::size_t bytes() const { return size_ * sizeof(Item); }
  Item* data() const { return items_; }
  Item* begin() const { return items_; }
  Item* end() const { return items_ + size_; }
  Item& operator[](std::size_t index) const { return items_[index]; }
  Item& back() const { return items_[size_ - 1]; }

  void reserveMore(std::size_t count) {
    if (size_ + count > capacity_) [[unlikely]] {
      reallocate(std::max(size_ + count, 2 * capacity_));
    }
  }
  /// Adds items for the caller to fill.
  Item* extend(std::size_t count) {
    reserveMore(count);
    return items_ + std::exchange(size_, size_ + count);
  }
  void push(Item item) { *extend(1) = item; }
  void append(std::span<const Item> more) { std::ranges::copy(more, extend(more.size())); }
  void pop() { --size_; }
  void truncate(std::size_t size) { size_ = size; }
  /// Keeps a little memory, for the next use.
  void clear() {
    size_ = 0;
    if (capacity_ * sizeof(Item) > kKeptBytes) *this = Buffer();
  }
  /// Gives up the items, which std::free must free.
  Item* release() {
    reallocate(size_);
    size_ = capacity_ = 0;
    return std::exchange(items_, nullptr);
  }

 private:
  static constexpr std::size_t kKeptBytes = 1024;

  void swap(Buffer& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[gnu::noinline]] void reallocate(std::size_t capacity) {
    void* moved = std::realloc(static_cast<void*>(items_), capacity * sizeof(Item));
    if (moved == nullptr) throw std::bad_alloc();
    items_ = static_cast<Item*>(moved);
    capacity_ = capacity;
  }

  Item* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace orrery::tabling
