// The instructions that move, build, unify and test terms.
#pragma once

#include "engine/machine/emulator/registers.hpp"

namespace orrery::emulator {

ORRERY_INLINE Flow set(Cell& target, Cell value) {
  target = value;
  return Flow::Next;
}

ORRERY_INLINE Flow push(Registers& r, Cell cell) {
  r.push(cell);
  return Flow::Next;
}

ORRERY_BODY(Move) { return set(r.a(), r.b()); }
ORRERY_BODY(Load) { return set(r.a(), r.E->slot(r.P->b)); }
ORRERY_BODY(Save) { return set(r.E->slot(r.P->b), r.a()); }
ORRERY_BODY(Constant) { return set(r.a(), r.P->k.cell); }
ORRERY_BODY(Field) { return set(r.a(), r.at(r.b().bits + r.P->k.number)); }

ORRERY_BODY(Variable) { return push(r, r.a() = Cell{r.H}); }
ORRERY_BODY(NewTerm) { return set(r.a(), Cell{r.H + r.P->k.number}); }
ORRERY_BODY(PushConstant) { return push(r, r.P->k.cell); }
ORRERY_BODY(PushPointer) { return push(r, Cell{r.H + r.P->k.number}); }
ORRERY_BODY(PushVariable) { return execute<Opcode::Variable>(r); }
ORRERY_BODY(PushValue) { return push(r, r.a()); }
ORRERY_BODY(PushSlot) { return push(r, r.E->slot(r.P->b)); }

ORRERY_BODY(BindNew) {
  r.bind(r.a(), Cell{r.H + r.P->k.number});
  return Flow::Next;
}

ORRERY_BODY(GetConstant) {
  const Cell term = r.deref(r.a());
  if (term == r.P->k.cell) return Flow::Next;
  if (!term.isVariable()) return Flow::Fail;
  r.bind(term, r.P->k.cell);
  return Flow::Next;
}

ORRERY_BODY(GetValue) {
  const Cell left = r.deref(r.a());
  const Cell right = r.deref(r.b());
  if (left == right) return Flow::Next;
  if (left.isVariable() != right.isVariable()) {
    r.bind(left.isVariable() ? left : right, left.isVariable() ? right : left);
    return Flow::Next;
  }
  if (left.isImmediate() || right.isImmediate()) return Flow::Fail;
  r.store();
  return r.machine.unify(left, right) ? Flow::Next : Flow::Fail;
}

ORRERY_BODY(GetList) {
  const Cell term = r.deref(r.a());
  if (term.isVariable()) return r.jump(r.P->target);
  return term.isList() ? Flow::Next : Flow::Fail;
}

ORRERY_INLINE bool hasFunctor(const Registers& r, Cell term) {
  return term.isStructure() && r.header(term, Tag::Structure) == r.P->k.cell;
}

ORRERY_BODY(GetStructure) {
  const Cell term = r.deref(r.a());
  if (term.isVariable()) return r.jump(r.P->target);
  return hasFunctor(r, term) ? Flow::Next : Flow::Fail;
}

ORRERY_BODY(IfType) {
  const Cell term = r.deref(r.a());
  unsigned type = types::of(term.tag());
  if (term.isBox()) [[unlikely]] {
    type = types::of(r.header(term, Tag::Box).boxKind());
  }
  return r.test((type & r.P->c) != 0);
}

ORRERY_BODY(IfList) { return r.test(r.a().isList() || r.deref(r.a()).isList()); }
ORRERY_BODY(IfFunctor) { return r.test(hasFunctor(r, r.deref(r.a()))); }
ORRERY_BODY(IfConstant) { return r.test(r.deref(r.a()) == r.P->k.cell); }
ORRERY_BODY(IfNotConstant) { return r.test(r.deref(r.a()) != r.P->k.cell); }
ORRERY_BODY(IfSame) { return r.test(r.a() == r.b()); }

ORRERY_BODY(IfMayUnify) {
  const Cell left = r.deref(r.a());
  const Cell right = r.deref(r.b());
  return r.test(left == right || left.isVariable() || right.isVariable() ||
                (left.tag() == right.tag() && !left.isImmediate()));
}

/// Tagged integers order as their values do.
ORRERY_INLINE unsigned relationOfIntegers(Cell left, Cell right) {
  return relations::between(static_cast<std::int64_t>(left.bits),
                            static_cast<std::int64_t>(right.bits));
}

ORRERY_INLINE bool areIntegers(Cell left, Cell right) {
  return Cell{left.bits & right.bits}.isSmallInteger();
}

/// If only equality matters, `wanted` lets it answer with any inequality.
ORRERY_INLINE unsigned relationOfTerms(Registers& r, Cell left, Cell right, unsigned wanted) {
  if (areIntegers(left, right)) return relationOfIntegers(left, right);
  if (left == right) return relations::kEqual;
  const bool equality = wanted == relations::mirrored(wanted);
  if (equality && (left.isImmediate() || left.tag() != right.tag())) return relations::kLess;
  r.store();
  return relations::between(r.machine.compare(left, right, r.P->dialect()), 0);
}

ORRERY_BODY(IfOrder) {
  return r.test((relationOfTerms(r, r.deref(r.a()), r.deref(r.b()), r.P->c) & r.P->c) != 0);
}

ORRERY_BODY(OrderOf) {
  const unsigned relation = relationOfTerms(r, r.deref(r.b()), r.deref(r.c()), relations::kLess);
  // The three atoms are adjacent, as their characters are.
  return set(r.a(), Cell::atom(static_cast<Atom>('<' + relation / 2)));
}

ORRERY_BODY(Switch) {
  Cell key = r.deref(r.a());
  if (key.isStructure()) {
    key = r.header(key, Tag::Structure);
  } else if (key.isList()) {
    key = kListFunctor;
  } else if (!key.isImmediate()) {
    return r.jump(r.P->target);
  }
  const Instruction* target = r.P->k.table->find(key);
  return r.jump(target != nullptr ? target : r.P->target);
}

ORRERY_BODY(FunctorOf) {
  const Cell term = r.deref(r.c());
  if (!term.isCompound()) {
    r.b() = Cell::integer(0);
    return set(r.a(), term);
  }
  Cell functor = term.isList() ? kListFunctor : r.header(term, Tag::Structure);
  if (functor == kListFunctor || functor == kDotFunctor) [[unlikely]] {
    functor = shownFunctor(functor, r.P->dialect());
  }
  r.b() = Cell::integer(functor.arity());
  return set(r.a(), Cell::atom(functor.name()));
}

ORRERY_BODY(ArgumentOf) {
  const Cell index = r.deref(r.b());
  const Cell term = r.deref(r.c());
  if (!index.isSmallInteger() || !term.isStructure() ||
      static_cast<std::uint64_t>(index.asInteger() - 1) >= r.header(term, Tag::Structure).arity()) {
    return r.slowly(&Machine::argumentOf);
  }
  return set(r.a(), r.at(term.offset() + index.asInteger() * sizeof(Cell)));
}

ORRERY_BODY(Skeleton) {
  const Cell name = r.deref(r.b());
  const Cell arity = r.deref(r.c());
  if (!name.isAtom() || mayNameList(name) || !arity.isSmallInteger() ||
      static_cast<std::uint64_t>(arity.asInteger() - 1) >= kLargestQuickSkeleton ||
      r.H >= r.machine.heapLimit) {
    return r.slowly(&Machine::makeSkeleton);
  }
  r.a() = Cell::pointer(Tag::Structure, r.H);
  r.push(Cell::functor(name.asAtom(), arity.asInteger()));
  for (std::int64_t left = arity.asInteger(); left != 0; --left) r.push(Cell{r.H});
  return Flow::Next;
}

ORRERY_BODY(ArgumentsOf) { return r.slowly(&Machine::listArguments); }
ORRERY_BODY(Compose) { return r.slowly(&Machine::compose); }
ORRERY_BODY(Inline) { return r.slowly(&Machine::inlineBuiltin); }

}  // namespace orrery::emulator
