// Delimited continuations: shift/1 turns the frames up to a reset/3 into terms, and
// call_continuation/1 turns them back, one at a time (Schrijvers, Demoen, Desouter and Wielemaker,
// 2013).
//
// A frame becomes '$frame'(Point, Value...), with the values of its live slots. Choice points stay
// where they are, so a slot that holds a level to cut to gets a new one when the frame comes back.
#include "engine/machine/machine.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

/// A level to which nothing is cut, and on which no choice point lies.
constexpr Level kAboveAll = Level{1} << 46;

/// The one slot of '$delimited'/2 holds r(Ball, Continuation, Level).
bool isDelimiter(const Site& site) {
  const Predicate* owner = site.code->owner;
  return owner != nullptr && owner->internal && owner->functor.name() == "$delimited"_atom;
}

/// '$call'/3 and its helper pass their level on as an argument. It is their only integer.
bool interpretsGoals(const Store& store, const Site& site) {
  const Predicate& owner = *site.code->owner;
  return owner.module == "system"_atom && store.text(owner.functor.name()).starts_with("$call");
}

bool unifiable(Store& store, Cell left, Cell right) {
  const Store::Trial trial(store);
  return store.unify(left, right);
}

Cell frameTerm(Store& store, Frame& frame, const Instruction* point) {
  const Site& site = siteOf(point);
  site.code->isInContinuation.store(true, std::memory_order_relaxed);
  const Cell box = Cell::pointer(Tag::Box, store.allocate(4 + site.slots.size()));
  Cell* cell = store.cells(box);
  *cell++ = Cell::boxHeader(BoxKind::ReturnPoint, 1);
  *cell++ = std::bit_cast<Cell>(point);
  *cell++ = Cell::functor("$frame"_atom, 1 + site.slots.size());
  *cell++ = box;
  for (const std::uint16_t slot : site.slots) *cell++ = frame.slot(slot);
  return Cell::pointer(Tag::Structure, box.offset() + 2 * sizeof(Cell));
}

}  // namespace

bool Machine::shift(Cell ball) {
  const auto refuse = [&](std::string_view reason) {
    const Cell formal = compound("existence_error", {atom("reset"), ball});
    const Cell culprit = indicator(Cell::functor(atoms().intern("shift"), 1));
    throw PrologError{
        compound("error"_atom, {formal, compound("context"_atom, {culprit, atom(reason)})})};
  };
  std::vector<Cell> parts;
  const auto enclosed = [&] {
    const Cell continuation = compound("call_continuation"_atom, {list(parts)});
    parts.clear();
    return continuation;
  };
  SmallStack<Cell> exits;
  Choice* catcher = B;
  Frame* frame = E;
  const Instruction* point = CP;
  Cell delimiter{};
  for (; !delimiter; point = frame->continuation, frame = frame->caller()) {
    if (frame->distance == 0) refuse("");
    if (point == stubs.resume)
      refuse("a continuation cannot hold a clause that a goal interrupted");
    const Site& site = siteOf(point);
    if (site.code->owner == stubs.cleaner) refuse("a continuation cannot hold a cleanup handler");
    if (isDelimiter(site)) {
      const Cell reset = deref(frame->slot(site.slots.front()));
      if (unifiable(*this, argument(reset, 0), ball)) {
        delimiter = reset;
      } else {
        parts = {compound("reset", {enclosed(), argument(reset, 0), argument(reset, 1)})};
      }
    } else if (site.code->owner == stubs.catcher) {
      // The catch/3 ends here, and begins again in the continuation.
      catcher = activeCatcherFrom(catcher);
      if (catcher == nullptr) refuse("a catch/3 has lost its choice point");
      parts = {compound("catch"_atom, {enclosed(), catcher->saved(1), catcher->saved(2)})};
      exits.push(catcher->keptArgument());
      catcher = choiceAt(catcher->previous);
    } else {
      parts.push_back(frameTerm(*this, *frame, point));
    }
  }
  if (!ledger.bags.empty() && ledger.bags.back().level >= argument(delimiter, 2).asInteger()) {
    refuse("a continuation cannot hold a findall/3");
  }
  const Cell continuation = enclosed();
  E = frame;
  CP = point;
  goOnAt(stubs.proceed);
  for (const Cell exited : exits.items()) unify(exited, "true"_cell);
  return unify(argument(delimiter, 0), ball) && unify(argument(delimiter, 1), continuation);
}

bool Machine::resumeFrame(Cell term) {
  const bool hasPoint = term.isStructure() && cells(term)->arity() != 0 &&
                        isBox(argument(term, 0), BoxKind::ReturnPoint);
  if (!hasPoint) return false;
  const auto* point = std::bit_cast<const Instruction*>(cells(argument(term, 0))[1]);
  const Site& site = siteOf(point);
  if (cells(term)->arity() != 1 + site.slots.size()) return false;

  auto* frame = reinterpret_cast<Frame*>(stackTop(E) + site.frameSlots * sizeof(Cell));
  *frame = {levelOf(frame) - levelOf(E), CP};
  const Cell level = Cell::integer(levelOf(B));
  for (std::size_t index = 0; const std::uint16_t slot : site.slots) {
    const Cell value = cells(term)[2 + index++];
    frame->slot(slot) = value.isSmallInteger() && interpretsGoals(*this, site) ? level : value;
  }
  for (const auto [slot, isSoft] : site.levels) {
    frame->slot(slot) = isSoft ? Cell::integer(kAboveAll) : level;
  }
  E = frame;
  CP = point;
  if (stackTop(E) > stackLimit) reserve();
  goOnAt(stubs.proceed);
  return true;
}

void Machine::returnToHost() {
  E = frameAt(0);
  CP = stubs.answer;
  goOnAt(stubs.proceed);
}

}  // namespace orrery
