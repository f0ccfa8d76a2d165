#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace orrery {

/// A stack for walking terms, which allocates nothing while it is shallow.
template <class Item, std::size_t kInline = 32>
class SmallStack {
 public:
  bool empty() const { return size_ == 0; }

  void push(Item item) {
    if (size_ < kInline) {
      first_[size_] = item;
    } else {
      rest_.push_back(item);
    }
    ++size_;
  }

  Item pop() {
    if (--size_ < kInline) return first_[size_];
    const Item item = rest_.back();
    rest_.pop_back();
    return item;
  }

 private:
  std::size_t size_ = 0;
  std::array<Item, kInline> first_;
  std::vector<Item> rest_;
};

}  // namespace orrery
