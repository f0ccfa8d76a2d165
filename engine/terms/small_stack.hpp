#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace orrery {

/// The stack of a walk over a term. Most terms are shallow, and for those it allocates nothing.
template <class Item, std::size_t kInline = 32>
class SmallStack {
 public:
  SmallStack() {}  // NOLINT(modernize-use-equals-default): leaves the first items uninitialised
  SmallStack(const SmallStack&) = delete;
  SmallStack& operator=(const SmallStack&) = delete;

  bool empty() const { return size_ == 0; }
  /// True if the next push doubles the capacity.
  bool full() const { return size_ == capacity_; }
  Item& top() { return items_[size_ - 1]; }
  std::span<Item> items() { return {items_, size_}; }
  std::span<const Item> items() const { return {items_, size_}; }

  Item pop() { return items_[--size_]; }
  void push(Item item) { extend() = item; }
  /// Pushes an item for the caller to fill, which spares a large one a stalling copy.
  Item& extend() {
    if (full()) [[unlikely]] {
      grow();
    }
    return items_[size_++];
  }

 private:
  [[gnu::noinline]] void grow() {
    auto larger = std::make_unique_for_overwrite<Item[]>(2 * capacity_);
    std::copy_n(items_, size_, larger.get());
    allocated_ = std::move(larger);
    items_ = allocated_.get();
    capacity_ *= 2;
  }

  std::array<Item, kInline> first_;
  std::unique_ptr<Item[]> allocated_;
  Item* items_ = first_.data();
  std::size_t size_ = 0;
  std::size_t capacity_ = kInline;
};

}  // namespace orrery
