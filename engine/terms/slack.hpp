// Compiled code pushes on the heap and the stack without checking for room. Each has *slack* beyond
// its limit, and the machine restores it whenever its fuel runs out. So the slack must hold all
// that one quantum of calls can push. The compiler, the machine and the scheduler each keep to
// their part of that sum, which is all here.
//
// A *stretch* is the code from the entry of a predicate, or from a return, to the next call or
// return. One call pays for two: the stretch that ends in it, and that of a fact which it enters.
// The compiler puts a Reserve instruction into any other stretch, and into one that pushes more.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/terms/cell.hpp"

namespace orrery {

/// The most calls in one quantum.
inline constexpr std::int64_t kMaxQuantum = 1024;
/// The X registers of a machine, and so the most that a choice point saves.
inline constexpr std::size_t kRegisters = 264;
/// The most subterms in a compiled clause, and so the most slots in a frame.
inline constexpr std::size_t kMaxSubterms = 2000;

/// What a stretch may push: cells of terms and choice points, and slots of its frame.
inline constexpr int kUncheckedCells = 60;
inline constexpr int kUncheckedSlots = 24;
/// The headers, in cells. stack.hpp asserts that they are so large.
inline constexpr int kFrameCells = 2;
inline constexpr int kChoiceCells = 6;

/// The Skeleton instruction builds up to this arity, if the heap is not yet in its slack.
inline constexpr std::size_t kLargestQuickSkeleton = 64;
/// Native code looks at the limits once for a run of instructions, which pushes no more than this.
inline constexpr std::size_t kUncheckedNativeBytes = std::size_t{16} << 10;
/// For the ball that says that memory has run out.
inline constexpr std::size_t kLastBallBytes = 4096;

inline constexpr std::size_t kHeapSlackBytes = std::size_t{1200} << 10;
inline constexpr std::size_t kStackSlackBytes = std::size_t{2} << 20;

/// The call at which the fuel runs out has been reached too.
inline constexpr std::size_t kStretchesInQuantum = 2 * (kMaxQuantum + 1);

static_assert((kStretchesInQuantum * kUncheckedCells + 1 + kLargestQuickSkeleton) * sizeof(Cell) +
                      kUncheckedNativeBytes + kLastBallBytes <=
                  kHeapSlackBytes,
              "a quantum must fit in the slack of the heap");
// A large frame or choice point is pushed before the Reserve that follows it.
static_assert((kStretchesInQuantum * (kUncheckedCells + kFrameCells + kUncheckedSlots) +
               kMaxSubterms + kChoiceCells + kRegisters) *
                          sizeof(Cell) +
                      kUncheckedNativeBytes <=
                  kStackSlackBytes,
              "a quantum must fit in the slack of the stack");

}  // namespace orrery
