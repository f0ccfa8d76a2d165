#include "engine/native/emitter.hpp"

#include <algorithm>

namespace orrery::native {
namespace {

/// A large predicate has its out-of-line code emitted in batches, which keeps little in memory.
constexpr std::size_t kMostOutOfLine = 256;

/// Native code always leaves these to the emulator, or to the callee, and is entered after them.
bool leavesAndReturns(Opcode opcode) {
  return opcode == Opcode::Call || opcode == Opcode::Inline || opcode == Opcode::Apply ||
         opcode == Opcode::Level || opcode == Opcode::SoftCut;
}

bool fitsImmediate(std::uint64_t bits) {
  return static_cast<std::int64_t>(bits) == static_cast<std::int32_t>(bits);
}

}  // namespace

void Facts::meet(const Facts& other) {
  for (std::size_t index = 0; index < kTracked; ++index) {
    Fact& mine = registers[index];
    const Fact& theirs = other.registers[index];
    mine = mine.dereferenced && theirs.dereferenced
               ? Fact{true, mine.types | theirs.types,
                      mine.constant == theirs.constant ? mine.constant : Cell{}}
               : Fact{};
  }
  if (alternative != other.alternative) alternative = nullptr;
  fromEntry = fromEntry && other.fromEntry;
}

Emitter::Emitter(CodeSpace& space, const Fragments& fragments, Code& code)
    : draft_(space),
      a_(draft_.assembler),
      fragments_(fragments),
      code_(code),
      places_(code.instructions.size()) {}

std::shared_ptr<void> Emitter::run() {
  survey();
  for (at_ = code_.entry(); at_->opcode != Opcode::End; ++at_) {
    if (!infoOf(at_->opcode).pushesCell() || placeOf(at_).label.isValid()) settleHeapTop();
    if (placeOf(at_).label.isValid()) enterPlace(placeOf(at_));
    if (!reachable_) continue;
    translate();
    if (infoOf(at_->opcode).flow == OpcodeInfo::Ends || leavesAndReturns(at_->opcode)) {
      reachable_ = false;
      if (outOfLine_.size() > kMostOutOfLine) emitOutOfLine();
    }
  }
  emitOutOfLine();
  return draft_.finish();
}

NativeEntries Emitter::entries() const {
  NativeEntries all;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const Label entry = places_[index].entry;
    if (entry.isValid()) all.emplace_back(&code_.instructions[index], draft_.addressOf(entry));
  }
  return all;
}

/// Finds the places that are jumped to or entered.
void Emitter::survey() {
  const auto mark = [this](const Instruction* instruction, bool entered) {
    Place& place = placeOf(instruction);
    if (!place.label.isValid()) place.label = a_.newLabel();
    if (entered && !place.entry.isValid()) place.entry = a_.newLabel();
    if (!entered) ++place.unseenJumps;
  };
  mark(code_.entry(), true);
  for (const Instruction& instruction : code_.instructions) {
    const Opcode opcode = instruction.opcode;
    if (leavesAndReturns(opcode)) mark(&instruction + 1, true);
    if (infoOf(opcode).jumps())
      mark(instruction.target, opcode == Opcode::Try || opcode == Opcode::Retry);
    if (opcode == Opcode::Trust && instruction.k.site->searches) {
      placeOf(&instruction).restored = a_.newLabel();
    }
    if (opcode != Opcode::Switch) continue;
    for (const SwitchTable::Case& entry : instruction.k.table->cases()) mark(entry.target, false);
  }
}

void Emitter::enterPlace(Place& place) {
  if (reachable_ && place.facts) {
    facts_.meet(*place.facts);
  } else if (place.facts) {
    facts_ = *place.facts;
  }
  if (place.entry.isValid() || place.unseenJumps > 0 || (!reachable_ && !place.facts)) facts_ = {};
  if (place.entry.isValid()) {
    if (!reachable_) draft_.alignLoop();
    a_.bind(place.entry);
    facts_.fromEntry = at_ == code_.entry();
    if (at_ != code_.entry() && leavesAndReturns(at_[-1].opcode) &&
        at_[-1].opcode != Opcode::Call) {
      // The emulator may have bound an attributed variable on its way here.
      a_.cmp(ORRERY_MACHINE(fuel.gauge), 0);
      a_.jl(emulator());
    }
  }
  place.facts.reset();
  a_.bind(place.label);
  reachable_ = true;
}

