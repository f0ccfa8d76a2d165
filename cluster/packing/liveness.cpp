#include "cluster/packing/liveness.hpp"

#include <algorithm>
#include <set>

#include "engine/program/predicate.hpp"

namespace orrery::cluster {
namespace {

/// What one instruction does with one register or slot.
enum class Use : std::uint8_t { None, Reads, Ends };

const Site* ownSite(const Instruction& instruction) {
  return infoOf(instruction.opcode).constantKind() == 's' ? instruction.k.site : nullptr;
}

/// Its site tells of all that follows it.
bool restores(const Instruction& instruction) {
  return instruction.opcode == Opcode::Retry || instruction.opcode == Opcode::Trust;
}

bool hasOperand(const Instruction& instruction, char role, std::size_t index) {
  bool found = false;
  instruction.forEachRegister(role, [&](std::size_t each) { found = found || each == index; });
  return found;
}

Use useOfRegister(const Instruction& instruction, std::size_t index) {
  if (infoOf(instruction.opcode).calls()) {
    return index < instruction.callee->arity() ? Use::Reads : Use::Ends;
  }
  const Site* site = ownSite(instruction);
  if (hasOperand(instruction, 'i', index) || (site != nullptr && site->registers[index])) {
    return Use::Reads;
  }
  return restores(instruction) || hasOperand(instruction, 'o', index) ? Use::Ends : Use::None;
}

Use useOfSlot(const Instruction& instruction, std::size_t index) {
  const Opcode opcode = instruction.opcode;
  if (hasOperand(instruction, 'y', index)) return opcode == Opcode::Save ? Use::Ends : Use::Reads;
  const Site* site = ownSite(instruction);
  if (site != nullptr && std::ranges::count(site->slots, index) != 0) return Use::Reads;
  return restores(instruction) || opcode == Opcode::Call || opcode == Opcode::Deallocate
             ? Use::Ends
             : Use::None;
}

/// Whether some path reads it before any end.
template <class UseOf>
bool isRead(const Instruction& start, std::size_t index, UseOf useOf) {
  std::vector pending{&start};
  std::set<const Instruction*> seen;
  const auto follow = [&](const Instruction& target) {
    if (seen.insert(&target).second) pending.push_back(&target);
  };
  while (!pending.empty()) {
    const Instruction* at = pending.back();
    pending.pop_back();
    for (Use use = Use::None; (use = useOf(*at, index)) != Use::Ends; ++at) {
      if (use == Use::Reads) return true;
      const OpcodeInfo& info = infoOf(at->opcode);
      if (info.jumps()) follow(*at->target);
      if (at->opcode == Opcode::Switch) at->k.table->forEachTarget(follow);
      if (info.flow == OpcodeInfo::Ends) break;
    }
  }
  return false;
}

}  // namespace

Site siteAt(const Instruction& instruction, Code& code) {
  Site site{.code = &code, .registers = {}, .slots = {}, .levels = {}};
  site.hasFrame = &instruction != code.entry() && code.originOf(instruction).hasFrame != 0;
  std::size_t registers = 0;
  std::size_t slots = 0;
  for (const Instruction& each : code.instructions) {
    const auto reach = [&](std::size_t index) { registers = std::max(registers, index + 1); };
    each.forEachRegister('i', reach);
    each.forEachRegister('o', reach);
    if (infoOf(each.opcode).calls()) reach(each.callee->arity());
    if (each.opcode == Opcode::Allocate && site.hasFrame)
      slots = std::max<std::size_t>(slots, each.a);
  }
  for (std::size_t index = 0; index < registers; ++index) {
    site.registers[index] = isRead(instruction, index, useOfRegister);
  }
  for (std::size_t index = 0; index < slots; ++index) {
    if (isRead(instruction, index, useOfSlot))
      site.slots.push_back(static_cast<std::uint16_t>(index));
  }
  return site;
}

}  // namespace orrery::cluster
