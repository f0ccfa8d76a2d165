// The instructions that test and compare terms.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {

void Emitter::ifKey(Cell key, bool holdsIfEqual) {
  const ValueId id = follow(at_->a);
  const Cell term = seen(at_->a);
  if (term.isVariable()) {
    requireLike(id, term);
    return branch(!holdsIfEqual);
  }
  const bool holds = step();
  testKey(id, term, key, holds ? at_->target : at_ + 1);
  branch(holds);
}

ORRERY_EMITTER(IfList) { ifKey(kListFunctor, true); }
ORRERY_EMITTER(IfFunctor) { ifKey(at_->k.cell, true); }
ORRERY_EMITTER(IfConstant) { ifKey(at_->k.cell, true); }
ORRERY_EMITTER(IfNotConstant) { ifKey(at_->k.cell, false); }

ORRERY_EMITTER(IfType) {
  const ValueId id = follow(at_->a);
  const Cell term = seen(at_->a);
  const bool holds = step();
  const unsigned alike = (holds ? at_->c : ~at_->c) & types::kBound;
  if (term.isVariable()) {
    requireLike(id, term);
  } else if (term.isSmallInteger() && (alike & ~types::kNumber) == 0) {
    // Arithmetic is sure to follow.
    requireTypes(id, types::kSmall);
  } else if ((alike & kBoxed) == kBoxed || !term.isBox()) {
    requireTypes(id, (alike & kBoxed) == kBoxed ? alike : alike & ~kBoxed);
  } else if (machine_.isFloat(term)) {
    requireFloat(id);
  } else {
    requireTypes(id, kBoxed);
    // The lowest byte of a header tells its kind.
    a_.cmp(cellAt(id, -kBoxTag).cloneResized(1),
           static_cast<std::uint8_t>(machine_.cells(term)->bits));
    restartIf(Condition::kNotEqual);
  }
  branch(holds);
}

/// For X registers a and b, of which the machine shows one to be a constant.
void Emitter::ifSameConstant(ValueId left, ValueId right, bool holdsIfSo) {
  Cell first = seen(at_->a);
  Cell second = seen(at_->b);
  if (value(left).isConstant() && value(right).isConstant()) {
    return branch((first == second) == holdsIfSo);
  }
  if (!second.isImmediate() || value(left).is(kImmediate)) {
    std::swap(left, right);
    std::swap(first, second);
  }
  // Cells that are equal stand for one term, whatever they are.
  if (first == second && !(value(left).is(types::kBound) && value(right).is(kImmediate))) {
    compare(left, right);
    restartIf(Condition::kNotEqual);
    return branch(holdsIfSo);
  }
  requireTypes(right, kImmediate);
  requireLike(left, first);
  compare(left, right);
  branch(holdsIfSo ? Condition::kEqual : Condition::kNotEqual);
}

ORRERY_EMITTER(IfSame) {
  const ValueId left = operand(at_->a);
  const ValueId right = operand(at_->b);
  if (left == right) return;
  compare(left, right);
  branch(Condition::kEqual);
}

/// It may go on for terms that do not unify, since a unification follows.
ORRERY_EMITTER(IfMayUnify) {
  const ValueId left = follow(at_->a);
  const ValueId right = follow(at_->b);
  const Cell first = seen(at_->a);
  const Cell second = seen(at_->b);
  if (first.isVariable()) return requireUnbound(left);
  if (second.isVariable()) return requireUnbound(right);
  if (first.isImmediate() || second.isImmediate()) return ifSameConstant(left, right, true);
  if (requireClash(left, right, first, second)) return goTo(at_->target);
  requireTypes(left, types::kBound & ~kImmediate);
  requireTypes(right, types::kBound & ~kImmediate);
  if (!step()) goTo(at_ + 1);
}

/// Sets the flags as a signed comparison of the terms would.
void Emitter::orderTerms(int first, int second) {
  const ValueId left = follow(first);
  const ValueId right = follow(second);
  if (seen(first).isSmallInteger() && seen(second).isSmallInteger()) {
    requireTypes(left, types::kSmall);
    requireTypes(right, types::kSmall);
    return compare(left, right);
  }
  const auto require = [this](ValueId id, Cell term) {
    if (term.isVariable() || term.isSmallInteger()) return requireLike(id, term);
    requireTypes(id, types::kBound & ~types::kSmall);
  };
  require(left, seen(first));
  require(right, seen(second));
  walkPair(at_->dialect() == DialectId::Iso ? &Fragments::Table::compare
                                            : &Fragments::Table::compareAsSwi,
           left, right);
  a_.cmp(eax, relations::kEqual);
}

