// Who is charged for a call while profile/1 runs.
//
// A profile has a row for each predicate of the program, and for each builtin or library predicate
// that the program calls by name. All else works for one of those: a library's own predicates, and
// the helpers that are made for a program's. Its *payer* is that row, which each call passes on to
// the next. A last call leaves no frame, so payers are kept by where the call returns to.
#pragma once

#include "engine/machine/machine.hpp"
#include "engine/program/goals.hpp"
#include "engine/task/profile.hpp"

namespace orrery {

class Profiler {
 public:
  /// The clock stands still for as long as this lives.
  Profiler(Profile& profile, Machine& machine, Database& database)
      : profile_(profile), machine_(machine), database_(database) {
    profile_.stopClock();
  }
  ~Profiler() { profile_.startClock(); }
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  /// `from` is the instruction that calls.
  void noteCall(const Instruction& from, const Predicate& slot) {
    const Predicate* callee = slot.definition;
    if (callee == nullptr) callee = database_.resolve(slot.module, slot.functor);
    if (callee == nullptr) return;
    callee = &own(*callee);
    const bool isOwn = isPrograms(callee);
    if (callee->tabled != nullptr) {
      profile_.current = &tallyOf(*callee);
      ++profile_.current->fills;
    } else if (isOwn || (isPublic(*callee) && !database_.isInternal(slot.home))) {
      profile_.current = &profile_.tallies[callee];
      ++profile_.current->calls;
    } else {
      profile_.current = payerOfCaller(from);
    }
    if (!isOwn || callee->untabled != nullptr)
      profile_.payers[{machine_.levelOf(machine_.E), machine_.CP}] = profile_.current;
  }

  void noteRedo(Choice& choice) {
    const bool isTable = choice.isScan();
    if (!isTable && !choice.site().searches) return;
    const Predicate* owner = isTable ? choice.scan().predicate : choice.site().code->owner;
    if (isPrograms(owner) && (!isTable || choice.scan().mode == ScanMode::Call)) {
      profile_.current = &tallyOf(*owner);
    } else if (choice.site().hasFrame) {
      profile_.current = payerOf(*machine_.frameAt(choice.frame));
    } else {
      profile_.current = payerAt({choice.frame, choice.continuation});
    }
    if (profile_.current != nullptr) ++profile_.current->redos;
  }

 private:
  bool isPublic(const Predicate& predicate) const {
    const std::string_view name = machine_.text(predicate.functor.name());
    return !name.starts_with('$') && !name.starts_with("__aux") && !isMetaCall(predicate.functor);
  }
  bool isPrograms(const Predicate* predicate) const {
    return predicate != nullptr && !predicate->internal && isPublic(predicate->shown());
  }

  Profile::Tally& tallyOf(const Predicate& predicate) {
    return profile_.tallies[&own(predicate).shown()];
  }
  const Predicate& own(const Predicate& predicate) const {
    return predicate.frozen ? database_.own(predicate) : predicate;
  }

  Profile::Tally* payerOfCaller(const Instruction& from) {
    const Predicate* caller = ownerOf(from);
    if (isPrograms(caller)) return &tallyOf(*caller);
    if (from.opcode == Opcode::Call) return payerOf(*machine_.E);
    return payerAt({machine_.levelOf(machine_.E), machine_.CP});
  }

  const Predicate* ownerOf(const Instruction& call) {
    if (call.opcode == Opcode::Call) return call.k.site->code->owner;
    if (call.opcode != Opcode::Execute) return nullptr;
    const auto [known, isNew] = profile_.owners.try_emplace(&call);
    if (isNew) known->second = Code::containing(&call).owner;
    return known->second;
  }

  Profile::Tally* payerOf(Frame& frame) const {
    return payerAt({machine_.levelOf(frame.caller()), frame.continuation});
  }
  /// Woken goals start with no call, and are charged to what woke them.
  Profile::Tally* payerAt(const Profile::Return& place) const {
    const auto known = profile_.payers.find(place);
    return known == profile_.payers.end() ? profile_.current : known->second;
  }

  Profile& profile_;
  Machine& machine_;
  Database& database_;
};

}  // namespace orrery
