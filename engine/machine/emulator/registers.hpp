// What the body of an instruction works with. Every body is inlined into one function, where the
// members of Registers live in the processor's registers.
#pragma once

#include "engine/machine/machine.hpp"

// Instrumenting the whole loop as one function would take a compiler many minutes.
#ifdef ORRERY_SANITIZED
#define ORRERY_INLINE inline
#else
#define ORRERY_INLINE [[gnu::always_inline]] inline
#endif

namespace orrery::emulator {

enum class Flow : std::uint8_t {
  Next,
  Jump,  // P is set
  Fail,
  Leave,  // the machine holds all of its state
};

struct Registers {
  Machine& machine;
  const Instruction* P = nullptr;
  std::byte* heap = nullptr;
  Offset H = 0;
  Frame* E = nullptr;

  ORRERY_INLINE void load() {
    P = machine.P;
    heap = machine.heap;
    H = machine.H;
    E = machine.E;
  }
  ORRERY_INLINE void store() const {
    machine.P = P;
    machine.H = H;
    machine.E = E;
  }

  /// Runs one of the machine's slow paths, which may move the stacks, throw, and set P.
  template <class Result, class... Parameters, class... Arguments>
  ORRERY_INLINE Flow slowly(Result (Machine::*path)(Parameters...), Arguments&&... arguments) {
    store();
    if constexpr (std::is_void_v<Result>) {
      (machine.*path)(arguments...);
    } else if (!(machine.*path)(arguments...)) {
      return Flow::Leave;
    }
    load();
    return Flow::Jump;
  }

  // The operands of the instruction, as registers.
  ORRERY_INLINE Cell& a() const { return machine.X[P->a]; }
  ORRERY_INLINE Cell& b() const { return machine.X[P->b]; }
  ORRERY_INLINE Cell& c() const { return machine.X[P->c]; }

  ORRERY_INLINE Cell& at(Offset offset) const { return *reinterpret_cast<Cell*>(heap + offset); }
  ORRERY_INLINE Cell header(Cell pointer, Tag tag) const {
    return at(pointer.bits - static_cast<Offset>(tag));
  }

  /// Dereferences a register in place.
  ORRERY_INLINE Cell deref(Cell& operand) const {
    Cell term = operand;
    if (!term.isVariable()) return term;
    Cell next = at(term.offset());
    if (next == term) return term;
    P->noteReference();
    do {
      term = next;
    } while (term.isVariable() && (next = at(term.offset())) != term);
    return operand = term;
  }

  ORRERY_INLINE void push(Cell cell) {
    at(H) = cell;
    H += sizeof(Cell);
  }

  ORRERY_INLINE void bind(Cell variable, Cell value) const {
    if (variable.isAttributed()) [[unlikely]] {
      return machine.bindAttributed(variable, value);
    }
    at(variable.bits) = value;
    if (variable.bits < machine.HB) *machine.TR++ = variable;
  }

  ORRERY_INLINE Flow jump(const Instruction* target) {
    P = target;
    return Flow::Jump;
  }
  ORRERY_INLINE Flow test(bool holds) { return holds ? Flow::Next : jump(P->target); }
};

template <Opcode>
Flow execute(Registers& r);

/// Starts the body of an instruction.
#define ORRERY_BODY(name) \
  template <>             \
  ORRERY_INLINE Flow execute<Opcode::name>([[maybe_unused]] Registers & r)

}  // namespace orrery::emulator
