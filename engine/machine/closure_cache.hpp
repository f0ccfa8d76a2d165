#pragma once

#include <array>

#include "engine/terms/cell.hpp"

namespace orrery {

struct Predicate;

/// What call/N has lately called. Native code reads it too. An entry never goes stale: predicates,
/// and the atoms that name them, last as long as the engine.
struct ClosureCache {
  static constexpr int kIndexBits = 7;
  static constexpr int kExtraBits = 8;
  static constexpr std::uint32_t kMultiplier = 0x9E3779B1;

  struct Entry {
    Cell functor;        // of the closure
    std::uint64_t site;  // its module, and how many arguments were added
    Predicate* callee;
  };

  static std::uint64_t siteOf(Atom module, std::size_t extra) {
    return Cell::atom(module).bits << kExtraBits | extra;
  }

  /// The only entry that may hold this closure.
  Entry& entryFor(Cell functor, std::uint64_t site) {
    const auto key = static_cast<std::uint32_t>((functor.bits >> 32) + functor.bits + site);
    return entries[key * kMultiplier >> (32 - kIndexBits)];
  }

  std::array<Entry, 1 << kIndexBits> entries = {};
};

}  // namespace orrery
