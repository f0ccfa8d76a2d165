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

/// Code that all native predicates share.
struct Fragments {
  /// Leaves for the emulator, at the Instruction in rax.
  const void* exit;
  /// Has the machine run the Instruction in rax, and goes on wherever that leads.
  const void* callOut;
  /// Called with terms in rdx and rcx. Both give kTrouble in eax if the emulator must try instead.
  const void* unify;    // 0, or 1 if they do not unify
  const void* compare;  // one of the relations
  static constexpr int kTrouble = 8;
};

}  // namespace orrery::native
