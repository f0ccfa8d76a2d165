// The direct-threaded dispatch loop. The bodies of the instructions are in emulator/.
#include "engine/machine/emulator.hpp"

#include <algorithm>

#include "engine/machine/emulator/arithmetic.hpp"
#include "engine/machine/emulator/control.hpp"
#include "engine/machine/emulator/sequences.hpp"
#include "engine/machine/runtime.hpp"
#include "engine/native/native_compiler.hpp"

namespace orrery {
namespace {

using emulator::execute;
using emulator::Flow;

struct Sequence {
  std::size_t length;
  std::array<Opcode, 3> opcodes;
};

constexpr Sequence kSequences[] = {
#define ORRERY_TWO(first, second) {2, {Opcode::first, Opcode::second}},
#define ORRERY_THREE(first, second, third) {3, {Opcode::first, Opcode::second, Opcode::third}},
    ORRERY_SEQUENCES(ORRERY_TWO, ORRERY_THREE)
#undef ORRERY_TWO
#undef ORRERY_THREE
};

constexpr std::size_t kNativeHandler = kOpcodes.size() + std::size(kSequences);

/// With no machine, returns the handlers: of each opcode, of each sequence, and of native code.
const void* const* dispatch(Machine* machine) {
  static const void* const kHandlers[] = {
#define ORRERY_ONE(name, layout, kind) &&name,
#define ORRERY_TWO(first, second) &&first##_##second,
#define ORRERY_THREE(first, second, third) &&first##_##second##_##third,
      ORRERY_INSTRUCTIONS(ORRERY_ONE) ORRERY_SEQUENCES(ORRERY_TWO, ORRERY_THREE) && native
#undef ORRERY_ONE
#undef ORRERY_TWO
#undef ORRERY_THREE
  };
  if (machine == nullptr) return kHandlers;

  emulator::Registers r{*machine};
  r.load();

#define ORRERY_DISPATCH goto* __atomic_load_n(&r.P->handler, __ATOMIC_ACQUIRE);
#define ORRERY_STEP(name)             \
  switch (execute<Opcode::name>(r)) { \
    case Flow::Next: ++r.P; break;    \
    case Flow::Jump: ORRERY_DISPATCH  \
    case Flow::Fail: goto fail;       \
    case Flow::Leave: return nullptr; \
  }
#define ORRERY_ONE(name, layout, kind) \
  name:                                \
  ORRERY_STEP(name) ORRERY_DISPATCH
#define ORRERY_TWO(first, second) \
  first##_##second : ORRERY_STEP(first) ORRERY_STEP(second) ORRERY_DISPATCH
#define ORRERY_THREE(first, second, third)                                               \
  first##_##second##_##third : ORRERY_STEP(first) ORRERY_STEP(second) ORRERY_STEP(third) \
                                   ORRERY_DISPATCH

  ORRERY_DISPATCH
  ORRERY_INSTRUCTIONS(ORRERY_ONE)
  ORRERY_SEQUENCES(ORRERY_TWO, ORRERY_THREE)

fail:
  if (machine->B->previous <= machine->fence) [[unlikely]] {
    if (r.slowly(&Machine::crossFence) == Flow::Leave) return nullptr;
  } else {
    r.P = machine->B->alternative;
  }
  ORRERY_DISPATCH

native:
  r.store();
  machine->runtime().native()->enter(*machine);
  r.load();
  // By opcode, since the handler may lead straight back to native code.
  goto* kHandlers[static_cast<std::size_t>(r.P->opcode)];
}

std::size_t handlerFor(std::span<const Instruction> instructions) {
  auto best = static_cast<std::size_t>(instructions.front().opcode);
  std::size_t longest = 1;
  for (std::size_t index = 0; index < std::size(kSequences); ++index) {
    const auto& [length, opcodes] = kSequences[index];
    if (opcodes[0] != instructions.front().opcode) continue;
    if (length <= longest || length > instructions.size()) continue;
    if (!std::ranges::equal(instructions.first(length), std::span(opcodes).first(length), {},
                            &Instruction::opcode)) {
      continue;
    }
    best = kOpcodes.size() + index;
    longest = length;
  }
  return best;
}

}  // namespace

void emulate(Machine& machine) { dispatch(&machine); }

void threadCode(Runtime& runtime, std::span<Instruction> instructions) {
  const void* const* handlers = dispatch(nullptr);
  for (; !instructions.empty(); instructions = instructions.subspan(1)) {
    instructions.front().handler = handlers[handlerFor(instructions)];
    if (runtime.native() != nullptr) instructions.front().native = runtime.native()->exit;
  }
}

void redirect(Instruction& instruction, const void* native) {
  __atomic_store_n(&instruction.native, native, __ATOMIC_RELEASE);
  __atomic_store_n(&instruction.handler, dispatch(nullptr)[kNativeHandler], __ATOMIC_RELEASE);
}

}  // namespace orrery
