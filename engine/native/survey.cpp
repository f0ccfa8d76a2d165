#include "engine/native/survey.hpp"

#include <algorithm>
#include <limits>

#include "engine/program/predicate.hpp"

namespace orrery::native {
namespace {

using Mask = decltype(Instruction::Notes::live);
static_assert(std::numeric_limits<Mask>::digits == kTracked);

Mask firstRegisters(std::size_t count) {
  return static_cast<Mask>((1U << std::min<std::size_t>(count, kTracked)) - 1);
}

Mask registersOf(const Site& site) {
  constexpr std::bitset<kRegisters> kAllTracked = std::numeric_limits<Mask>::max();
  return static_cast<Mask>((site.registers & kAllTracked).to_ulong());
}

Mask operandsOf(const Instruction& instruction, char role) {
  unsigned set = 0;
  instruction.forEachRegister(role, [&set](int index) { set |= 1U << std::min(index, kTracked); });
  return static_cast<Mask>(set);
}

template <class Visit>
void forEachSuccessor(const Instruction& instruction, Visit visit) {
  const OpcodeInfo& info = infoOf(instruction.opcode);
  if (info.flow != OpcodeInfo::Ends) visit((&instruction)[1]);
  if (info.jumps()) visit(*instruction.target);
  if (instruction.opcode == Opcode::Switch) instruction.k.table->forEachTarget(visit);
}

Mask liveBefore(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Call:
    case Opcode::Execute:
      return instruction.callee != nullptr ? firstRegisters(instruction.callee->arity()) : 0;
    case Opcode::Foreign: return firstRegisters(instruction.k.builtin->arity);
    case Opcode::MetaCall: return firstRegisters(instruction.a);
    case Opcode::Qualify:
    case Opcode::Scan: return firstRegisters(instruction.k.predicate->arity());
    // They restore these, unless the choice point was never made.
    case Opcode::Retry:
    case Opcode::Trust: return registersOf(*instruction.k.site);
    default: break;
  }
  const OpcodeInfo& info = infoOf(instruction.opcode);
  if (info.isStub()) return 0;
  Mask live = 0;
  forEachSuccessor(instruction, [&](const Instruction& next) { live |= next.notes.live; });
  if (info.constantKind() == 's') live |= registersOf(*instruction.k.site);
  return (live & ~operandsOf(instruction, 'o')) | operandsOf(instruction, 'i');
}

/// A choice point that is about to go need never be made, so paths should meet only after that.
const Instruction& pastCommitment(const Instruction& start) {
  using enum Opcode;
  const Instruction* next = &start;
  while (next->opcode == Load || next->opcode == Wake) ++next;
  return next->opcode == Cut || next->opcode == Pop || next->opcode == Trust ? next[1] : start;
}

}  // namespace

[[gnu::flatten]] void survey(const Code& code) {
  const std::vector<Instruction>& instructions = code.instructions;
  std::vector<std::uint8_t> reached(instructions.size());
  const auto size = static_cast<std::uint16_t>(
      std::min<std::size_t>(instructions.size(), std::numeric_limits<std::uint16_t>::max()));
  bool jumpsBack = false;
  for (const Instruction& instruction : instructions) {
    const Opcode opcode = instruction.opcode;
    instruction.notes.size = size;
    instruction.notes.recurs = infoOf(opcode).calls() && instruction.callee == code.owner;
    forEachSuccessor(instruction, [&](const Instruction& next) {
      jumpsBack = jumpsBack || &next < &instruction;
      // Any number of paths lead to a return, and to an alternative.
      if (std::exchange(reached[&next - code.entry()], 1) != 0 || opcode == Opcode::Call ||
          next.opcode == Opcode::Retry || next.opcode == Opcode::Trust) {
        pastCommitment(next).notes.joins = true;
      }
    });
  }
  for (bool changed = true; changed; changed = changed && jumpsBack) {
    changed = false;
    for (auto each = instructions.rbegin(); each != instructions.rend(); ++each) {
      const Mask live = liveBefore(*each);
      if (std::exchange(each->notes.live, live) != live) changed = true;
    }
  }
}

}  // namespace orrery::native
