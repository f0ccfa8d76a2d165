// Where native code keeps the machine's state. rax is free within an instruction.
#pragma once

#include <array>
#include <cstddef>
#include <exception>

#include "engine/machine/machine.hpp"
#include "engine/native/assembler.hpp"

namespace orrery::native {

inline constexpr Gp kMachine = rbx;
inline constexpr Gp kHeap = r15;
inline constexpr Gp kH = r14;
inline constexpr Gp kE = r13;
inline constexpr Gp kB = r12;
inline constexpr Gp kFuel = rbp;

/// The registers that hold values.
inline constexpr std::array<Gp, 8> kPool = {rsi, rdi, r8, r9, r10, r11, rcx, rdx};
/// From one trace to another, the first X registers are in these, and the rest in the machine.
inline constexpr std::span<const Gp, 6> kX = std::span(kPool).first<6>();
/// Floats have the registers from xmm2 up.
inline constexpr int kFloatRegisters = 14;
inline constexpr int kFirstFloatRegister = 2;
inline constexpr std::size_t kMostValues = 64;

/// What rsp points to while a trace runs.
struct alignas(16) NativeFrame {
  std::array<Cell, kMostValues> spills;
  /// These two are filled at an exit. The first also carries the arguments of a look-up.
  std::array<Cell, kPool.size()> registers;
  std::array<Cell, kFloatRegisters> floats;
  /// No exception can unwind through native code, so one is left here.
  std::exception_ptr* thrown;
};

// Machine is not standard-layout, but it has no virtual base, so its offsets are constants.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#define ORRERY_MEMBER(base, Type, member) qword_ptr(base, offsetof(Type, member))
#define ORRERY_MACHINE(member) ORRERY_MEMBER(kMachine, Machine, member)

inline constexpr int kCellBytes = sizeof(Cell);

/// In the machine.
constexpr int offsetOfX(int index) { return int{offsetof(Machine, X)} + index * kCellBytes; }
inline Memory machineRegister(int index) { return qword_ptr(kMachine, offsetOfX(index)); }

/// Of a frame's slot, or a choice point's saved register, from the header.
constexpr int offsetBelow(int index) { return -(index + 1) * kCellBytes; }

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

/// Follows a reference to a bound or attributed term, and then jumps to `bound`, or to an unbound
/// variable, and then goes on. Uses rax.
inline void emitReferenceLoop(Assembler& a, Gp term, Label start, Label bound) {
  a.bind(start);
  a.mov(rax, term);
  a.mov(term, onHeap(term));
  a.test(term.r8(), Cell::kTagMask);
  a.jnz(bound);
  a.cmp(rax, term);
  a.jne(start);
}

/// Trails a variable if it lies below the boundary. Uses rax.
inline void emitTrailing(Assembler& a, Gp variable, const Memory& boundary) {
  const Label young = a.newLabel();
  a.cmp(variable, boundary);
  a.short_().jae(young);
  a.mov(rax, ORRERY_MACHINE(TR));
  a.mov(qword_ptr(rax), variable);
  a.add(rax, kCellBytes);
  a.mov(ORRERY_MACHINE(TR), rax);
  a.bind(young);
}

/// Goes to the Instruction in rax.
inline void emitJumpToInstruction(Assembler& a) { a.jmp(ORRERY_MEMBER(rax, Instruction, native)); }

/// The same, once the first X registers have been taken from the machine.
inline void emitResumption(Assembler& a) {
  for (int index = 0; index < std::ssize(kX); ++index) a.mov(kX[index], machineRegister(index));
  emitJumpToInstruction(a);
}

}  // namespace orrery::native
