// Delimited continuations: shift/1 turns the frames up to a reset/3 into terms, and
// call_continuation/1 turns them back, one at a time (Schrijvers, Demoen, Desouter and Wielemaker,
// 2013).
//
// A frame becomes '$frame'(Point, Value...), with the values of its live slots. Choice points stay
// where they are, so a slot that holds a level to cut to gets a new one when the frame comes back.
//
// A call of an incomplete table is suspended in the same way, but as a flat row of cells that no
// program sees, and whose frames all come back at once.
#include "engine/machine/machine.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {
namespace {

/// A level to which nothing is cut, and on which no choice point lies.
constexpr Level kAboveAll = Level{1} << 46;

/// The one slot of '$delimited'/2 holds r(Ball, Continuation, Level).
bool isDelimiter(const Site& site) {
  const Predicate* owner = site.code->owner;
  return owner != nullptr && owner->internal && owner->functor.name() == "$delimited"_atom;
}

Cell resetOf(const Store& store, const Site& delimiter, Frame& frame) {
  return store.deref(frame.slot(delimiter.slots.front()));
}

bool isRunOfTable(const Site& site) {
  const Predicate* owner = site.code->owner;
  return owner != nullptr && owner->internal && owner->functor.name() == "$table_run"_atom;
}

bool unifiable(Store& store, Cell left, Cell right) {
  const Store::Trial trial(store);
  return store.unify(left, right);
}

Cell frameTerm(Store& store, Frame& frame, const Instruction* point) {
  const Site& site = siteOf(point);
  if (!site.code->frozen) site.code->isInContinuation.store(true, std::memory_order_relaxed);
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

/// Where a call returns to.
struct Machine::Return {
  void leaveFrame() {
    point = frame->continuation;
    frame = frame->caller();
  }

  Frame* frame;
  const Instruction* point;
};

/// Makes a continuation of the frames from `place` on, and leaves `place` at the first that
/// `isEnd`. Each catch/3 on the way adds the variable that says that it has exited.
template <class IsEnd>
Cell Machine::enclose(Return& place, std::vector<Cell>& exits, IsEnd isEnd) {
  std::vector<Cell> parts;
  const auto enclosed = [&] { return compound("call_continuation"_atom, {list(parts)}); };
  for (Choice* catcher = B;; place.leaveFrame()) {
    if (place.frame->distance == 0) throw Uncapturable{};
    if (place.point == stubs.resume) throw Uncapturable{"a clause that a goal interrupted"};
    const Site& site = siteOf(place.point);
    if (isEnd(site, *place.frame)) return enclosed();
    if (site.code->owner == stubs.cleaner) throw Uncapturable{"a cleanup handler"};
    if (isRunOfTable(site)) throw Uncapturable{"the filling of a table"};
    if (isDelimiter(site)) {
      const Cell reset = resetOf(*this, site, *place.frame);
      parts = {compound("reset", {enclosed(), argument(reset, 0), argument(reset, 1)})};
    } else if (site.code->owner == stubs.catcher) {
      // The catch/3 ends here, and begins again in the continuation.
      catcher = activeCatcherFrom(catcher);
      if (catcher == nullptr) throw Uncapturable{"a catch/3 that has lost its choice point"};
      parts = {compound("catch"_atom, {enclosed(), catcher->saved(1), catcher->saved(2)})};
      exits.push_back(catcher->keptArgument());
      catcher = choiceAt(catcher->previous);
    } else {
      parts.push_back(frameTerm(*this, *place.frame, place.point));
    }
  }
}

bool Machine::shift(Cell ball) try {
  Return place{E, CP};
  std::vector<Cell> exits;
  Cell reset{};
  const Cell continuation = enclose(place, exits, [&](const Site& site, Frame& frame) {
    if (!isDelimiter(site)) return false;
    reset = resetOf(*this, site, frame);
    return unifiable(*this, argument(reset, 0), ball);
  });
  if (!ledger.bags.empty() && ledger.bags.back().level >= argument(reset, 2).asInteger()) {
    throw Uncapturable{"a findall/3"};
  }
  place.leaveFrame();
  E = place.frame;
  CP = place.point;
  goOnAt(stubs.proceed);
  for (const Cell exited : exits) unify(exited, "true"_cell);
  return unify(argument(reset, 0), ball) && unify(argument(reset, 1), continuation);
} catch (const Uncapturable& refusal) {
  std::string reason(refusal.obstacle);
  if (!reason.empty()) reason.insert(0, "a continuation cannot hold ");
  const Cell formal = compound("existence_error", {atom("reset"), ball});
  const Cell culprit = indicator(Cell::functor(atoms().intern("shift"), 1));
  throw PrologError{
      compound("error"_atom, {formal, compound("context"_atom, {culprit, atom(reason)})})};
}

/// Makes the machine return to a point, in a new frame whose live slots have these values.
[[gnu::always_inline]] inline void Machine::pushFrame(const Instruction* point,
                                                      const Cell* values) {
  if (siteOf(point).code->frozen && !linker_.borrows()) [[unlikely]] {
    point = linker_.ownPlace(point);
  }
  const Site& site = siteOf(point);
  auto* frame = reinterpret_cast<Frame*>(stackTop(E) + site.frameSlots * sizeof(Cell));
  *frame = {levelOf(frame) - levelOf(E), CP};
  const Cell level = Cell::integer(levelOf(B));
  const bool passesLevel = interpretsGoals(*this, site);
  for (const std::uint16_t slot : site.slots) {
    const Cell value = *values++;
    frame->slot(slot) = passesLevel && value.isSmallInteger() ? level : value;
  }
  for (const auto [slot, isSoft] : site.levels) {
    frame->slot(slot) = isSoft ? Cell::integer(kAboveAll) : level;
  }
  E = frame;
  CP = point;
}

bool Machine::resumeFrame(Cell term) {
  const bool hasPoint = term.isStructure() && cells(term)->arity() != 0 &&
                        isBox(argument(term, 0), BoxKind::ReturnPoint);
  if (!hasPoint) return false;
  const auto* point = std::bit_cast<const Instruction*>(cells(argument(term, 0))[1]);
  if (cells(term)->arity() != 1 + siteOf(point).slots.size()) return false;
  pushFrame(point, cells(term) + 2);
  if (stackTop(E) > stackLimit) reserve();
  goOnAt(stubs.proceed);
  return true;
}

/// The else of a conditional would run before its condition had had all its answers.
void Machine::refuseOpenConditions(const Frame& delimiter) const {
  for (Choice* choice = B; levelOf(choice) > levelOf(&delimiter);
       choice = choiceAt(choice->previous)) {
    if (!choice->isScan() && choice->alternative != stubs.disabled && !choice->site().searches) {
      throw Uncapturable{"\\+/1 or the condition of an if-then-else"};
    }
  }
}

// The cells are a goal, and then each frame, innermost first: the values of its live slots, and its
// point as an integer. The goal is `true`, unless a frame needs more than that to come back. Then
// the goal is the continuation of all frames but the last.
bool Machine::captureRun(std::vector<Cell>& cells) {
  const auto add = [&](const Return& place) {
    const Site& site = siteOf(place.point);
    suspendedCode_.try_emplace(std::bit_cast<std::uint64_t>(site.code), site.code);
    for (const std::uint16_t slot : site.slots) cells.push_back(place.frame->slot(slot));
    cells.push_back(Cell::natural(std::bit_cast<std::uint64_t>(place.point)));
  };
  const std::size_t goal = cells.size();
  cells.push_back("true"_cell);
  bool mayCut = false;
  Return place{E, CP};
  for (;; place.leaveFrame()) {
    if (place.frame->distance == 0) throw Uncapturable{};
    if (place.point == stubs.resume) break;
    const Site& site = siteOf(place.point);
    const Predicate* owner = site.code->owner;
    if (isRunOfTable(site) || isDelimiter(site) || owner == stubs.catcher || owner == stubs.cleaner)
      break;
    mayCut = mayCut || !site.levels.empty() || interpretsGoals(*this, site);
    add(place);
  }
  if (place.point == stubs.resume || !isRunOfTable(siteOf(place.point))) {
    std::vector<Cell> exits;
    place = {E, CP};
    cells.resize(goal + 1);
    cells[goal] =
        enclose(place, exits, [](const Site& site, Frame&) { return isRunOfTable(site); });
    mayCut = true;
  }
  if (mayCut) refuseOpenConditions(*place.frame);
  add(place);
  return mayCut;
}

void Machine::resumeRun(Offset first, std::size_t count) {
  const Level callersFrame = levelOf(E);
  const Instruction* const callersPoint = CP;
  for (std::size_t end = count; end > 1;) {
    const auto* point =
        std::bit_cast<const Instruction*>(at(first + --end * sizeof(Cell)).asInteger());
    end -= siteOf(point).slots.size();
    // A builtin that waits for its turn is called again, and must not find these frames.
    try {
      pushFrame(point, &at(first + end * sizeof(Cell)));
      if (stackTop(E) > stackLimit) reserve();
    } catch (const std::bad_alloc&) {
      E = frameAt(callersFrame);
      CP = callersPoint;
      throw;
    }
  }
  X[0] = at(first);
  goOnAt(X[0] == "true"_cell ? stubs.proceed : stubs.call->entry.load());
}

void Machine::returnToHost() {
  E = frameAt(0);
  CP = stubs.answer;
  goOnAt(stubs.proceed);
}

}  // namespace orrery
