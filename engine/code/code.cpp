#include "engine/code/code.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <unordered_map>

#include "engine/code/literal.hpp"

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

std::unique_ptr<Code> Code::copy() const {
  auto made = std::make_unique<Code>(owner);
  made->origins = origins;
  made->births = births;
  made->form = form;
  made->literals = literals;
  made->recursive = recursive;
  made->walkedList = walkedList;
  made->compiled = compiled;
  std::unordered_map<const Site*, const Site*> siteCopies;
  for (const Site& site : sites) {
    Site& twin = made->sites.emplace_front(site);
    twin.code = made.get();
    siteCopies.emplace(&site, &twin);
  }

  made->instructions.reserve(instructions.size());
  const auto moved = [&](const Instruction* place) { return made->entry() + (place - entry()); };
  for (const Instruction& each : std::span(instructions).first(instructions.size() - 1)) {
    Instruction& twin = made->instructions.emplace_back(Instruction{.opcode = each.opcode,
                                                                    .marks = each.readMarks(),
                                                                    .a = each.a,
                                                                    .b = each.b,
                                                                    .c = each.c,
                                                                    .k = each.k,
                                                                    .target = {}});
    const OpcodeInfo& info = infoOf(each.opcode);
    if (info.calls()) twin.callee = each.callee;
    if (info.jumps()) twin.target = moved(each.target);
    if (info.constantKind() == 's') twin.k.site = siteCopies[each.k.site];
    if (info.constantKind() != 'w') continue;
    std::vector<SwitchTable::Case> cases = each.k.table->cases();
    for (SwitchTable::Case& branch : cases) branch.target = moved(branch.target);
    twin.k.table = made->tables.emplace_back(std::make_unique<SwitchTable>(cases)).get();
  }
  made->finish();
  return made;
}

void Code::forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const {
  for (const Instruction& instruction : instructions) {
    if (infoOf(instruction.opcode).constantKind() == 'c') visit({&instruction.k.cell, 1});
  }
  for (const auto& literal : literals) visit(literal->cells());
  for (const auto& table : tables) {
    for (const SwitchTable::Case& entry : table->cases()) visit({&entry.key, 1});
  }
}

Code& Code::containing(const Instruction* instruction) {
  while (instruction->opcode != Opcode::End) ++instruction;
  return *instruction->k.code;
}

}  // namespace orrery
