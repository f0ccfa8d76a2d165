// Cores pass memory to each other a line at a time. So what one worker writes often is aligned to a
// line of its own, or it would slow any other that uses its neighbour.
#pragma once

#include <cstddef>

namespace orrery {

inline constexpr std::size_t kCacheLine = 64;

}  // namespace orrery
