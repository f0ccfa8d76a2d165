// Unpacks a task; see imager.hpp.
#include "builtins/common/prolog_system.hpp"
#include "cluster/packing/image_parts.hpp"
#include "cluster/packing/imager.hpp"
#include "engine/machine/verify.hpp"

namespace orrery::cluster {

class Imager::Arrival {
 public:
  Arrival(Imager& imager, const Image& image, Machine& machine)
      : imager_(imager), machine_(machine), unpacker_(image.task, &machine.atoms()) {}

  void unpack(Task& task, Nanoseconds now, const LeftBehind* behind) {
    Machine& machine = machine_;
    prepare(machine);
    unpacker_(task.start);
    task.skipping = unpacker_.take<bool>();
    unpacker_(task.giving.birthLevel, task.giving.pace);
    unpackLedger(unpacker_, machine.ledger, imager_.prolog_, behind);
    unpackStacks();
    unpackFrontier(now);
    unpackRest();
    machine.forgetCopies();
    machine.collectAt_ = machine.collectAllAt_ = 2 * machine.H + machine.leastCollectAt();
    if (task.skipping) machine.startSkipping();
    if constexpr (kChecked) {
      if (machine.P == machine.stubs.fail) verify(machine, 0).enforce("after a journey");
    }
  }

 private:
  void unpackStacks() {
    Machine& machine = machine_;
    const std::string_view trail = unpacker_.bytes();
    unpacker_.cells([&](std::size_t count) {
      machine.reserveFor(count * sizeof(Cell), trail.size());
      machine.H = count * sizeof(Cell);
      return std::span(&machine.at(0), count);
    });
    std::memcpy(machine.trail, trail.data(), trail.size());
    machine.TR = machine.trailAt(trail.size());
    const std::string_view stack = unpacker_.bytes();
    if (machine.stack + stack.size() > machine.stackLimit) machine.resizeStack(stack.size());
    std::memcpy(machine.stack, stack.data(), stack.size());

    const auto registers = unpacker_.take<Registers>();
    machine.P = registers.unprepared ? &imager_.directory_.slotOf(*registers.unprepared).unprepared
                                     : addressOf(registers.P);
    machine.CP = addressOf(registers.CP);
    machine.caller = addressOf(registers.caller);
    machine.E = machine.frameAt(registers.E);
    machine.B = machine.choiceAt(registers.B);
    for (const auto& [index, cell] : registers.X) machine.X[index] = cell;
    correct(unpacker_.take<Corrections>());
  }

  void correct(const Corrections& corrections) {
    Machine& machine = machine_;
    for (const auto& [level, place] : corrections.places) {
      *reinterpret_cast<const Instruction**>(machine.stack + level) = addressOf(place);
    }
    for (const auto& [level, atom] : corrections.stackAtoms) {
      *reinterpret_cast<Cell*>(machine.stack + level) = atom;
    }
    for (const auto& [entry, atom] : corrections.trailAtoms) *machine.trailAt(entry) = atom;
    for (const auto& [cell, name] : corrections.tracedPredicates) {
      machine.at(cell) =
          Cell::natural(std::bit_cast<std::uintptr_t>(&imager_.directory_.slotOf(name)));
    }
    for (const Scan& scan : corrections.scans) resume(scan);
  }

  void resume(const Scan& scan) {
    ScanState& state = machine_.choiceAt(scan.level)->scan();
    state.predicate = &imager_.directory_.slotOf(scan.predicate);
    state.isStranded = scan.next == 0 && imager_.prolog_.settings.isGuest();
    if (scan.next == 0) return;
    std::tie(state.cursor, state.next) = state.predicate->clauses.resume(
        machine_, {state.arguments(), state.predicate->arity()}, scan.next);
    if (state.next == nullptr) throw Unportable{};
    const Mutables& mutables = imager_.prolog_.database().mutables();
    state.cursor.opaque = scan.opaque == Scan::Opaque::Nothing
                              ? nullptr
                              : &mutables.forPredicate(scan.opaque == Scan::Opaque::Suspected);
  }

  void unpackFrontier(Nanoseconds now) {
    for (auto count = unpacker_.take<std::size_t>(); count != 0; --count) {
      Anchor& anchor = machine_.frontier.anchorAt(unpacker_.take<Level>());
      Gauge& gauge = anchor.gauge;
      unpacker_(anchor.steps, anchor.boundaries, gauge);
      if (unpacker_.take<bool>())
        gauge.continuation = machine_.choiceOn(anchor.level)->continuation;
      for (Nanoseconds* time : {&gauge.born, &gauge.since, &gauge.firstSeenAt}) *time += now;
    }
  }

  void unpackRest() {
    Machine& machine = machine_;
    unpacker_(machine.birth, machine.reached, machine.grantedRace, machine.inheritedWork,
              machine.spentDeadline_, machine.globalsChanged_);
    for (const Level level : unpacker_.take<std::vector<Level>>()) machine.cleanups.push(level);
    for (auto count = unpacker_.take<std::size_t>(); count != 0; --count) {
      Globals::Copy& copy = machine.globalCopies[unpacker_.take<Atom>()];
      unpacker_(copy.revision, copy.value);
    }
    for (auto& bound : unpacker_.take<std::vector<std::optional<BoundState>>>()) {
      machine.incumbents.push_back(bound ? imager_.bounds_.adopt(std::move(*bound)) : nullptr);
    }
  }

  const Instruction* addressOf(Place place) const {
    if (place.offset == Place::kNowhere) return nullptr;
    return place.offset + (place.code == 0 ? firstStub(machine_.stubs)
                                           : imager_.directory_.codeOf(place.code).entry());
  }

  Imager& imager_;
  Machine& machine_;
  Unpacker unpacker_;
};

void Imager::unpack(const Image& image, Task& task, Nanoseconds now, const LeftBehind* behind) {
  Arrival(*this, image, *task.machine).unpack(task, now, behind);
}

void Imager::prepare(Machine& machine) {
  machine.touched_ = machine.touchedHeap();
  machine.reset();
  machine.beginSpeculating();
}

}  // namespace orrery::cluster
