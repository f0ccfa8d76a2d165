#include "engine/native/emitter.hpp"

#include <cstring>

#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/native_compiler.hpp"

namespace orrery::native {
namespace {

/// After so many traces for one instruction, the machine is left to run it.
constexpr int kMostAttempts = 10;
/// The most values that one instruction makes, or a run of those that push: one for each X
/// register, and a few that soon go.
constexpr int kValuesInInstruction = kTracked + 8;

bool isCall(Opcode opcode) { return infoOf(opcode).calls() || opcode == Opcode::MetaCall; }

Address Fragments::Table::*fragmentFor(Opcode opcode) {
  switch (opcode) {
    case Opcode::Inline: return &Fragments::Table::callInline;
    case Opcode::Foreign: return &Fragments::Table::callForeign;
    case Opcode::Scan: return &Fragments::Table::callScan;
    default: return &Fragments::Table::callOut;
  }
}

/// Whether an unbound variable is the same to it with attributes as without.
bool onlyLooks(Opcode opcode) {
  using enum Opcode;
  return opcode == IfType || opcode == IfList || opcode == IfFunctor || opcode == IfConstant ||
         opcode == IfNotConstant || opcode == IfOrder || opcode == Switch;
}

/// Whether it looks at what its operands are.
bool examinesOperands(Opcode opcode) {
  using enum Opcode;
  const OpcodeInfo& info = infoOf(opcode);
  return !info.pushesCell() && info.flow != OpcodeInfo::Sets && opcode != Save && opcode != Cut;
}

}  // namespace

Emitter::Emitter(Machine& machine, TraceCache& cache, const Changing& changing,
                 std::function<void(Code&)> adopt)
    : machine_(machine),
      cache_(cache),
      changing_(changing),
      adopt_(std::move(adopt)),
      draft_(cache.space()),
      a_(draft_.assembler) {}

bool Emitter::canFollow(const Machine& machine) {
  return machine.fuel.gauge >= (isCall(machine.P->opcode) ? 1 : 0) && !machine.P->isPrivate();
}

bool Emitter::trace(Exit* start, std::exception_ptr& thrown) {
  if (start == nullptr) {
    enter(machine_.P);
    begin({});
  } else {
    state_.unpack(start->state);
    forEachValue(state_.used, [this](ValueId id) {
      if (value(id).where != Value::kNowhere) owners_[value(id).where] = id;
    });
    enter(start->at);
    length_ = start->length;
    depth_ = start->depth;
    attempts_ = start->attempts;
    if (start->kind == Kind::Slow) callOut();
    // An instruction must not link to the version whose code for it has just been left.
    if (start->kind == Kind::Branch || (start->kind == Kind::Later && length_ != 0)) arrive();
  }
  while (!ended_) translate();
  emitDetours();
  thrown = thrown_;
  machine_.stubs.native->notePublished();
  if (!draft_.commit(start != nullptr ? start->jump : nullptr)) return false;
  if (start != nullptr) start->isPatched = true;
  for (const Version& version : versions_) cache_.add(version);
  return true;
}

void Emitter::enter(const Instruction* instruction) {
  at_ = instruction;
  if (at_->notes.size == 0) adopt_(Code::containing(at_));
  touched_ = pinned_ = 0;
  keepOnly(at_->notes.live);
}

void Emitter::translate() {
  const OpcodeInfo& info = infoOf(at_->opcode);
  if (std::popcount(state_.used) > int{kMostValues} - kValuesInInstruction) {
    sweep();
    if (!info.pushesCell() &&
        std::popcount(state_.used) > int{kMostValues} - kValuesInInstruction) {
      settleStack();
    }
  }
  if (!canFollow(machine_)) return endForNow(at_);
  // Calls and returns have limits of their own.
  const bool isRare = attempts_ >= kMostAttempts && !info.isStub() && !info.calls() &&
                      at_->opcode != Opcode::Proceed;
  if (isRare || hasOperandWithAttributes()) return callOut();

  const Instruction* const present = at_;
  next_ = at_ + 1;
  stepped_ = false;
  switch (at_->opcode) {
#define ORRERY_EMIT(name, ...) \
  case Opcode::name: emit<Opcode::name>(); break;
    ORRERY_INSTRUCTIONS(ORRERY_EMIT)
#undef ORRERY_EMIT
  }
  if (ended_) return;
  step();
  ++length_;
  attempts_ = 0;
  enter(next_);
  if (diverged_ || machine_.P != at_ || machine_.fuel.gauge < 0) return endForNow(at_);
  if (isCall(present->opcode) || present->opcode == Opcode::Qualify) {
    arriveAtEntry(present);
  } else {
    arrive();
  }
}

bool Emitter::step() {
  if (!std::exchange(stepped_, true)) {
    try {
      emulateOne(machine_);
    } catch (...) {
      thrown_ = std::current_exception();
      diverged_ = true;
    }
  }
  return machine_.P == at_ + 1;
}

void Emitter::goTo(const Instruction* next) {
  machine_.P = next_ = next;
  stepped_ = true;
}

Cell Emitter::pastReferences(Cell term) const {
  while (term.tag() == Tag::Reference && machine_.at(term.bits) != term) {
    term = machine_.at(term.bits);
  }
  return term;
}

/// An unbound one is left to the machine, since binding it wakes goals.
bool Emitter::hasOperandWithAttributes() const {
  if (!examinesOperands(at_->opcode) || onlyLooks(at_->opcode)) return false;
  bool found = false;
  at_->forEachRegister('i',
                       [&](int index) { found = found || meetsAttributes(machine_.X[index]); });
  return found;
}

void Emitter::exitIf(std::optional<Condition> condition, Kind kind, const Instruction* at) {
  check(!state_.shallow, "a trace is left while a choice point is missing");
  const ValueSet used = std::exchange(state_.used, state_.reachable());
  packed_.clear();
  state_.pack(packed_);
  state_.used = used;
  if (packed_.size() != lastPacked_.size() ||
      std::memcmp(packed_.data(), lastPacked_.data(), packed_.size()) != 0) {
    lastPacked_ = {cache_.keep(packed_), packed_.size()};
  }
  Exit& exit = cache_.add(
      Exit{.at = at,
           .state = lastPacked_.data(),
           .length = static_cast<std::uint16_t>(length_),
           .depth = static_cast<std::uint8_t>(depth_ + (condition ? 1 : 0)),
           .attempts = static_cast<std::uint8_t>(kind == Kind::Restart ? attempts_ + 1 : 0),
           .kind = kind});
  const Address stub = draft_.addStub(
      &exit,
      cache_.slotOf(kind == Kind::Poll ? &Fragments::Table::refuel : &Fragments::Table::takeExit));
  exit.jump = draft_.addPatchableJump(condition, stub);
}

const Instruction* Emitter::otherwise() const {
  return infoOf(at_->opcode).jumps() ? at_->target : machine_.stubs.fail;
}

void Emitter::branch(Condition holds) {
  if (step()) return exitIf(negateCond(holds), Kind::Branch, otherwise());
  exitIf(holds, Kind::Branch, at_ + 1);
  next_ = otherwise();
}

void Emitter::branch(bool holds) {
  if (!holds) next_ = otherwise();
}

void Emitter::endForNow(const Instruction* at) {
  exitIf({}, Kind::Later, at);
  ended_ = true;
}

Memory Emitter::slotOf(Fragment fragment) const {
  return qword_ptr_rel(reinterpret_cast<std::uintptr_t>(cache_.slotOf(fragment)));
}

void Emitter::callFragment(Fragment fragment) { a_.call(slotOf(fragment)); }

void Emitter::callKeepingState(const void* function, const void* datum) {
  boxAll();
  pinned_ = 0;
  clobber(rcx);
  clobber(rdx);
  a_.mov(rdx, datum);
  a_.mov(rcx, function);
  callFragment(&Fragments::Table::lookUp);
}

void Emitter::callOut() { callOut(fragmentFor(at_->opcode)); }

/// What is known of bound terms and of CP still holds afterwards.
void Emitter::callOut(Fragment fragment) {
  const OpcodeInfo& info = infoOf(at_->opcode);
  const Cell continuation = value(state_.continuation).key;
  const Instruction* expected = info.flow == OpcodeInfo::Ends ? nullptr : at_ + 1;
  if (at_->opcode == Opcode::Foreign || at_->opcode == Opcode::Scan) {
    expected = std::bit_cast<const Instruction*>(continuation);
  }
  std::array<Value, kTracked> kept;
  for (int index = 0; index < kTracked && !info.isStub(); ++index) {
    const bool isResult =
        (info.layout[0] == 'o' && at_->a == index) || (info.layout[1] == 'o' && at_->b == index);
    if (isResult || state_.x[index] == 0) continue;
    const Value& known = value(resolve(state_.x[index]));
    if (known.is(types::kBound)) kept[index] = {.key = known.key, .types = known.types};
  }
  settleRegisters(0, false);
  settleHeap();
  a_.mov(rax, at_);
  callFragment(fragment);
  ended_ = true;
  if (expected == nullptr) return emitResumption(a_);

  state_ = {};
  for (int index = 0; index < kTracked; ++index) {
    if ((expected->notes.live >> index & 1) == 0) continue;
    kept[index].home = Home::Machine;
    kept[index].offset = static_cast<std::int16_t>(offsetOfX(index));
    state_.x[index] = make(kept[index]);
  }
  state_.continuation = inMemory(Home::Machine, offsetof(Machine, CP));
  // Only a choice point brings back another CP.
  if (at_->opcode != Opcode::Retry && at_->opcode != Opcode::Trust) {
    value(state_.continuation).key = continuation;
  }
  value(state_.continuation).types = types::kSmall;
  a_.mov(rcx, expected);
  a_.cmp(rax, rcx);
  exitIf(Condition::kEqual, Kind::Later, expected);
  emitResumption(a_);
}

}  // namespace orrery::native
