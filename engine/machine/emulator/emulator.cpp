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

constexpr std::size_t kLongestSequence = 5;

struct Sequence {
  template <class... Opcodes>
  constexpr explicit Sequence(Opcodes... members)
      : length(sizeof...(members)), opcodes{members...} {}
  std::size_t length;
  std::array<Opcode, kLongestSequence> opcodes;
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
  machine->native->run(*machine);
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
    Starters& starters = all[static_cast<std::size_t>(kSequences[number].opcodes[0])];
    starters.numbers[starters.count++] = static_cast<std::uint8_t>(number);
  }
  return all;
}();

std::size_t handlerFor(std::span<const Instruction> instructions) {
  auto best = static_cast<std::size_t>(instructions.front().opcode);
  std::size_t longest = 1;
  const Starters& starters = kStarters[best];
  for (const std::size_t index : std::span(starters.numbers).first(starters.count)) {
    const auto& [length, opcodes] = kSequences[index];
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

void threadCode(NativeCompiler* native, std::span<Instruction> instructions) {
  const void* const* handlers = dispatch(nullptr);
  for (; !instructions.empty(); instructions = instructions.subspan(1)) {
    Instruction& instruction = instructions.front();
    instruction.handler = handlers[handlerFor(instructions)];
    if (native != nullptr) instruction.native = native->sharedCodeFor(instruction);
  }
  if (native != nullptr) native->notePublished();
}

void redirect(const NativeEntries& entries) {
  for (const auto& [instruction, native] : entries) {
    __atomic_store_n(&instruction->native, native, __ATOMIC_RELEASE);
    __atomic_store_n(&instruction->handler, dispatch(nullptr)[kNativeHandler], __ATOMIC_RELEASE);
  }
}

}  // namespace orrery
