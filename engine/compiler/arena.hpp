#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <type_traits>

namespace orrery::compiler {

/// Holds arrays of plain values, which stay in place until all are freed together.
class Arena {
 public:
  explicit Arena(std::size_t expectedBytes) : memory_(expectedBytes) {}

  /// For the caller to construct.
  template <class Item>
  Item* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<Item>);
    return static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignof(Item)));
  }

  template <class Item>
  std::span<const Item> copy(std::span<const Item> items) {
    if (items.empty()) return {};
    Item* first = allocate<Item>(items.size());
    return {first, std::uninitialized_copy(items.begin(), items.end(), first)};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace orrery::compiler
