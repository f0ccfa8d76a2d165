// A hash for names, which are mostly short: up to 16 bytes take two multiplications and no loop.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace orrery {

inline std::uint64_t hashOfText(std::string_view text) {
  const auto load = [&text](auto word, std::size_t offset) -> std::uint64_t {
    std::memcpy(&word, text.data() + offset, sizeof word);
    return word;
  };
  // Neither constant is UTF-8, so no text makes a factor 0.
  const auto fold = [](std::uint64_t left, std::uint64_t right) {
    const __uint128_t product =
        __uint128_t{left ^ 0xFF51C0D7ED558CFD} * (right ^ 0xC1CEB9FE1A85FC53);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  };
  std::uint64_t hash = text.size();
  for (; text.size() > 16; text.remove_prefix(8)) hash = fold(load(std::uint64_t{}, 0), hash);
  // The two ends overlap unless the size is just twice theirs.
  const auto foldEnds = [&](auto word) {
    return fold(fold(load(word, 0), load(word, text.size() - sizeof word)), hash);
  };
  if (text.size() >= 8) return foldEnds(std::uint64_t{});
  if (text.size() >= 4) return foldEnds(std::uint32_t{});
  if (text.size() >= 2) return foldEnds(std::uint16_t{});
  return text.empty() ? 0 : foldEnds(std::uint8_t{});
}

}  // namespace orrery
