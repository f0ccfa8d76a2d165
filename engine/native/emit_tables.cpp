// The instructions for tables of clauses.
//
// Most calls of a table of rows are *look-ups*, which at most one row matches. They make no choice
// point, so the trace only asks where the row is, and does the binding itself. All that it has put
// off stays so. Other calls are left to the machine.
#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

/// A call gets look-ups for so many patterns of bound and unbound arguments.
constexpr int kMostPatterns = 4;

}  // namespace

/// Whether the call that the machine is about to make is a look-up. Trying it may build an index.
bool Emitter::seesLookUp() {
  Predicate& predicate = *at_->k.predicate;
  const Machine::RowLookUp lookUp = Machine::rowLookUpFor(predicate.arity());
  if (lookUp == nullptr || attempts_ >= kMostPatterns) return false;
  State::Few<Cell, kPool.size()> arguments;
  for (const Cell raw : std::span(machine_.X).first(predicate.arity())) {
    const Cell term = pastReferences(raw);
    const bool isNewVariable =
        term.tag() == Tag::Reference && std::ranges::count(arguments, term) == 0;
    if (!term.isImmediate() && !isNewVariable) return false;
    arguments.push_back(term);
  }
  return lookUp(&machine_, arguments.data(), &predicate) != Machine::kMustScan;
}

/// Leaves the result in rax.
void Emitter::callLookUp() {
  Predicate* predicate = at_->k.predicate;
  const Memory arguments = ORRERY_MEMBER(rsp, NativeFrame, registers);
  for (int index = 0; index < static_cast<int>(predicate->arity()); ++index) {
    pinned_ = 0;
    const ValueId id = follow(index);
    if (seen(index).isVariable()) {
      requireUnbound(id);
      for (int before = 0; before < index; ++before) {
        const ValueId other = peek(before);
        const bool areBothNew = value(id).home == Home::Heap && value(other).home == Home::Heap;
        if (areBothNew || !seen(before).isVariable()) continue;
        compare(id, other);
        restartIf(Condition::kEqual);
      }
    } else {
      requireTypes(id, kImmediate);
    }
    store(arguments.cloneAdjusted(index * kCellBytes), id);
  }
  callKeepingState(std::bit_cast<const void*>(Machine::rowLookUpFor(predicate->arity())),
                   predicate);
}

ORRERY_EMITTER(Scan) {
  if (!seesLookUp()) return callOut();
  callLookUp();
  static_assert(Machine::kNoRow < Machine::kMustScan);
  a_.cmp(rax, Machine::kMustScan);
  slowIf(Condition::kEqual);
  exitIf(Condition::kB, Kind::Branch, machine_.stubs.fail);
  pinned_ = 0;
  const ValueId row = temporary();
  a_.mov(hold(row), rax);
  for (int index = 0; index < static_cast<int>(at_->k.predicate->arity()); ++index) {
    if (!seen(index).isVariable()) continue;
    pinned_ = 0;
    const Memory cell = qword_ptr(hold(row), index * kCellBytes);
    const ValueId found = temporary();
    a_.mov(hold(found), cell);
    value(found).types = kImmediate;
    bind(peek(index), found);
  }
  // The call that is being traced is left to the emulator. It may settle the predicate, which can
  // throw away all traces.
  touched_ = 0;
  keepOnly(0);
  endForNow(machine_.stubs.proceed);
}

ORRERY_EMITTER(Rescan) { jumpTo(at_); }

}  // namespace orrery::native
