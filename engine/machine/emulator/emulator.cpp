// The direct-threaded dispatch loop. The bodies of the instructions are in emulator/.
#include "engine/machine/emulator/emulator.hpp"

#include <algorithm>

#include "engine/machine/emulator/arithmetic.hpp"
#include "engine/machine/emulator/control.hpp"
#include "engine/machine/emulator/sequences.hpp"
#include "engine/machine/native_compiler.hpp"

namespace orrery {
namespace {

using emulator::execute;
using emulator::Flow;

using enum Opcode;

/// A *window* has the opcodes of some instructions, a byte each, and the first in the lowest.
struct Sequence {
  template <class... Opcodes>
  constexpr explicit Sequence(Opcodes... members) {
    for (const Opcode opcode : {members...}) {
      window |= (mask + 1) * static_cast<std::uint8_t>(opcode);
      mask = mask << 8 | 0xFF;
    }
  }
  std::uint64_t window = 0;
  std::uint64_t mask = 0;
};

constexpr std::array kSequences = {
#define ORRERY_SEQUENCE(number, ...) Sequence(__VA_ARGS__),
    ORRERY_SEQUENCES(ORRERY_SEQUENCE)
#undef ORRERY_SEQUENCE
};

constexpr std::size_t kNativeHandler = kOpcodes.size() + kSequences.size();

/// Runs the instructions in turn, until one does not go on to the next.
template <Opcode kFirst, Opcode... kRest>
ORRERY_INLINE Flow executeAll(emulator::Registers& r) {
  const Flow flow = execute<kFirst>(r);
  if (flow != Flow::Next) return flow;
  ++r.P;
  if constexpr (sizeof...(kRest) != 0) return executeAll<kRest...>(r);
  return Flow::Next;
}

/// With no machine, returns the handlers: of each opcode, of each sequence, and of native code.
const void* const* dispatch(Machine* machine) {
  static const void* const kHandlers[] = {
#define ORRERY_ONE(name, ...) &&name,
#define ORRERY_SEQUENCE(number, ...) &&sequence##number,
      ORRERY_INSTRUCTIONS(ORRERY_ONE) ORRERY_SEQUENCES(ORRERY_SEQUENCE) && native
#undef ORRERY_ONE
#undef ORRERY_SEQUENCE
  };
  if (machine == nullptr) return kHandlers;

  emulator::Registers r{*machine};
  r.load();

#define ORRERY_DISPATCH goto* __atomic_load_n(&r.P->handler, __ATOMIC_ACQUIRE);
#define ORRERY_HANDLER(label, ...)      \
  label:                                \
  switch (executeAll<__VA_ARGS__>(r)) { \
    case Flow::Next: ORRERY_DISPATCH    \
    case Flow::Jump: ORRERY_DISPATCH    \
    case Flow::Fail: goto fail;         \
    case Flow::Leave: return nullptr;   \
  }
#define ORRERY_ONE(name, ...) ORRERY_HANDLER(name, name)
#define ORRERY_SEQUENCE(number, ...) ORRERY_HANDLER(sequence##number, __VA_ARGS__)

  ORRERY_DISPATCH
  ORRERY_INSTRUCTIONS(ORRERY_ONE)
  ORRERY_SEQUENCES(ORRERY_SEQUENCE)

fail:
  if (machine->B->previous <= machine->fence) [[unlikely]] {
    if (r.slowly(&Machine::crossFence) == Flow::Leave) return nullptr;
  } else {
    r.P = machine->B->alternative;
  }
  ORRERY_DISPATCH

native:
  r.store();
  machine->stubs.native->run(*machine);
  r.load();
  // By opcode, since the handler may lead straight back to native code.
  goto* kHandlers[static_cast<std::size_t>(r.P->opcode)];
}

/// For each opcode, the numbers of the sequences that start with it.
struct Starters {
  std::size_t count = 0;
  std::array<std::uint8_t, kSequences.size()> numbers = {};
};

constexpr auto kStarters = [] {
  std::array<Starters, kOpcodes.size()> all{};
  for (std::size_t number = 0; number < kSequences.size(); ++number) {
    Starters& starters = all[kSequences[number].window & 0xFF];
    starters.numbers[starters.count++] = static_cast<std::uint8_t>(number);
  }
  return all;
}();

std::size_t handlerFor(std::uint64_t window) {
  std::size_t best = window & 0xFF;
  std::uint64_t longest = 0;
  const Starters& starters = kStarters[best];
  for (const std::size_t index : std::span(starters.numbers).first(starters.count)) {
    const Sequence& sequence = kSequences[index];
    if ((window & sequence.mask) != sequence.window || sequence.mask <= longest) continue;
    best = kOpcodes.size() + index;
    longest = sequence.mask;
  }
  return best;
}

}  // namespace

void emulate(Machine& machine) { dispatch(&machine); }

void threadCode(NativeCompiler* native, std::span<Instruction> instructions) {
  const void* const* handlers = dispatch(nullptr);
  std::uint64_t window = UINT64_MAX;
  for (auto each = instructions.rbegin(); each != instructions.rend(); ++each) {
    window = window << 8 | static_cast<std::uint8_t>(each->opcode);
    each->handler = handlers[handlerFor(window)];
    if (native != nullptr) each->native = native->sharedCodeFor(*each);
  }
  if (native != nullptr) native->notePublished();
}

void emulateOne(Machine& machine) {
  emulator::Registers r{machine};
  r.load();
  Flow flow = Flow::Next;
  switch (r.P->opcode) {
#define ORRERY_RUN(name, ...) \
  case Opcode::name: flow = executeAll<Opcode::name>(r); break;
    ORRERY_INSTRUCTIONS(ORRERY_RUN)
#undef ORRERY_RUN
  }
  if (flow == Flow::Fail) r.P = machine.stubs.fail;
  r.store();
}

void redirect(const Instruction& instruction) {
  auto* handler = const_cast<const void**>(&instruction.handler);
  const void* const native = dispatch(nullptr)[kNativeHandler];
  if (__atomic_load_n(handler, __ATOMIC_RELAXED) != native) {
    __atomic_store_n(handler, native, __ATOMIC_RELEASE);
  }
}

}  // namespace orrery
