// The instructions for frames, calls and returns.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

/// A return is compared with up to so many continuations, if that keeps a choice point virtual or
/// if they are in the same predicate. For others a jump through CP is as fast.
constexpr int kMostReturnsUnderChoice = 16;
constexpr int kMostOwnReturns = 4;
/// The same for the closures of one call/N, and for the entries of a predicate that changes.
constexpr int kMostCallees = 4;
/// A program that has changed so many hot predicates is likely to change any other.
constexpr std::size_t kMostChanging = 32;

constexpr Cell kQualifier = Cell::functor(":"_atom, 2);

constexpr int argumentDistance(int index) { return (index + 1) * kCellBytes - kStructureTag; }

}  // namespace

ORRERY_EMITTER(Allocate) {
  if (state_.frames.size() == state_.frames.capacity()) settleStack();
  state_.frames.push_back({{}, at_->a, state_.continuation, state_.frame});
  state_.frame = static_cast<std::uint8_t>(state_.frames.size());
  if (at_->a > kTracked) settleStack();
}

void Emitter::dropDeadFrames() {
  const std::size_t guarded = state_.choices.empty() ? 0 : state_.choices.back().frames;
  state_.frames.resize(std::max<std::size_t>(state_.frame, guarded));
}

ORRERY_EMITTER(Deallocate) {
  if (state_.frame != 0) {
    const VirtualFrame& frame = state_.frames[state_.frame - 1];
    state_.continuation = frame.continuation;
    state_.frame = frame.caller;
    return dropDeadFrames();
  }
  // What is virtual is laid out from the real E.
  settleStack();
  dropSpentChoice();
  state_.continuation = inMemory(Home::Frame, offsetof(Frame, continuation));
  detach(Home::Frame);
  a_.sub(kE, ORRERY_MEMBER(kE, Frame, distance));
}

ORRERY_EMITTER(Load) {
  define(at_->a, state_.frame != 0 ? resolve(state_.frames[state_.frame - 1].slots[at_->b])
                                   : inMemory(Home::Frame, offsetBelow(at_->b)));
}

ORRERY_EMITTER(Save) {
  if (state_.frame != 0) {
    const ValueId id = peek(at_->a);
    state_.frames[state_.frame - 1].slots[at_->b] = id;
  } else {
    store(qword_ptr(kE, offsetBelow(at_->b)), operand(at_->a));
  }
}

void Emitter::spendFuel() {
  a_.sub(kFuel, 1);
  exitIf(Condition::kS, Kind::Poll, at_);
  --machine_.fuel.gauge;
}

void Emitter::call(bool returns) {
  Predicate& callee = *at_->callee;
  const Instruction* entry = callee.entry;
  // By the next time it has been prepared, unless that fails.
  if (entry->opcode == Opcode::Prepare && attempts_ == 0) {
    exitIf({}, Kind::Restart, at_);
    ended_ = true;
    return;
  }
  const bool isKnown = entry->opcode != Opcode::Prepare && attempts_ <= kMostCallees;
  if (isKnown) requireEntry(callee, entry);
  spendFuel();
  if (returns) {
    state_.continuation = address(machine_.CP = at_ + 1);
    // No failure can come back to a frame that is newer than the choice points.
    if (state_.frame > (state_.choices.empty() ? 0 : state_.choices.back().frames)) {
      ValueRow& slots = state_.frames[state_.frame - 1].slots;
      ValueRow live{};
      for (const std::uint16_t slot : at_->k.site->slots) live[slot] = slots[slot];
      slots = live;
    }
  }
  machine_.caller = at_;
  if (!isKnown || infoOf(entry->opcode).isStub()) {
    store(ORRERY_MACHINE(caller), std::bit_cast<std::uint64_t>(at_));
  }
  goTo(entry);
  if (isKnown) return;
  settle({});
  a_.mov(rax, qword_ptr(std::bit_cast<std::uint64_t>(&callee.entry)));
  emitJumpToInstruction(a_);
  ended_ = true;
}

void Emitter::requireEntry(const Predicate& callee, const Instruction* entry) {
  // A table may come to be compiled, and the code of a dynamic predicate is soon outdated.
  const Predicate* definition = callee.definition;
  if (entry->opcode != Opcode::Scan && definition != nullptr && !definition->dynamic &&
      !changing_.contains(&callee) && (changing_.size() < kMostChanging || definition->internal)) {
    return cache_.relyOn(callee);
  }
  const Gp expected = hold(address(entry));
  a_.mov(rax, qword_ptr(std::bit_cast<std::uint64_t>(&callee.entry)));
  a_.cmp(rax, expected);
  restartIf(Condition::kNotEqual);
}

ORRERY_EMITTER(Call) { call(true); }
ORRERY_EMITTER(Execute) { call(false); }

ORRERY_EMITTER(Proceed) {
  const ValueId id = state_.continuation;
  if (!value(id).key) {
    const std::span code(siteOf(machine_.CP).code->instructions);
    const bool isToItself = !std::less()(at_, code.data()) && std::less()(at_, &code.back());
    const int mostOtherwise = isToItself ? kMostOwnReturns : 0;
    if (attempts_ >= (state_.choices.empty() ? mostOtherwise : kMostReturnsUnderChoice) ||
        machine_.CP->isPrivate()) {
      // As an argument, it outlasts the settling.
      state_.x[0] = id;
      settleRegisters(1, false);
      load(rax, id);
      settleHeap();
      emitJumpToInstruction(a_);
      ended_ = true;
      return;
    }
    compare(hold(id), std::bit_cast<std::uint64_t>(machine_.CP));
    restartIf(Condition::kNotEqual);
    value(id).key = std::bit_cast<Cell>(machine_.CP);
    value(id).types = types::kSmall;
  }
  goTo(machine_.CP);
}

