#include "engine/task/context.hpp"

#include <algorithm>
#include <array>

namespace orrery {

Context::Context(SharedState& shared, Coordinator& coordinator)
    : Store(shared.atoms, shared.settings.memoryLimit),
      coordinator_(coordinator),
      shared_(shared) {}

void Context::beginSpeculating() {
  due_ = mayHold_ = false;
  admitted_.reset();
}

void Context::requireTurn() const {
  if (!due_) throw Postponed{Stop::NeedsTurn};
  gain(Effect::Ordered);
}

void Context::requireHostThread() {
  requireTurn();
  if (!onHostThread) throw Postponed{Stop::NeedsHost};
  yieldToHost();
}

void Context::yieldToHost() {
  writes(kFileSystem);
  publishStreams();
}

void Context::emit(Sink& sink, std::string_view bytes) {
  needs(Effect::Output);
  noteKept(bytes.size());
  if (due_ || ledger.streams.owns(sink)) return sink.deliver(bytes);
  startHolding();
  ledger.hold(sink, bytes);
}

void Context::startHolding() {
  if (!mayHold_ && !coordinator_.admitHolder(*task)) requireTurn();
  mayHold_ = true;
}

void Context::reads(Watch watch) {
  needs(Effect::Reads);
  if (mayRead(watch)) return;
  if (!coordinator_.admitReader(*task, watch)) requireTurn();
  admitted_.set(static_cast<std::size_t>(watch));
}

void Context::writes(Watch watch) {
  needs(Effect::Ordered);
  check(due_, "a task that runs ahead changes shared state");
  coordinator_.beforeWrite(watch);
}

void Context::stopSpeculation() {
  needs(Effect::Ordered);
  check(due_, "a task that runs ahead stops all speculation");
  coordinator_.stopSpeculation();
  gain(Effect::Exclusive);
}

void Context::reclaimProgram() {
  needs(Effect::Ordered);
  coordinator_.reclaimProgram();
  if (shared_.tables) shared_.tables->reclaim(*this);
}

std::size_t Context::grant(std::size_t bytes) const {
  if (!coordinator_.admitMemory(*task, bytesUsed() + bytes)) throw std::bad_alloc();
  return bytes + kUnclaimedBytes;
}

void Context::onLargePiece() const {
  // Only the fuel changes, which no builtin can see.
  const_cast<Fuel&>(fuel).drain();
}

// Holding builtins to their effects.

/// The roots are cells of the heap, so a builtin could change them without asking.
bool Context::callChecked(const Builtin& row, const Cell* arguments) {
  struct Restore {
    Effect& effect;
    ~Restore() { effect = Effect::Exclusive; }
  } const restore{allowed_};
  allowed_ = row.effect;
  std::array<Cell, kRootCells> roots{};
  std::copy_n(&at(0), kRootCells, roots.begin());
  const bool success = row.function(*this, arguments);
  if (!std::equal(roots.begin(), roots.end(), &at(0))) needs(Effect::Local);
  return success;
}

void Context::gain(Effect effect) const {
  if (kChecked && !allows(allowed_, effect)) allowed_ = effect;
}

void Context::failEffect(Effect needed) const {
  failCheck(std::string(builtin->name) + '/' + std::to_string(builtin->arity) + " is declared " +
            std::string(nameOf(builtin->effect)) +
            ", but needs Effect::" + std::string(nameOf(needed)));
}

}  // namespace orrery