void Emitter::ifIdentical(bool holdsIfSo) {
  const ValueId left = follow(at_->a);
  const ValueId right = follow(at_->b);
  const Cell first = seen(at_->a);
  const Cell second = seen(at_->b);
  if (left == right) return branch(holdsIfSo);
  if (first.isImmediate() || second.isImmediate()) return ifSameConstant(left, right, holdsIfSo);
  if (first.isVariable() || second.isVariable()) {
    requireLike(left, first);
    requireLike(right, second);
    if (first.isVariable() != second.isVariable()) return branch(!holdsIfSo);
    compare(left, right);
  } else {
    if (requireClash(left, right, first, second)) return branch(!holdsIfSo);
    requireTypes(left, types::kBound & ~kImmediate);
    requireTypes(right, types::kBound & ~kImmediate);
    walkPair(&Fragments::Table::identical, left, right);
    a_.cmp(eax, relations::kEqual);
  }
  branch(holdsIfSo ? Condition::kEqual : Condition::kNotEqual);
}

ORRERY_EMITTER(IfOrder) {
  if (at_->c == relations::mirrored(at_->c)) return ifIdentical(at_->c == relations::kEqual);
  orderTerms(at_->a, at_->b);
  branchOn(at_->c, false);
}

ORRERY_EMITTER(OrderOf) {
  orderTerms(at_->b, at_->c);
  produce(at_->a, types::of(Tag::Atom), [this](Gp order) {
    a_.mov(order.r32(), "="_cell.bits);
    a_.mov(eax, "<"_cell.bits);
    a_.cmovl(order.r32(), eax);
    a_.mov(eax, ">"_cell.bits);
    a_.cmovg(order.r32(), eax);
  });
}

/// The case that the machine takes goes to `found`, and each other leaves the trace.
void Emitter::searchCases(Gp key, std::span<const SwitchTable::Case> cases,
                          const Instruction* taken, Label found) {
  constexpr std::size_t kSearchedInTurn = 4;
  const auto jump = [&](std::optional<Condition> condition, const Instruction* target) {
    if (target != taken) return exitIf(condition, Kind::Branch, target);
    condition ? a_.j(*condition, found) : a_.jmp(found);
  };
  const auto test = [&](const SwitchTable::Case& entry) {
    compare(key, entry.key.bits);
    jump(Condition::kEqual, entry.target);
  };
  if (cases.size() <= kSearchedInTurn) {
    std::ranges::for_each(cases, test);
    return jump({}, at_->target);
  }
  const std::size_t middle = cases.size() / 2;
  const Label above = a_.newLabel();
  test(cases[middle]);
  a_.ja(above);
  searchCases(key, cases.first(middle), taken, found);
  a_.bind(above);
  searchCases(key, cases.subspan(middle + 1), taken, found);
}

/// Constants and structures have a search each.
ORRERY_EMITTER(Switch) {
  const ValueId id = follow(at_->a);
  const Cell term = seen(at_->a);
  step();
  next_ = machine_.P;
  if (term.isVariable()) return requireLike(id, term);
  if (term.isBox()) return requireTypes(id, kBoxed);
  // Many have only one case that matters.
  if (attempts_ == 0) return requireKeyOf(id, term);
  requireTypes(id, term.isImmediate() ? kImmediate : types::of(term.tag()));
  if (term.isList() || value(id).key) return;
  std::vector<SwitchTable::Case> cases = at_->k.table->cases();
  std::erase_if(cases, [term](const SwitchTable::Case& entry) {
    return entry.key.isImmediate() != term.isImmediate() || entry.key == kListFunctor;
  });
  if (cases.empty()) return;
  std::ranges::sort(cases, {}, [](const SwitchTable::Case& entry) { return entry.key.bits; });
  const Label found = a_.newLabel();
  searchCases(hold(term.isImmediate() ? id : field(id, -kStructureTag)), cases, next_, found);
  a_.bind(found);
}

}  // namespace orrery::native
