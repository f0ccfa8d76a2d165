// The instructions that move, build and unify terms.
#include <algorithm>

#include "engine/machine/emulator/emulator.hpp"
#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

/// Whether the first variable is sure to be the newer of the two.
bool isNewer(const Value& first, const Value& second) {
  return first.home == Home::Heap &&
         (second.home == Home::Heap ? second.offset < first.offset : second.born <= first.offset);
}

}  // namespace

// Moving and building.

ValueId Emitter::onHeapAt(int offset, Cell functor) {
  const auto tag = static_cast<Tag>(offset & Cell::kTagMask);
  return make({.key = functor,
               .offset = static_cast<std::int16_t>(offset),
               .types = static_cast<TypeSet>(tag == Tag::Box ? kBoxed : types::of(tag)),
               .home = Home::Heap,
               .dereferenced = true,
               .young = true});
}

ORRERY_EMITTER(Move) { define(at_->a, peek(at_->b)); }
ORRERY_EMITTER(Constant) { define(at_->a, constant(at_->k.cell)); }

ORRERY_EMITTER(Field) {
  const Memory source = cellAt(operand(at_->b), static_cast<int>(at_->k.number));
  produce(at_->a, types::kAny, [&](Gp result) { a_.mov(result, source); });
}

ORRERY_EMITTER(Variable) {
  releaseOperands(at_->a);
  const ValueId id = onHeapAt(state_.pushed);
  value(id).standsAlone = at_->opcode == Opcode::Variable;
  define(at_->a, id);
  store(nextCell(), id);
}

/// The term that the next instructions push. Nothing else may be pushed in the middle of it.
ValueId Emitter::beginTerm() {
  const auto prepare = [this](ValueId id) {
    if (id == 0) return;
    if (value(id).home == Home::Level && value(id).offset != 0) settleStack();
    box(resolve(id));
  };
  for (const Instruction* next = at_ + 1;; ++next) {
    if (next->opcode == Opcode::PushValue && next->a < kTracked) {
      prepare(state_.x[next->a]);
    } else if (next->opcode == Opcode::PushSlot && state_.frame != 0) {
      prepare(state_.frames[state_.frame - 1].slots[next->b]);
    } else if (next->opcode == Opcode::Reserve) {
      // The trace may be left there.
      boxAll();
    } else if (!infoOf(next->opcode).pushesCell()) {
      break;
    }
  }
  const bool hasFunctor = at_->k.cell.isStructure() && at_[1].opcode == Opcode::PushConstant;
  return onHeapAt(state_.pushed + static_cast<int>(at_->k.number),
                  hasFunctor ? at_[1].k.cell : Cell{});
}

ORRERY_EMITTER(NewTerm) {
  const auto pushesConstant = [this](int ahead) {
    return at_[ahead].opcode == Opcode::PushConstant;
  };
  if (!pushesConstant(1) || at_[1].k.cell != kFloatHeader || !at_->k.cell.isBox() ||
      !pushesConstant(2)) {
    return define(at_->a, beginTerm());
  }
  for (int count = 0; count < 3; ++count) emulateOne(machine_);
  goTo(at_ + 3);
  a_.mov(rax, at_[2].k.cell.bits);
  a_.movq(xmm0, rax);
  produceFloat(at_->a);
}

ORRERY_EMITTER(BindNew) {
  const ValueId variable = follow(at_->a);
  requireUnbound(variable);
  makeRoomForBinding();
  bind(variable, beginTerm());
}

ORRERY_EMITTER(PushConstant) { store(nextCell(), at_->k.cell.bits); }
ORRERY_EMITTER(PushVariable) { emit<Opcode::Variable>(); }

ORRERY_EMITTER(PushValue) {
  const ValueId id = operand(at_->a);
  store(nextCell(), id);
}

ORRERY_EMITTER(PushPointer) {
  a_.lea(rax, ptr(kH, state_.pushed + static_cast<int>(at_->k.number)));
  a_.mov(nextCell(), rax);
}

ORRERY_EMITTER(PushSlot) {
  const ValueId id = state_.frame != 0 ? resolve(state_.frames[state_.frame - 1].slots[at_->b])
                                       : inMemory(Home::Frame, offsetBelow(at_->b));
  store(nextCell(), id);
}

// Binding.

void Emitter::makeRoomForBinding() {
  if (state_.bindings.size() == state_.bindings.capacity()) settleStack();
}

/// For the real choice point.
void Emitter::trail(ValueId variable) {
  if (value(variable).young) return;
  refreshBoundary();
  emitTrailing(a_, hold(variable), ORRERY_MACHINE(HB));
}

/// With no virtual choice point to undo them, links are for good.
void Emitter::applyLinks() {
  const auto apply = [this](ValueRow& row) {
    for (ValueId& id : row) {
      while (id != 0 && value(id).link != 0) id = value(id).link;
    }
  };
  apply(state_.x);
  for (VirtualFrame& frame : state_.frames) apply(frame.slots);
  forEachValue(state_.used, [this](ValueId id) { value(id).link = 0; });
}