void Emitter::translate() {
  const OpcodeInfo& info = infoOf(at_->opcode);
  if (info.jumps()) --placeOf(at_->target).unseenJumps;
  switch (at_->opcode) {
#define ORRERY_EMIT(name, ...) \
  case Opcode::name: return emit<Opcode::name>();
    ORRERY_INSTRUCTIONS(ORRERY_EMIT)
#undef ORRERY_EMIT
  }
}

Label Emitter::toward(const Instruction* target) {
  if (target->opcode == Opcode::Fail) return failure();
  Place& place = placeOf(target);
  if (place.facts) {
    place.facts->meet(facts_);
  } else {
    place.facts = std::make_unique<Facts>(facts_);
  }
  return place.label;
}

Label Emitter::toward(const Instruction* target, int index, Fact known) {
  std::swap(fact(index), known);
  const Label label = toward(target);
  fact(index) = known;
  return label;
}

Label Emitter::failure() {
  const Instruction* alternative = facts_.alternative;
  Label& label = failures_[alternative];
  if (!label.isValid()) label = outOfLine([this, alternative] { backtrack(alternative); });
  return label;
}

void Emitter::backtrack(const Instruction* alternative) {
  const Label fenced = a_.newLabel();
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  a_.cmp(rax, ORRERY_MACHINE(fence));
  if (alternative != nullptr) {
    a_.jg(placeOf(alternative).entry);
  } else {
    a_.jle(fenced);
    a_.mov(rax, ORRERY_MEMBER(kB, Choice, alternative));
    jumpToInstruction();
  }
  a_.bind(fenced);
  a_.jmp(fragments_.fence);
}

Label Emitter::emulator(int ahead) {
  const Instruction* instruction = at_ + ahead;
  if (!exits_.empty() && exits_.back().first == instruction) return exits_.back().second;
  const Label label = outOfLine([this, instruction] {
    a_.mov(rax, instruction);
    a_.jmp(fragments_.exit);
  });
  return exits_.emplace_back(instruction, label).second;
}

void Emitter::callOut() {
  a_.mov(rax, at_);
  a_.jmp(fragments_.callOut);
}

Label Emitter::outOfLine(std::function<void()> body) {
  const Label label = a_.newLabel();
  outOfLine_.push_back({label, at_, facts_, std::move(body)});
  return label;
}

void Emitter::emitOutOfLine() {
  const Instruction* const present = at_;
  // One piece may add more.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < outOfLine_.size(); ++index) {
    OutOfLine& next = outOfLine_[index];
    at_ = next.at;
    facts_ = next.facts;
    a_.bind(next.label);
    std::exchange(next.body, {})();
  }
  outOfLine_.clear();
  at_ = present;
}

Label Emitter::here() {
  const Label label = a_.newLabel();
  a_.bind(label);
  return label;
}

Fact& Emitter::fact(int index) {
  return index < static_cast<int>(Facts::kTracked) ? facts_.registers[index] : untracked_ = {};
}

/// After a binding, what was a variable may be anything.
void Emitter::forgetVariables() {
  for (Fact& known : facts_.registers) {
    if (known.mayBe(types::kVariable)) known = {};
  }
}

Gp Emitter::use(int index, Gp scratch) {
  if (index < std::ssize(kX)) return kX[index];
  a_.mov(scratch, machineRegister(index));
  return scratch;
}

Gp Emitter::target(int index, Gp scratch) { return index < std::ssize(kX) ? kX[index] : scratch; }

void Emitter::define(int index, Gp value, Fact known) {
  if (index >= std::ssize(kX)) {
    a_.mov(machineRegister(index), value);
  } else if (kX[index] != value) {
    a_.mov(kX[index], value);
  }
  fact(index) = known;
}

void Emitter::store(Memory place, std::uint64_t bits) {
  if (fitsImmediate(bits)) {
    a_.mov(place, static_cast<std::int32_t>(bits));
  } else {
    a_.mov(rax, bits);
    a_.mov(place, rax);
  }
}

void Emitter::compare(Gp value, std::uint64_t bits, Gp scratch) {
  if (fitsImmediate(bits)) {
    a_.cmp(value, static_cast<std::int32_t>(bits));
  } else {
    a_.mov(scratch, bits);
    a_.cmp(value, scratch);
  }
}

}  // namespace orrery::native
