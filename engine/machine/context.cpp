#include "engine/machine/machine.hpp"
#include "engine/runtime/runtime.hpp"

namespace orrery {

Context::Context(Runtime& runtime)
    : Store(runtime.atoms, runtime.settings.memoryLimit), runtime_(runtime) {}

void Context::requireTurn() const {
  if (!due_) throw Machine::Postponed{Stop::NeedsTurn};
}

void Context::requireHostThread() {
  requireTurn();
  if (!Machine::of(*this).onHostThread) throw Machine::Postponed{Stop::NeedsHost};
  yieldToHost();
}

void Context::yieldToHost() {
  writes(kFileSystem);
  Machine::of(*this).publishStreams();
}

void Machine::publishStreams() {
  if (ledger.streams.list.empty()) return;
  stopSpeculation();
  for (const StreamChange& change : std::exchange(ledger.streams.list, {})) {
    change.stream->publish(runtime(), change.role);
  }
  updateFence();
}

void Machine::stampPath(PathEvent event) {
  const std::uint64_t hash = stir(root(Root::Streams).bits + static_cast<std::uint64_t>(event));
  assign(rootOffset(Root::Streams), Cell::integer(~static_cast<std::int64_t>(hash >> 8)));
}

void Context::emit(Sink& sink, std::string_view bytes) {
  Machine& machine = Machine::of(*this);
  noteKept(bytes.size());
  if (due_ || machine.ledger.streams.owns(sink)) return sink.deliver(bytes);
  if (!machine.mayHold_ && !machine.coordinator_.admitHolder(*machine.task)) requireTurn();
  machine.mayHold_ = true;
  machine.ledger.hold(sink, bytes);
}

std::string Context::heldLine(const Sink& sink) const {
  return Machine::of(*this).ledger.heldLine(sink);
}

void Context::reads(Watch watch) {
  Machine& machine = Machine::of(*this);
  if (due_ || machine.admitted_[static_cast<std::size_t>(watch)]) return;
  if (!machine.coordinator_.admitReader(*machine.task, watch)) requireTurn();
  machine.admitted_.set(static_cast<std::size_t>(watch));
}

void Context::writes(Watch watch) { Machine::of(*this).coordinator_.beforeWrite(watch); }

void Context::stopSpeculation() { Machine::of(*this).coordinator_.stopSpeculation(); }

std::size_t Context::grant(std::size_t bytes) const {
  const Machine& machine = Machine::of(*this);
  if (!machine.coordinator_.admitMemory(*machine.task, machine.bytesUsed() + bytes)) {
    throw std::bad_alloc();
  }
  return bytes + Machine::kUnclaimedBytes;
}

void Context::onLargePiece() const {
  // Only the fuel changes, which no builtin can see.
  const_cast<Context*>(this)->requestPoll();
}

void Context::reclaimProgram() { Machine::of(*this).coordinator_.reclaimProgram(); }

std::uint64_t Context::inferences() const {
  return Machine::of(*this).inheritedWork + Machine::of(*this).work();
}

std::size_t Context::memoryUsed() const { return Machine::of(*this).bytesUsed(); }

void Context::requestCollection() {
  Machine::of(*this).collectAt_ = Machine::of(*this).mostOld_ = 0;
  requestPoll();
}

void Context::requestPoll() { Machine::of(*this).endQuantum(); }

}  // namespace orrery
