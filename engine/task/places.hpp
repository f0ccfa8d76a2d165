// The numbers by which a task names places: in its stack, in the search, and in shared state.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery {

/// The offset of a frame or a choice point in the stack.
using Level = std::int64_t;

/// Unique in an engine and its ranks, and higher than any that its maker has seen. The task that
/// starts at a boundary is known by its id.
using BoundaryId = std::uint64_t;

/// Names a piece of changing state that speculative tasks may read. Two may share a number, which
/// costs only time.
enum class Watch : std::uint8_t {};
inline constexpr std::size_t kWatches = 256;

/// Files, folders, the working directory and the environment.
inline constexpr Watch kFileSystem{255};
/// All the tables that follow changes to dynamic predicates.
inline constexpr Watch kIncrementalTables{254};
/// The best costs of the searches for an optimum that are made in order.
inline constexpr Watch kBoundWatch{201};

}  // namespace orrery
