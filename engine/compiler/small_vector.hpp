// The compiler makes and copies short lists at every step, and must not pay the allocator for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace orrery::compiler {

/// A vector of plain values, which holds its first few in place. Unlike Boost's, it copies them as
/// bytes and can leave new ones unset.
template <class Item, std::size_t kInline>
class SmallVector {
 public:
  SmallVector() {}  // NOLINT(modernize-use-equals-default): leaves the first items uninitialised
  explicit SmallVector(std::size_t count, Item item = {}) { resize(count, item); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) assign(other);
    return *this;
  }
  ~SmallVector() { release(); }

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Item* begin() { return items_; }
  Item* end() { return items_ + size_; }
  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }
  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  Item& back() { return items_[size_ - 1]; }

  [[gnu::always_inline]] void push(Item item) {
    reserve(size_ + 1);
    std::construct_at(items_ + size_++, item);
  }
  /// Adds items for the caller to fill, and returns the first.
  Item* extend(std::size_t count) {
    reserve(size_ + count);
    return items_ + std::exchange(size_, size_ + count);
  }
  void pop() { --size_; }
  void clear() { size_ = 0; }
  void erase(Item* place) {
    for (--size_; place != end(); ++place) *place = place[1];
  }
  /// The items must not be its own.
  void append(std::span<const Item> items) {
    if (items.empty()) return;
    std::memcpy(extend(items.size()), items.data(), items.size_bytes());
  }
  void assign(std::span<const Item> items) {
    clear();
    append(items);
  }
  void resize(std::size_t count, Item item = {}) {
    reserve(count);
    if (count > size_) std::uninitialized_fill(end(), items_ + count, item);
    size_ = count;
  }
  [[gnu::always_inline]] void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]] {
      grow(std::max(count, 2 * capacity_));
    }
  }

 private:
  static_assert(std::is_trivially_copyable_v<Item>);

  Item* first() { return reinterpret_cast<Item*>(first_); }
  void release() {
    if (capacity_ != kInline) std::allocator<Item>().deallocate(items_, capacity_);
  }
  [[gnu::noinline]] void grow(std::size_t capacity) {
    Item* larger = std::allocator<Item>().allocate(capacity);
    std::uninitialized_copy_n(items_, size_, larger);
    release();
    items_ = larger;
    capacity_ = capacity;
  }

  Item* items_ = first();
  std::size_t size_ = 0;
  std::size_t capacity_ = kInline;
  alignas(Item) std::byte first_[kInline * sizeof(Item)];
};

/// For a short list, on which this loop beats the library's unrolled one.
template <class Items, class Item>
bool contains(const Items& items, const Item& wanted) {
  for (const auto& item : items) {
    if (item == wanted) return true;
  }
  return false;
}

/// Part of a vector that may yet grow, and so move.
struct Slice {
  template <class Items>
  auto of(const Items& items) const {
    return std::span(items.begin() + first, count);
  }

  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// The items that have been added since there were `first`.
template <class Items>
Slice sliceFrom(std::size_t first, const Items& items) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(items.size() - first)};
}

}  // namespace orrery::compiler
