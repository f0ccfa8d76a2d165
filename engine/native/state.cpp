#include "engine/native/state.hpp"

#include <cstring>

namespace orrery::native {
namespace {

/// Shows the blocks of bytes that make up a state. `list` is given each list before its items.
template <class AnyState, class Block, class List>
void forEachPart(AnyState& state, Block block, List list) {
  using Fixed = std::conditional_t<std::is_const_v<AnyState>, const Registers, Registers>;
  block(static_cast<Fixed*>(&state), 1);
  const auto items = [&](auto& few) {
    list(few);
    if (!few.empty()) block(few.data(), few.size());
  };
  items(state.frames);
  items(state.choices);
  items(state.bindings);
  forEachValue(state.used, [&](ValueId id) { block(&state.values[id], 1); });
}

class Materializer {
 public:
  Materializer(const State& state, const NativeFrame& frame, Machine& machine)
      : state_(state), machine_(machine), heapBase_(machine.H) {
    // All are read before anything is written over.
    machine.H += state.pushed;
    forEachValue(state.used, [&](ValueId id) { cells_[id] = read(state.values[id], frame); });
  }

  void run() {
    if (state_.spentSize) machine_.setChoice(machine_.choiceAt(machine_.B->previous));
    if (state_.staleBoundary) machine_.setChoice(machine_.B);
    frames_[0] = machine_.E;
    choices_[0] = machine_.B;
    std::byte* const top = machine_.stackTop(machine_.E);
    state_.layOut([&](const auto& entry, int number, int at) { locate(entry, number, top + at); });
    forEachValue(state_.used, [&](ValueId id) {
      const Value& value = state_.values[id];
      if (value.home == Home::Level) {
        cells_[id] = Cell::integer(machine_.levelOf(choices_[value.offset]));
      }
    });
    state_.layOut([&](const auto& entry, int number, int /*at*/) { write(entry, number); });
    for (const ValueId variable : state_.bindings) *machine_.TR++ = cells_[variable];
    machine_.E = frames_[state_.frame];
    if (!state_.choices.empty()) machine_.setChoice(choices_[state_.choices.size()]);
    if (state_.continuation != 0) machine_.CP = instructionIn(state_.continuation);
    writeRow(state_.x, [this](int index) -> Cell& { return machine_.X[index]; });
  }

 private:
  Cell read(const Value& value, const NativeFrame& frame) {
    const auto from = [&value](const void* base) {
      Cell cell;
      std::memcpy(&cell, static_cast<const std::byte*>(base) + value.offset, sizeof cell);
      return cell;
    };
    if (value.isConstant()) return value.key;
    if (value.isUnboxed()) return box(frame.floats[value.where - Value::kFirstFloat]);
    if (value.where != Value::kNowhere) return frame.registers[value.where];
    switch (value.home) {
      case Home::Heap: return {heapBase_ + value.offset};
      case Home::Machine: return from(&machine_);
      case Home::Frame: return from(machine_.E);
      case Home::Choice: return from(machine_.B);
      case Home::Spill: return from(&frame);
      default: return {};
    }
  }

  /// In the slack of the heap.
  Cell box(Cell bits) {
    const Offset start = std::exchange(machine_.H, machine_.H + 2 * sizeof(Cell));
    machine_.at(start) = kFloatHeader;
    machine_.at(start + sizeof(Cell)) = bits;
    return Cell::pointer(Tag::Box, start);
  }

  const Instruction* instructionIn(ValueId id) const {
    return std::bit_cast<const Instruction*>(cells_[id]);
  }

  template <class Place>
  void writeRow(const ValueRow& row, Place place) const {
    forEachIn(row, [&](int index, ValueId id) { place(index) = cells_[id]; });
  }

  void locate(const VirtualFrame& /*frame*/, int number, std::byte* header) {
    frames_[number] = reinterpret_cast<Frame*>(header);
  }
  void locate(const VirtualChoice& /*choice*/, int number, std::byte* header) {
    choices_[number] = reinterpret_cast<Choice*>(header);
  }

  void write(const VirtualFrame& frame, int number) const {
    Frame& real = *frames_[number];
    real = {machine_.levelOf(&real) - machine_.levelOf(frames_[frame.caller]),
            instructionIn(frame.continuation)};
    writeRow(frame.slots, [&real](int index) -> Cell& { return real.slot(index); });
  }

  void write(const VirtualChoice& choice, int number) const {
    Choice& real = *choices_[number];
    const Offset trailTop =
        choice.trailTop != 0 ? std::bit_cast<std::byte*>(cells_[choice.trailTop]) - machine_.trail
                             : machine_.trailTop() + choice.bindings * sizeof(Cell);
    real = {choice.alternative,
            machine_.levelOf(choices_[number - 1]),
            machine_.levelOf(frames_[choice.frame]),
            instructionIn(choice.continuation),
            heapBase_ + choice.pushed,
            trailTop};
    writeRow(choice.saved, [&real](int index) -> Cell& { return real.saved(index); });
  }

  const State& state_;
  Machine& machine_;
  const Offset heapBase_;
  std::array<Cell, kMostValues> cells_;
  std::array<Frame*, decltype(State::frames)::static_capacity + 1> frames_;
  std::array<Choice*, decltype(State::choices)::static_capacity + 1> choices_;
};

}  // namespace

ValueSet State::reachable() const {
  ValueSet set = setOf(0) | setOf(continuation);
  const auto add = [&set](const ValueRow& row) {
    forEachIn(row, [&set](int /*index*/, ValueId id) { set |= setOf(id); });
  };
  add(x);
  for (const ValueId id : bindings) set |= setOf(id);
  for (const VirtualFrame& each : frames) {
    add(each.slots);
    set |= setOf(each.continuation);
  }
  if (choices.empty()) return set;
  for (const VirtualChoice& each : choices) {
    add(each.saved);
    set |= setOf(each.continuation) | setOf(each.trailTop);
  }
  forEachValue(set, [&](ValueId id) {
    while ((id = values[id].link) != 0) set |= setOf(id);
  });
  return set;
}

void State::pack(std::vector<std::byte>& bytes) const {
  std::size_t size = bytes.size();
  bytes.resize(size + sizeof(Registers) + 3 + frames.size() * sizeof(VirtualFrame) +
               choices.size() * sizeof(VirtualChoice) + bindings.size() +
               (std::popcount(used) - 1) * sizeof(Value));
  forEachPart(
      *this,
      [&](const auto* items, std::size_t count) {
        std::memcpy(&bytes[size], items, count * sizeof *items);
        size += count * sizeof *items;
      },
      [&](const auto& few) { bytes[size++] = static_cast<std::byte>(few.size()); });
}

[[gnu::flatten]] void State::unpack(const std::byte* bytes) {
  forEachPart(
      *this,
      [&](auto* items, std::size_t count) {
        std::memcpy(static_cast<void*>(items), bytes, count * sizeof *items);
        bytes += count * sizeof *items;
      },
      [&](auto& few) { few.resize(static_cast<std::size_t>(*bytes++)); });
}

[[gnu::flatten]] void materialize(const State& state, const NativeFrame& frame, Machine& machine) {
  Materializer(state, frame, machine).run();
}

}  // namespace orrery::native
