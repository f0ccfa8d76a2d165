// What generated rules have in common. A program that asserts rules by the thousand mostly varies
// only their constants, so one piece of code serves them all, and is given the constants on entry.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/terms/cell.hpp"

namespace orrery {

struct RuleForm {
  RuleForm() = default;
  /// For a record that is a tree. Atoms and small integers that are only data become parameters,
  /// as far as there are registers for them.
  RuleForm(std::span<const Cell> record, std::size_t arity);

  friend bool operator==(const RuleForm&, const RuleForm&) = default;

  /// The record, with a variable in the place of each parameter.
  std::vector<Cell> cells;
  /// Their indexes in the record. Their values follow the cut level in the registers.
  std::vector<std::uint32_t> parameters;
};

}  // namespace orrery
