// Packs a task; see imager.hpp.
#include <set>

#include "builtins/common/prolog_system.hpp"
#include "cluster/packing/image_parts.hpp"
#include "cluster/packing/imager.hpp"
#include "cluster/packing/liveness.hpp"
#include "engine/machine/memory/stack_walk.hpp"

namespace orrery::cluster {
namespace {

bool mayRaise(Opcode opcode) {
  const OpcodeInfo& info = infoOf(opcode);
  return info.isArithmetic() || info.constantKind() == 'b' || opcode == Opcode::IfCompare ||
         opcode == Opcode::IfCompareWith;
}

/// Of a machine that is not about to fail.
Site liveSite(const Instruction& at) {
  const auto arguments = [](std::size_t count) {
    Site site;
    for (std::size_t index = 0; index < count; ++index) site.registers.set(index);
    return site;
  };
  switch (at.opcode) {
    case Opcode::Prepare:
    case Opcode::Qualify:
    case Opcode::Scan: return arguments(at.k.predicate->arity());
    case Opcode::Foreign: return arguments(at.k.builtin->arity);
    case Opcode::MetaCall: return arguments(at.a);
    case Opcode::Stop: return arguments(0);
    default: break;
  }
  Code& code = Code::containing(&at);
  if (!code.compiled || (&at != code.entry() && !mayRaise(at.opcode))) throw Unportable{};
  return siteAt(at, code);
}

}  // namespace

class Imager::Departure {
 public:
  Departure(Imager& imager, Machine& machine, const Admit& admit)
      : imager_(imager), machine_(machine), admit_(admit), packer_(&machine.atoms()) {}

  Image pack(const Task& task, Nanoseconds now) && {
    Machine& machine = machine_;
    if (!machine.ball_.empty() || machine.fuel.isAlarmed() || machine.isCounted() ||
        (task.skipping && task.errand != Task::Errand::Gift) ||
        (!machine.incumbents.empty() && !admit_(kBoundWatch))) {
      throw Unportable{};
    }
    packer_(task.start, task.skipping.load(), task.giving.birthLevel, task.giving.pace);
    packLedger(packer_, machine.ledger, imager_.prolog_);
    compact();
    packStacks();
    packFrontier(now);
    packRest();
    return {packed(needs_, &machine.atoms()), std::move(packer_).finish()};
  }

 private:
  /// Shows the machine as the collector expects it: at a call, or about to fail.
  class AsAtCall {
   public:
    AsAtCall(Machine& machine, const Site& live, bool fails)
        : machine_(machine), live_(live), P_(machine.P), CP_(machine.CP) {
      call_[0].k.site = &live;
      if (fails) machine.P = machine.stubs.fail;
      if (live.hasFrame) machine.CP = &call_[1];
      for (std::size_t index = 0; index < kRegisters; ++index) {
        if (live.registers[index]) machine.X[arity++] = machine.X[index];
      }
    }
    ~AsAtCall() {
      machine_.P = P_;
      machine_.CP = CP_;
      for (std::size_t index = kRegisters; index-- > 0;) {
        if (live_.registers[index]) machine_.X[index] = machine_.X[--arity];
      }
    }
    AsAtCall(const AsAtCall&) = delete;
    AsAtCall& operator=(const AsAtCall&) = delete;

    std::size_t arity = 0;

   private:
    Machine& machine_;
    const Site& live_;
    const Instruction* P_;
    const Instruction* CP_;
    std::array<Instruction, 2> call_{};
  };

  /// Collects the whole heap, and notes what the frames hold.
  void compact() {
    Machine& machine = machine_;
    const bool fails = machine.P == machine.stubs.fail || machine.P == machine.B->alternative;
    if (!fails) live_ = liveSite(*machine.P);
    machine.finishLifting();
    machine.forgetCopies();
    if (fails) {
      machine.seal.discard();
      machine.undoTo(machine.B->trailTop);
      machine.E = machine.frameAt(machine.B->frame);
      machine.CP = machine.stubs.answer;
      machine.caller = nullptr;
    }
    const AsAtCall asAtCall(machine, live_, fails);
    machine.collect(asAtCall.arity);
    std::vector<bool> isNoted(machine.levelOf(machine.stackTop(machine.E)) / sizeof(Cell));
    const auto isNew = [&](const void* word) {
      const std::size_t index = machine.levelOf(word) / sizeof(Cell);
      return !isNoted[index] && (isNoted[index] = true);
    };
    forEachFrame(machine, [&](Frame* frame, const Site& site) {
      if (isNew(frame)) noteReturn(frame->continuation);
      for (const std::uint16_t slot : site.slots) {
        if (isNew(&frame->slot(slot))) noteCell(frame->slot(slot));
      }
    });
  }

  void packStacks() {
    Machine& machine = machine_;
    for (Level level = machine.levelOf(machine.B); level != 0;
         level = machine.choiceAt(level)->previous) {
      noteChoice(*machine.choiceAt(level));
    }
    noteTrace(machine.root(Root::Caught));
    noteTrace(machine.root(Root::Traced));
    machine.forEachChange(0, [&](const Store::Change& change) {
      if (change.before.isAtom()) corrections_.trailAtoms.emplace_back(change.entry, change.before);
      if (change.cell == Context::rootOffset(Root::Caught) ||
          change.cell == Context::rootOffset(Root::Traced)) {
        noteTrace(change.before);
      }
    });
    packer_.bytes(machine.trail, machine.trailTop());
    packer_.cells({&machine.at(0), machine.H / sizeof(Cell)});
    packer_.bytes(machine.stack, machine.levelOf(machine.stackTop(machine.E)));
    packer_(registers(), corrections_);
  }

