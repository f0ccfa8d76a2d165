#include "engine/code/code.hpp"

#include <algorithm>
#include <bit>

namespace orrery {

SwitchTable::SwitchTable(const std::vector<Case>& cases)
    : slots_(std::bit_ceil(4 * cases.size())),
      mask_(slots_.size() - 1),
      shift_(64 - std::countr_zero(slots_.size())) {
  for (const Case& entry : cases) slots_[placeOf(entry.key)] = entry;
}

std::vector<SwitchTable::Case> SwitchTable::cases() const {
  std::vector<Case> used = slots_;
  std::erase_if(used, [](const Case& entry) { return !entry.key; });
  std::ranges::sort(used, {}, &Case::target);
  return used;
}

void Code::finish() { instructions.emplace_back().k.code = this; }

Code& Code::containing(const Instruction* instruction) {
  while (instruction->opcode != Opcode::End) ++instruction;
  return *instruction->k.code;
}

}  // namespace orrery