ORRERY_EMITTER(Jump) { next_ = at_->target; }
/// Native code is left as soon as a goal is woken.
ORRERY_EMITTER(Wake) {}

void Emitter::requireRoom() {
  if (std::exchange(state_.hasRoom, true)) return;
  state_.hasRoom = false;
  a_.cmp(kH, ORRERY_MACHINE(heapLimit));
  exitIf(Condition::kA, Kind::Rare, at_);
  a_.mov(rax, kE);
  a_.cmp(rax, kB);
  a_.cmovb(rax, kB);
  a_.cmp(rax, ORRERY_MACHINE(stackLimit));
  exitIf(Condition::kA, Kind::Rare, at_);
  state_.hasRoom = true;
}

ORRERY_EMITTER(Reserve) { requireRoom(); }

ORRERY_EMITTER(Qualify) {
  const Predicate& link = *at_->k.predicate;
  const Predicate& definition = *link.definition;
  const Instruction* entry = &link == &definition ? at_ + 1 : definition.entry.load();
  const std::span arguments = std::span(machine_.X).first(link.arity());
  if (link.arity() > kTracked || attempts_ >= kMostCallees || entry->opcode == Opcode::Prepare ||
      std::ranges::any_of(arguments, [this](Cell term) { return meetsAttributes(term); })) {
    return callOut();
  }
  if (&link != &definition) requireEntry(definition, entry);
  requireRoom();
  for (int index = 0; index < std::ssize(arguments); ++index) {
    if (!definition.qualifies(index)) continue;
    touched_ = pinned_ = 0;
    const ValueId id = follow(operand(index), machine_.X[index]);
    if (seen(index).isVariable()) {
      requireUnbound(id);
    } else if (testKey(id, seen(index), kQualifier, at_)) {
      continue;
    }
    box(id);
    state_.x[index] = onHeapAt(state_.pushed + kStructureTag, kQualifier);
    store(nextCell(), kQualifier.bits);
    store(nextCell(), Cell::atom(definition.qualifierOf(index, link)).bits);
    store(nextCell(), id);
  }
  next_ = entry;
}

/// A closure that the machine has called lately is called as if it had been written in the clause.
ORRERY_EMITTER(MetaCall) {
  const int extra = at_->a - 1;
  const auto isPlain = [this](Cell raw) { return !meetsAttributes(raw); };
  Cell goal = seen(0);
  Cell module = at_->k.cell;
  const Cell qualified = goal;
  const bool isQualified = goal.isStructure() && *machine_.cells(goal) == kQualifier;
  if (isQualified) {
    module = machine_.argument(goal, 0);
    goal = machine_.argument(goal, 1);
  }
  if (attempts_ >= kMostCallees || !module.isAtom() || !(goal.isAtom() || goal.isStructure()) ||
      !isPlain(machine_.X[0]) ||
      (isQualified && !std::ranges::all_of(std::span(machine_.cells(qualified) + 1, 2), isPlain))) {
    return jumpTo(at_);
  }
  const Cell functor = machine_.functorOf(goal);
  const auto own = static_cast<int>(functor.arity());
  const std::uint64_t site = ClosureCache::siteOf(module.asAtom(), extra);
  const ClosureCache::Entry& known = machine_.closures.entryFor(functor, site);
  const bool isCached = known.functor == functor && known.site == site;
  const Predicate* callee = isCached ? known.callee : nullptr;
  // A snapshot's traces outlive the engine that makes them.
  if (isCached && machine_.stubs.call->frozen) callee = callee->original;
  const Instruction* entry = callee != nullptr ? callee->entry.load() : nullptr;
  if (callee == nullptr || entry->opcode == Opcode::Prepare || own + extra >= kTracked)
    return jumpTo(at_);

  ValueId closure = follow(0);
  if (isQualified) {
    requireKeyOf(closure, qualified);
    const Cell* parts = machine_.cells(qualified) + 1;
    requireKeyOf(follow(field(closure, argumentDistance(0)), parts[0]), module);
    closure = follow(field(closure, argumentDistance(1)), parts[1]);
  }
  requireKeyOf(closure, goal);
  requireEntry(*callee, entry);
  spendFuel();
  const ValueRow given = std::exchange(state_.x, {});
  std::copy_n(given.begin() + 1, extra, state_.x.begin() + own);
  for (int index = 0; index < own; ++index) {
    touched_ = setOf(closure);
    pinned_ = 0;
    state_.x[index] = field(closure, argumentDistance(index));
  }
  machine_.metaCall();
  goTo(entry);
}

ORRERY_EMITTER(Foreign) { callOut(); }
ORRERY_EMITTER(Prepare) { jumpTo(at_); }
ORRERY_EMITTER(Resume) { jumpTo(at_); }
ORRERY_EMITTER(Stop) { jumpTo(at_); }
ORRERY_EMITTER(End) { jumpTo(at_); }

}  // namespace orrery::native