  Registers registers() {
    const Machine& machine = machine_;
    Registers all{};
    if (machine.P->opcode == Opcode::Prepare) {
      all.unprepared = SlotName::of(*machine.P->k.predicate);
    } else {
      all.P = placeOf(machine.P, Code::containing(machine.P));
    }
    all.CP = placeOf(machine.CP, *siteOf(machine.CP).code);
    if (machine.caller != nullptr)
      all.caller = placeOf(machine.caller, Code::containing(machine.caller));
    all.E = machine.levelOf(machine.E);
    all.B = machine.levelOf(machine.B);
    for (std::size_t index = 0; index < kRegisters; ++index) {
      if (live_.registers[index]) all.X.emplace_back(index, machine.X[index]);
    }
    return all;
  }

  void packFrontier(Nanoseconds now) {
    packer_(machine_.frontier.anchors.size());
    for (const Anchor& anchor : machine_.frontier.anchors) {
      Gauge gauge = anchor.gauge;
      const Choice* choice = machine_.choiceOn(anchor.level);
      const bool isOfChoice = choice != nullptr && choice->continuation == gauge.continuation;
      gauge.continuation = nullptr;
      gauge.heapTop = 0;
      for (Nanoseconds* time : {&gauge.born, &gauge.since, &gauge.firstSeenAt}) *time -= now;
      packer_(anchor.level, anchor.steps, anchor.boundaries, gauge, isOfChoice);
    }
  }

  void packRest() {
    const Machine& machine = machine_;
    const std::span cleanups = machine.cleanups.levels();
    packer_(machine.birth, machine.reached, machine.grantedRace, machine.inferences(),
            machine.spentDeadline_, machine.globalsChanged_,
            std::vector(cleanups.begin(), cleanups.end()));
    packer_(machine.globalCopies.size());
    for (const auto& [key, copy] : machine.globalCopies) packer_(key, copy.revision, copy.value);
    std::vector<std::optional<BoundState>> bounds;
    for (const std::shared_ptr<Incumbent>& incumbent : machine.incumbents) {
      bounds.push_back(incumbent ? std::optional(imager_.bounds_.stateOf(incumbent))
                                 : std::nullopt);
    }
    packer_(bounds);
  }

  Place placeOf(const Instruction* address, Code& code) {
    const auto offset = static_cast<std::int32_t>(address - code.entry());
    if (code.entry() == firstStub(machine_.stubs)) return {0, offset};
    const Serial serial = imager_.directory_.serialOf(code);
    if (needed_.insert(serial).second) needs_.codes.push_back(serial);
    return {serial, offset};
  }
  void noteReturn(const Instruction* const& continuation) {
    corrections_.places.emplace_back(machine_.levelOf(&continuation),
                                     placeOf(continuation, *siteOf(continuation).code));
  }
  void noteCell(const Cell& cell) {
    if (cell.isAtom()) corrections_.stackAtoms.emplace_back(machine_.levelOf(&cell), cell);
  }

  void noteChoice(Choice& choice) {
    corrections_.places.emplace_back(machine_.levelOf(&choice.alternative),
                                     placeOf(choice.alternative, *choice.site().code));
    if (choice.alternative == machine_.stubs.disabled) {
      // Nothing keeps the code that it would have returned to.
      choice.continuation = machine_.stubs.answer;
    } else if (choice.isScan()) {
      noteScan(choice);
    } else if (choice.alternative->opcode != Opcode::Stop) {
      for (std::size_t index = 0; index < choice.alternative->a; ++index) {
        if (choice.site().registers[index]) noteCell(choice.saved(index));
      }
    }
    noteReturn(choice.continuation);
  }

  void noteScan(Choice& choice) {
    ScanState& state = choice.scan();
    const Predicate& predicate = *state.predicate;
    std::for_each_n(state.arguments(), state.count(), [this](Cell& cell) { noteCell(cell); });
    Scan& scan =
        corrections_.scans.emplace_back(Scan{machine_.levelOf(&choice), SlotName::of(predicate)});
    const bool isGuest = imager_.prolog_.settings.isGuest();
    if (isGuest ? state.isStranded : &choice != machine_.B) return;
    if (!isGuest && ((predicate.dynamic && !admit_(predicate.watch)) ||
                     state.cursor.generation != predicate.clauses.generation())) {
      throw Unportable{};
    }
    const FunctorSet* opaque = state.cursor.opaque;
    scan.next = state.next->born;
    scan.opaque = opaque == nullptr ? Scan::Opaque::Nothing
                  : opaque == &imager_.prolog_.database().mutables().forPredicate(false)
                      ? Scan::Opaque::Known
                      : Scan::Opaque::Suspected;
    needs_.tables.push_back(SlotKey::of(predicate));
  }

  void noteTrace(Cell saved) {
    if (saved == kNil) return;
    for (const Offset cell : Backtrace::addressesIn(machine_, machine_.argument(saved, 1))) {
      const auto* predicate = std::bit_cast<const Predicate*>(machine_.at(cell).asInteger());
      if (predicate == nullptr) continue;
      corrections_.tracedPredicates.emplace_back(cell, SlotName::of(*predicate));
    }
  }

  Imager& imager_;
  Machine& machine_;
  const Admit& admit_;
  Packer packer_;
  Site live_;
  Corrections corrections_;
  Needs needs_;
  std::set<Serial> needed_;
};

std::optional<Image> Imager::pack(Task& task, Nanoseconds now, const Admit& admit) try {
  return Departure(*this, *task.machine, admit).pack(task, now);
} catch (const Unportable&) {
  return {};
} catch (const std::bad_alloc&) {
  return {};
}

}  // namespace orrery::cluster
