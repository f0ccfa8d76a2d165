// Running a snapshot's code.
//
// While an engine's program agrees with its snapshot's, it runs the snapshot's instructions and
// native code, and has the snapshot compile what it is the first to call. That code calls through
// the snapshot's frozen slots. It reaches what is the engine's own in three ways:
//
//   - a slot that the snapshot cannot resolve brings the machine to Prepare, each time
//   - a call of a dynamic predicate searches the engine's table, if that has changed
//   - call/N, and every builtin, looks in the engine's Database
//
// Any other change, such as a new clause for a static predicate, ends the borrowing for good. The
// engine then compiles for itself. Its queries may be in the middle of borrowed code, so they are
// moved to copies of that, which call through its own slots.
#include "engine/machine/emulator/emulator.hpp"
#include "engine/machine/machine.hpp"

namespace orrery {

// Lending.

void Linker::enrol(Code& code) {
  if (!database.isFrozen()) return;
  code.frozen = true;
  lent_.emplace(code.entry(), &code);
}

const Code* Linker::lentCodeAt(const Instruction* place) const {
  const auto after = lent_.upper_bound(place);
  if (after == lent_.begin()) return nullptr;
  const Code* code = std::prev(after)->second;
  return std::less()(&code->instructions.back(), place) ? nullptr : code;
}

// Borrowing.

const Instruction* Linker::borrowedEntry(Predicate& frozen) {
  if (!borrows() || frozen.isUnknown) return nullptr;
  if (frozen.entry == &frozen.unprepared) {
    const Database::BaseChanger changer(database);
    frozen.isUnknown = !lender_->prepare(frozen);
    if (frozen.isUnknown) return nullptr;
  }
  return frozen.entry;
}

bool Linker::borrow(Predicate& slot) {
  const Instruction* entry = slot.original != nullptr ? borrowedEntry(*slot.original) : nullptr;
  if (entry != nullptr) slot.entry = entry;
  return entry != nullptr;
}

Code& Linker::codeOfFrozen(Predicate& predicate, Clause& clause) {
  if (borrows()) {
    const Database::BaseChanger changer(database);
    return lender_->codeOf(predicate.frozen ? predicate : *predicate.original, clause);
  }
  std::unique_ptr<Code>& code = frozenRules_[&clause];
  if (!code) code = compileRule(predicate, clause, nullptr);
  return *code;
}

// Ending it.

const Instruction* Linker::ownPlace(const Instruction* place) {
  const auto lock = database.lock();
  const Database::BaseReader reader(database);
  const Code* lent = lender_->lentCodeAt(place);
  if (lent == nullptr) return place;
  if (lent == lender_->stubCode_.get()) return stubCode_->entry() + (place - lent->entry());
  std::unique_ptr<Code>& known = copies_[lent];
  if (!known) {
    std::unique_ptr<Code> copy = lent->copy();
    copy->owner = &database.own(*lent->owner);
    for (Instruction& instruction : copy->instructions) {
      const OpcodeInfo& info = infoOf(instruction.opcode);
      if (info.calls()) instruction.callee = &database.own(*instruction.callee);
      if (info.constantKind() == 'p') instruction.k.predicate = copy->owner;
    }
    threadCode(ownStubs_->native, copy->instructions);
    known = std::move(copy);
  }
  return known->entry() + (place - lent->entry());
}

/// All that can fail comes first, and leaves it borrowing.
void Linker::onLeavingBase() {
  if (!ownStubs_) {
    stubCode_ = std::make_unique<Code>(nullptr);
    ownStubs_ = std::make_unique<Stubs>(*stubCode_, database, makeNative_());
  }
  discardAll(true);
  database.forEachSlot([this](Predicate& slot) { onResolutionChanged(slot); });
  const std::vector<Machine*> machines = dueMachines();
  std::vector<Machine::Move> moves;
  for (Machine* machine : machines) machine->planLeavingLender(moves);

  native_ = ownStubs_->native;
  stubs_ = ownStubs_.get();
  const auto threadAfresh = [this](std::span<Instruction> instructions) {
    for (const Instruction& instruction : instructions) instruction.setPrivate(false);
    threadCode(native_, instructions);
  };
  database.forEachSlot([&](Predicate& slot) { threadAfresh({&slot.unprepared, 1}); });
  for (const std::unique_ptr<Code>& code : retired_) threadAfresh(code->instructions);
  for (const auto [address, place] : moves) *address = place;
  for (Machine* machine : machines) machine->leaveLender();
}

/// The machine may be in a builtin. Some of its registers may then be stale, so none is followed.
void Machine::planLeavingLender(std::vector<Move>& moves) {
  const Instruction* last = nullptr;
  const Instruction* lastMoved = nullptr;
  const auto move = [&](const Instruction*& place) {
    if (std::exchange(last, place) != place) lastMoved = linker_.ownPlace(place);
    if (lastMoved != place) moves.push_back({&place, lastMoved});
  };
  std::vector<bool> isMoved(levelOf(stackTop(E)) / sizeof(Cell));
  const auto moveFrames = [&](Frame* frame) {
    for (; !isMoved[levelOf(frame) / sizeof(Cell)]; frame = frame->caller()) {
      isMoved[levelOf(frame) / sizeof(Cell)] = true;
      move(frame->continuation);
    }
  };
  move(CP);
  move(caller);
  moveFrames(E);
  for (Level level = levelOf(B); level != 0; level = choiceAt(level)->previous) {
    Choice& choice = *choiceAt(level);
    move(choice.alternative);
    move(choice.continuation);
    moveFrames(frameAt(choice.frame));
    if (choice.isScan()) linker_.database.own(*choice.scan().predicate);
  }
  // This stub counts on a link that is about to be undone, so the call is made again.
  if (P->opcode == Opcode::Qualify) {
    moves.push_back({&P, &linker_.database.own(*P->k.predicate).unprepared});
  } else {
    move(P);
  }
}

void Machine::leaveLender() {
  for (Choice* choice = B; levelOf(choice) != kBaseLevel; choice = choiceAt(choice->previous)) {
    if (!choice->isScan()) continue;
    choice->scan().predicate = &linker_.database.own(*choice->scan().predicate);
  }
  takeStubs();
  counter.alternative = nullptr;
  seal.discard();
}

}  // namespace orrery
