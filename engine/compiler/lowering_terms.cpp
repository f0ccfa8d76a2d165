// Building and unifying terms. A compound pattern compiles to two streams: one that takes a bound
// term apart, and one that builds the term for an unbound variable. So no instruction has a mode.
#include <algorithm>

#include "engine/compiler/lowering.hpp"

namespace orrery::compiler {
namespace {

/// The write stream of each level of a pattern repeats the levels below it. If they would come to
/// more subterms than this, the pattern has one write stream, which builds it whole.
constexpr int kMaxNestedSize = 24;
/// A pattern nested deeper than this has no streams. It is built and then unified.
constexpr int kMaxStreamDepth = 16;
/// A deep pattern without variables is mostly data to be returned, so it gives up sooner.
constexpr int kMaxGroundStreamDepth = 6;

bool suitsStreams(const Term& term) {
  return term.depth <= kMaxGroundStreamDepth ||
         (term.depth <= kMaxStreamDepth && term.occurrences.count != 0);
}

std::size_t cellsOf(const Term& term) {
  return term.box.size() + term.arguments.size() + (term.tag() == Tag::Structure ? 1 : 0);
}

Instruction::Constant tagOf(const Term& term, std::size_t cellsAhead = 0) {
  return {.cell = Cell::pointer(term.tag(), cellsAhead * sizeof(Cell))};
}

}  // namespace

bool Lowering::isFresh(const Term& term) const {
  return term.isVariable() && variables_[term.variable].holder == kNoRegister;
}

bool Lowering::isProven(const void* subject) const { return contains(prospect_.proven, subject); }

Register Lowering::build(const Term& term) {
  if (term.isVariable()) {
    Register& holder = variables_[term.variable].holder;
    if (holder == kNoRegister) holder = listing_.define(Opcode::Variable);
    return holder;
  }
  if (term.isConstant()) return listing_.define(Opcode::Constant, 0, 0, {term.key});
  if (term.isLiteral()) {
    const Register values = build(term.arguments[0]);
    const Register copy = listing_.define(Opcode::Variable);
    listing_.emit({Opcode::Inline, {values, copy, copy}, {.builtin = term.literal}});
    return copy;
  }
  const Register result = listing_.define(Opcode::NewTerm, 0, 0, tagOf(term));
  push(term);
  return result;
}

Operand Lowering::operand(const Term& term) {
  return term.isConstant() ? Operand{kNoRegister, term.key} : Operand{build(term)};
}

/// Lays a compound or a box out breadth first, so that every pointer is a known distance ahead.
void Lowering::push(const Term& term) {
  SmallVector<const Term*, 32> queue(1, &term);
  std::size_t position = 0;
  std::size_t end = cellsOf(term);
  const auto pushConstant = [&](Cell cell) {
    listing_.emit({Opcode::PushConstant, {}, {cell}});
    ++position;
  };
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Term& block = *queue[next];
    // It is in a goal that has turned out to be data.
    if (block.isLiteral()) throw TooLarge{};
    std::ranges::for_each(block.box, pushConstant);
    if (block.tag() == Tag::Structure) pushConstant(block.key);
    for (const Term& argument : block.arguments) {
      if (argument.isConstant()) {
        pushConstant(argument.key);
        continue;
      }
      if (isFresh(argument)) {
        variables_[argument.variable].holder = listing_.define(Opcode::PushVariable);
      } else if (argument.isVariable()) {
        listing_.emit({Opcode::PushValue, {build(argument)}});
      } else {
        listing_.emit({Opcode::PushPointer, {}, tagOf(argument, end - position)});
        queue.push(&argument);
        end += cellsOf(argument);
      }
      ++position;
    }
  }
}

void Lowering::unify(const Term& left, const Term& right) {
  if (!left.isVariable() && right.isVariable()) return unify(right, left);
  if (isFresh(left)) {
    // If the variable also occurs on the right, building that has created it.
    const Register value = build(right);
    return match(left, value);
  }
  const PlaceId place = left.isVariable() ? variables_[left.variable].place : kNowhere;
  // After a call, setarg/3 may have changed what was known.
  if (place != kNowhere && path_.epoch == 0) return matchPlace(right, place);
  match(right, build(left));
}

void Lowering::matchPlace(const Term& term, PlaceId id) {
  if (isProven(&term)) return;
  const Place& place = knowledge_.places[id];
  if (place.key && place.key == term.key) {
    for (std::size_t index = 0; index < term.arguments.size(); ++index) {
      matchPlace(term.arguments[index], place.firstField + static_cast<PlaceId>(index));
    }
    return;
  }
  const Register subject = knowledge_.load(id, listing_);
  if (isFresh(term)) {
    variables_[term.variable] = {subject, id};
    return;
  }
  const bool mayWake = path_.mayWake;
  const bool unbound = (place.types & types::kBound) == 0 && !path_.bound;
  if (unbound && term.isCompound()) {
    bindNew(term, subject);
  } else {
    match(term, subject);
  }
  if (unbound && place.types == types::of(Tag::Reference)) path_.mayWake = mayWake;
}

void Lowering::match(const Term& term, Register subject) {
  if (isFresh(term)) {
    variables_[term.variable].holder = subject;
    return;
  }
  if (term.isCompound() && suitsStreams(term)) return matchCompound(term, subject);
  if (term.isConstant()) {
    listing_.emit({Opcode::GetConstant, {subject}, {term.key}});
  } else {
    const Register value = build(term);
    if (value == subject) return;
    unifyValues(subject, value);
  }
  noteBinding();
}

void Lowering::matchCompound(const Term& term, Register subject) {
  Join join = openJoin(source_.variablesOf(term));
  const Label unbound = listing_.newLabel();
  const bool isWhole = term.nestedSize > kMaxNestedSize;
  takeApart(term, subject, unbound, isWhole);
  branch(join, unbound);
  if (isWhole) {
    // It does no harm to unify again the parts that the read stream got through.
    unifyValues(subject, build(term));
  } else {
    bindNew(term, subject);
  }
  closeJoin(join);
}

/// The read stream. If the pattern is built whole, a variable at any level goes to `unbound`.
void Lowering::takeApart(const Term& term, Register subject, Label unbound, bool isWhole) {
  const Opcode opcode = term.tag() == Tag::List ? Opcode::GetList : Opcode::GetStructure;
  listing_.emit({opcode, {subject}, {term.key}, unbound});
  SmallVector<Register, 8> fields;
  for (std::size_t index = 0; index < term.arguments.size(); ++index) {
    const std::int64_t distance = fieldDistance(term.key, index);
    fields.push(listing_.define(Opcode::Field, subject, 0, {.number = distance}));
  }
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Term& argument = term.arguments[index];
    if (isWhole && argument.isCompound()) {
      takeApart(argument, fields[index], unbound, true);
    } else {
      match(argument, fields[index]);
    }
  }
}

void Lowering::unifyValues(Register left, Register right) {
  if (source_.checkedUnification == nullptr) {
    listing_.emit({Opcode::GetValue, {left, right}});
  } else {
    listing_.emit({Opcode::Inline, {left, right, right}, {.builtin = source_.checkedUnification}});
  }
  noteBinding();
}

void Lowering::bindNew(const Term& term, Register subject) {
  const auto isOld = [this](int variable) { return variables_[variable].holder != kNoRegister; };
  if (source_.checkedUnification != nullptr &&
      std::ranges::any_of(source_.variablesOf(term), isOld)) {
    return unifyValues(subject, build(term));
  }
  listing_.emit({Opcode::BindNew, {subject}, tagOf(term)});
  push(term);
  noteBinding();
}

}  // namespace orrery::compiler
