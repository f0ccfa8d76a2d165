// The steps of a clause, and how the leaves of a decision tree share them.
//
// A leaf compiles the first steps itself, since what its path has shown makes them cheaper. Where
// that stops being so, it jumps into a copy of the clause that assumes nothing. That copy has all
// of the clause's unifications, tests and cuts from there on, so the choice affects only speed and
// size.
#include <algorithm>

#include "engine/compiler/lowering.hpp"

namespace orrery::compiler {
namespace {

// A jump costs the emulator more than its own time, since it splits a sequence that has one
// handler. These are in instructions.

/// What a jump must save.
constexpr int kLeastSaving = 12;
constexpr int kLeastRareSaving = 7;
/// What the leaves that are not rare may compile of one clause before they start to share it. So a
/// short clause, in which a jump would be felt, has several copies, and a long one has one.
constexpr int kMostForgone = 64;

std::size_t stepsOf(const SourceClause& clause) { return clause.head.size() + clause.body.size(); }

/// The goals after the neck. The neck has the guards, of which the tree may have learnt something,
/// and any cut that comes before a call, which a leaf can often do without.
std::span<const Goal> afterNeck(std::span<const Goal> body) {
  std::size_t neck = 0;
  for (std::size_t index = 0; index < body.size(); ++index) {
    const Goal& goal = body[index];
    const bool isGuard = goal.isTest() || goal.kind == Goal::Kind::Unify || goal.isDisunification();
    if (goal.kind == Goal::Kind::Cut || (isGuard && neck == index)) {
      neck = index + 1;
    } else if (!isGuard && goal.kind != Goal::Kind::Evaluate && goal.kind != Goal::Kind::Inline) {
      break;
    }
  }
  return body.subspan(neck);
}

/// Roughly, in instructions.
int lengthOf(std::span<const Goal> goals) {
  int length = 0;
  for (const Goal& goal : goals) {
    length += (goal.kind == Goal::Kind::Call ? 3 : 1) + lengthOf(goal.parts);
    for (const Term& argument : goal.arguments) length += argument.size;
  }
  return length;
}

/// Roughly, the instructions that a leaf would need for part of a head, less those that the shared
/// copy runs to find out what the leaf knows.
int savingOn(const Term& term, PlaceId id, const Knowledge& knowledge) {
  if (term.isVariable()) return 0;
  const Place& place = knowledge.places[id];
  if (!place.key) {
    const bool hasTwoStreams = term.isCompound() && (place.types & types::kBound) != 0;
    return hasTwoStreams ? 2 * term.size : term.size;
  }
  int saving = -1;
  for (std::size_t index = 0; index < term.arguments.size(); ++index) {
    saving +=
        savingOn(term.arguments[index], place.firstField + static_cast<PlaceId>(index), knowledge);
  }
  return saving;
}

}  // namespace

void lowerClause(Listing& listing, const Prospect& prospect, const Knowledge& knowledge,
                 Entrance entrance) {
  Lowering(listing, prospect, knowledge).clause(entrance);
}

void lowerSharedCopy(Listing& listing, const SourceClause& clause, const Knowledge& knowledge,
                     SharedCopy& shared) {
  if (shared.junctions.empty()) return;
  Lowering(listing, {&clause}, knowledge).sharedCopy(shared.junctions);
}

Lowering::Lowering(Listing& listing, const Prospect& prospect, const Knowledge& knowledge)
    : listing_(listing),
      prospect_(prospect),
      source_(*prospect.clause),
      knowledge_(knowledge),
      variables_(source_.variables) {
  listing_.origin = {.clause = source_.number};
}

void Lowering::clause(Entrance entrance) {
  listing_.emit({.marker = Operation::Marker::Clause});
  CutScope scope{entrance.cutLevel, -1, entrance.underChoice};
  if (scope.level == kNoRegister) {
    scope.level = listing_.define(entrance.underChoice ? Opcode::MarkBelow : Opcode::Mark);
    scope.epoch = path_.epoch;
  }
  for (int parameter = 0; parameter < source_.parameters; ++parameter) {
    variables_[parameter].holder = entrance.cutLevel + 1 + parameter;
  }
  const std::size_t shared = sharedStep(entrance);
  steps(0, shared, scope, entrance.otherwise);
  if (!path_.ended) leaveFor(junctionAt(shared, entrance.shared->junctions), scope.level);
}

void Lowering::sharedCopy(std::span<Junction> junctions) {
  listing_.emit({.marker = Operation::Marker::Clause});
  for (std::size_t index = 0; index < junctions.size(); ++index) {
    const Junction& junction = junctions[index];
    listing_.place(junction.label);
    path_ = {.bound = true, .mayWake = junction.mayWake, .epoch = ++epochs_};
    std::ranges::fill(variables_, Value{});
    Register holder = junction.level;
    for (const int variable : junction.carried) variables_[variable].holder = ++holder;
    Junction* next = index + 1 < junctions.size() ? &junctions[index + 1] : nullptr;
    steps(junction.step, next != nullptr ? next->step : stepsOf(source_),
          {junction.level, -1, false}, kFailure);
    if (!path_.ended) leaveFor(*next, junction.level);
  }
}

/// The first step that this leaf leaves to the shared copy, or the number of steps.
std::size_t Lowering::sharedStep(const Entrance& entrance) const {
  if (entrance.shared == nullptr) return stepsOf(source_);
  std::size_t headStep = 0;
  int inHead = 0;
  // The shared copy backtracks when a guard fails, so guards that fail to a label stay here.
  if (entrance.otherwise == kFailure) {
    int saving = 0;
    for (std::size_t step = source_.head.size(); step-- > 0;) {
      saving += savingOn(source_.head[step], static_cast<PlaceId>(step), knowledge_);
      if (saving <= inHead) continue;
      inHead = saving;
      headStep = step;
    }
  }
  const std::span<const Goal> rest = afterNeck(source_.body);
  const auto isWorthSharing = [&](int saving) {
    if (entrance.isRare) return saving >= kLeastRareSaving;
    int& forgone = entrance.shared->forgone;
    if (saving < kLeastSaving) return false;
    if (forgone + saving > kMostForgone) return true;
    forgone += saving;
    return false;
  };
  if (isWorthSharing(inHead)) return headStep;
  return stepsOf(source_) - (isWorthSharing(lengthOf(rest)) ? rest.size() : 0);
}

/// The path ends if the last step is among them. Before a cut, tests fail to `otherwise`.
void Lowering::steps(std::size_t first, std::size_t end, const CutScope& scope, Label otherwise) {
  const std::size_t arity = source_.head.size();
  const bool finishes = end == stepsOf(source_);
  for (; first < std::min(arity, end); ++first) {
    matchPlace(source_.head[first], static_cast<PlaceId>(first));
  }
  if (end < arity) return;
  auto body = std::span<const Goal>(source_.body).subspan(first - arity, end - first);
  for (; otherwise != kFailure && body[0].kind != Goal::Kind::Cut; body = body.subspan(1)) {
    test(body[0], otherwise);
  }
  goals(body, scope, finishes);
}

Junction& Lowering::junctionAt(std::size_t step, std::vector<Junction>& junctions) {
  const auto place = std::ranges::lower_bound(junctions, step, {}, &Junction::step);
  if (place != junctions.end() && place->step == step) return *place;
  VariableList before;
  VariableList after;
  const std::size_t arity = source_.head.size();
  for (std::size_t other = 0; other < stepsOf(source_); ++other) {
    VariableList& side = other < step ? before : after;
    other < arity ? side.append(source_.variablesOf(source_.head[other]))
                  : source_.collectVariables(source_.body[other - arity], side);
  }
  SmallVector<bool, 32> isNeeded(source_.variables);
  for (const int variable : after) isNeeded[variable] = true;
  Junction junction{step, listing_.newLabel(), {}, listing_.newRegister()};
  junction.carried.reserve(before.size());
  for (const int variable : before) {
    if (!std::exchange(isNeeded[variable], false)) continue;
    junction.carried.push_back(variable);
    listing_.newRegister();
  }
  return *junctions.insert(place, std::move(junction));
}

/// As at a join, most of the moves become renamings.
void Lowering::leaveFor(Junction& junction, Register level) {
  const std::size_t arity = source_.head.size();
  // Waking here spares the leaves that have bound nothing. A call checks for itself.
  if (junction.step >= arity && source_.body[junction.step - arity].kind != Goal::Kind::Call)
    wake();
  listing_.emit({Opcode::Move, {junction.level, level}});
  Register to = junction.level;
  for (const int variable : junction.carried) {
    const Register from = variables_[variable].holder;
    listing_.emit({from == kNoRegister ? Opcode::Variable : Opcode::Move, {++to, from}});
  }
  listing_.jump(junction.label);
  junction.mayWake = junction.mayWake || path_.mayWake;
}

}  // namespace orrery::compiler
