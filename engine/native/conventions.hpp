// Where native code keeps the machine's state. rax, rcx and rdx are free within an instruction.
#pragma once

#include <array>
#include <cstddef>

#include "engine/machine/machine.hpp"
#include "engine/native/assembler.hpp"

namespace orrery::native {

inline constexpr Gp kMachine = rbx;
inline constexpr Gp kHeap = r15;
inline constexpr Gp kH = r14;
inline constexpr Gp kE = r13;
inline constexpr Gp kB = r12;
/// The first X registers; the rest stay in the machine.
inline constexpr std::array<Gp, 7> kX = {rsi, rdi, r8, r9, r10, r11, rbp};

// Machine is not standard-layout, but it has no virtual base, so its offsets are constants.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#define ORRERY_MEMBER(base, Type, member) qword_ptr(base, offsetof(Type, member))
#define ORRERY_MACHINE(member) ORRERY_MEMBER(kMachine, Machine, member)

inline Memory machineRegister(std::size_t index) {
  return ORRERY_MACHINE(X).cloneAdjusted(static_cast<std::int64_t>(index * sizeof(Cell)));
}

/// A frame's slot, or a choice point's saved register.
inline Memory below(Gp header, std::size_t index) {
  return qword_ptr(header, -static_cast<int>((index + 1) * sizeof(Cell)));
}

inline Memory onHeap(Gp offset, std::int64_t distance = 0) {
  return qword_ptr(kHeap, offset, 0, static_cast<int>(distance));
}

inline constexpr int kAttributedTag = static_cast<int>(Tag::Attributed);
inline constexpr int kListTag = static_cast<int>(Tag::List);
inline constexpr int kStructureTag = static_cast<int>(Tag::Structure);
inline constexpr int kBoxTag = static_cast<int>(Tag::Box);
inline constexpr int kHeaderTag = static_cast<int>(Tag::Header);
inline constexpr int kAtomTag = static_cast<int>(Tag::Atom);
inline constexpr int kIntegerTag = static_cast<int>(Tag::Integer);

/// Clear in a variable, and both set in a constant.
inline constexpr int kKindBits = 6;

/// Sets the zero flag if the value has the tag. Uses rax.
inline void emitTagTest(Assembler& a, Gp value, Tag tag) {
  a.lea(eax, ptr(value, -static_cast<int>(tag)));
  a.test(al, Cell::kTagMask);
}

/// For a plain, unbound variable. Uses rax, after reading `value`.
inline void emitBinding(Assembler& a, Gp variable, Gp value) {
  const Label young = a.newLabel();
  a.mov(onHeap(variable), value);
  a.cmp(variable, ORRERY_MACHINE(HB));
  a.jae(young);
  a.mov(rax, ORRERY_MACHINE(TR));
  a.mov(qword_ptr(rax), variable);
  a.add(rax, sizeof(Cell));
  a.mov(ORRERY_MACHINE(TR), rax);
  a.bind(young);
}

/// Adds to the steps of the newest anchor, or jumps if that would reach a boundary. Uses rcx and
/// rdx.
inline void countSteps(Assembler& a, int steps, Label atBoundary) {
  a.mov(rcx, ORRERY_MACHINE(counter.steps));
  a.mov(rdx, qword_ptr(rcx));
  a.add(rdx, steps);
  a.cmp(rdx, ORRERY_MACHINE(counter.limit));
  a.jae(atBoundary);
  a.mov(qword_ptr(rcx), rdx);
}

}  // namespace orrery::native
