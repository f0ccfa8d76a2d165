// A hash table for what a program can make by the hundred thousand: predicates, operators, streams.
// A look-up reads one place in memory, where std::unordered_map follows a chain. Adding or erasing
// moves the other entries.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "parser/text_hash.hpp"

namespace orrery {

/// The table uses the low bits, so every bit of a key must reach those.
struct FlatHash {
  std::size_t operator()(std::string_view text) const { return hashOfText(text); }
  std::size_t operator()(std::uint64_t bits) const {
    constexpr std::uint64_t kOdd = 0xD6E8FEB86659FD93;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 32) * kOdd;
    return bits ^ bits >> 32;
  }
  template <class Enum>
  requires std::is_enum_v<Enum> std::size_t operator()(Enum value) const {
    return (*this)(static_cast<std::uint64_t>(value));
  }
  template <class First>
  std::size_t operator()(const std::pair<First, std::uint64_t>& pair) const {
    return (*this)((*this)(pair.first) + pair.second);
  }
};

/// Text keys may be looked up by std::string_view.
template <class Key, class Value>
struct FlatMap : tsl::robin_map<Key, Value, FlatHash, std::equal_to<>,
                                std::allocator<std::pair<Key, Value>>, /*StoreHash=*/true> {
  /// In a large table, a longer probe costs less than more memory does.
  FlatMap() { this->max_load_factor(0.8F); }
};

}  // namespace orrery