/// Any variable that may be the same as this one may now be bound. With none given, any may.
void Emitter::forgetVariables(ValueId bound) {
  forEachValue(state_.used, [&](ValueId id) {
    const bool isAnother =
        bound != 0 && (isNewer(value(id), value(bound)) || isNewer(value(bound), value(id)));
    if (!isAnother) value(id).dereferenced = false;
  });
}

void Emitter::bind(ValueId variable, ValueId target) {
  makeRoomForBinding();
  store(cellAt(variable, 0), target);
  const bool wasUnbound = value(target).isUnbound();
  forgetVariables(variable);
  value(target).dereferenced = wasUnbound;
  Value& known = value(variable);
  if (known.standsAlone) known.link = target;
  known.linkDepth = static_cast<std::uint8_t>(state_.choices.size());
  if (state_.choices.empty()) {
    trail(variable);
    applyLinks();
  } else if (known.home != Home::Heap || known.offset < state_.choices.back().pushed) {
    state_.bindings.push_back(variable);
  }
}

// Unifying.

ORRERY_EMITTER(GetConstant) {
  const ValueId id = follow(at_->a);
  const Cell term = seen(at_->a);
  if (!term.isVariable()) {
    return branch(testKey(id, term, at_->k.cell, term == at_->k.cell ? otherwise() : at_ + 1));
  }
  requireUnbound(id);
  bind(id, constant(at_->k.cell));
}

void Emitter::getCompound(Cell key) {
  const ValueId id = follow(at_->a);
  const Cell term = seen(at_->a);
  if (term.isVariable()) {
    requireUnbound(id);
    next_ = at_->target;
    return;
  }
  const bool holds = term.isCompound() && machine_.functorOf(term) == key;
  if (!testKey(id, term, key, holds ? machine_.stubs.fail : at_ + 1)) next_ = machine_.stubs.fail;
}

ORRERY_EMITTER(GetList) { getCompound(kListFunctor); }
ORRERY_EMITTER(GetStructure) { getCompound(at_->k.cell); }

/// Of two different variables, the newer is bound.
void Emitter::unifyVariables(ValueId left, ValueId right) {
  if (seen(at_->a).bits < seen(at_->b).bits) std::swap(left, right);
  if (!isNewer(value(left), value(right))) {
    compare(left, right);
    restartIf(Condition::kBE);
  }
  bind(left, right);
}

/// Leaves the fragment's result in eax.
void Emitter::walkPair(Fragment fragment, ValueId left, ValueId right) {
  boxAll();
  pinned_ = 0;
  clobber(rcx);
  clobber(rdx);
  load(rdx, left);
  load(rcx, right);
  if (fragment == &Fragments::Table::unify) {
    if (state_.choices.empty()) {
      a_.mov(rax, ORRERY_MACHINE(HB));
    } else {
      a_.lea(rax, ptr(kH, state_.choices.back().pushed));
    }
    forgetVariables(0);
  }
  callFragment(fragment);
  a_.cmp(eax, Fragments::kTrouble);
  slowIf(Condition::kEqual);
}

void Emitter::unifyCompounds(ValueId left, ValueId right) {
  if (state_.choices.empty()) refreshBoundary();
  // The walk puts its bindings on the real trail.
  for (VirtualChoice& choice : state_.choices) {
    if (choice.trailTop != 0) continue;
    pinned_ = 0;
    const ValueId top = temporary();
    a_.mov(hold(top), ORRERY_MACHINE(TR));
    if (choice.bindings != 0) a_.add(hold(top), choice.bindings * kCellBytes);
    choice.trailTop = top;
  }
  flushBindings();
  walkPair(&Fragments::Table::unify, left, right);
  a_.test(eax, eax);
  branch(Condition::kZero);
}

ORRERY_EMITTER(GetValue) {
  const ValueId left = follow(at_->a);
  const ValueId right = follow(at_->b);
  if (left == right) return;
  const Cell first = seen(at_->a);
  const Cell second = seen(at_->b);
  if (first.isVariable() || second.isVariable()) {
    requireLike(left, first);
    requireLike(right, second);
    if (first == second) {
      compare(left, right);
      return restartIf(Condition::kNotEqual);
    }
    if (first.isVariable() == second.isVariable()) return unifyVariables(left, right);
    return first.isVariable() ? bind(left, right) : bind(right, left);
  }
  if (first.isImmediate() || second.isImmediate()) return ifSameConstant(left, right, true);
  if (requireClash(left, right, first, second)) return branch(false);
  requireTypes(left, types::kBound & ~kImmediate);
  requireTypes(right, types::kBound & ~kImmediate);
  unifyCompounds(left, right);
}

}  // namespace orrery::native
