// What departure.cpp writes besides the stacks themselves, and arrival.cpp reads.
#pragma once

#include "cluster/packing/directory.hpp"
#include "engine/machine/stubs.hpp"

namespace orrery::cluster {

/// An address of code.
struct Place {
  static constexpr std::int32_t kNowhere = -1;

  /// 0 for the Stubs.
  Serial code = 0;
  std::int32_t offset = kNowhere;
};

/// A choice point over a table.
struct Scan {
  enum class Opaque : std::uint8_t { Nothing, Known, Suspected };
  auto fields() { return std::tie(level, predicate, next, opaque); }

  Level level;
  SlotName predicate;
  /// 0 if it is stranded.
  Generation next = 0;
  Opaque opaque = Opaque::Nothing;
};

/// What must be put right in the stack, the trail and the heap, each with its offset there.
struct Corrections {
  auto fields() { return std::tie(places, stackAtoms, scans, trailAtoms, tracedPredicates); }

  std::vector<std::pair<Level, Place>> places;
  std::vector<std::pair<Level, Cell>> stackAtoms;
  std::vector<Scan> scans;
  std::vector<std::pair<Offset, Cell>> trailAtoms;
  std::vector<std::pair<Offset, SlotName>> tracedPredicates;
};

struct Registers {
  auto fields() { return std::tie(P, unprepared, CP, caller, E, B, X); }

  Place P;
  /// In place of P, at the call of a predicate that has no code yet.
  std::optional<SlotName> unprepared;
  Place CP, caller;
  Level E, B;
  std::vector<std::pair<std::size_t, Cell>> X;
};

inline const Instruction* firstStub(const Stubs& stubs) { return stubs.answer - 1; }

}  // namespace orrery::cluster
