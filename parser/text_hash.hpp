// Hashing and comparing names, which are mostly short: up to 16 bytes take two loads and no loop.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace orrery {

inline constexpr std::size_t kLongestShortText = 16;

/// The first and the last bytes of a short text. They may overlap, and with its size they tell it
/// from any other.
[[gnu::always_inline]] inline std::pair<std::uint64_t, std::uint64_t> endsOfText(
    std::string_view text) {
  const auto ends = [text](auto first) -> std::pair<std::uint64_t, std::uint64_t> {
    auto last = first;
    std::memcpy(&first, text.data(), sizeof first);
    std::memcpy(&last, &text[text.size() - sizeof last], sizeof last);
    return {first, last};
  };
  if (text.size() >= 8) return ends(std::uint64_t{});
  if (text.size() >= 4) return ends(std::uint32_t{});
  if (text.size() >= 2) return ends(std::uint16_t{});
  return text.empty() ? std::pair<std::uint64_t, std::uint64_t>() : ends(std::uint8_t{});
}

[[gnu::always_inline]] inline bool isSameText(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return false;
  return left.size() <= kLongestShortText ? endsOfText(left) == endsOfText(right) : left == right;
}

[[gnu::always_inline]] inline std::uint64_t hashOfText(std::string_view text) {
  // Neither constant is UTF-8, so no text makes a factor 0.
  const auto fold = [](std::uint64_t left, std::uint64_t right) {
    const __uint128_t product =
        __uint128_t{left ^ 0xFF51C0D7ED558CFD} * (right ^ 0xC1CEB9FE1A85FC53);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  };
  std::uint64_t hash = text.size();
  for (; text.size() > kLongestShortText; text.remove_prefix(kLongestShortText)) {
    const auto [first, last] = endsOfText(text.substr(0, kLongestShortText));
    hash = fold(fold(first, last), hash);
  }
  const auto [first, last] = endsOfText(text);
  return fold(fold(first, last), hash);
}

}  // namespace orrery
