#include "builtins/tabling/well_founded.hpp"

#include <utility>

namespace orrery::tabling {

void GroundProgram::addLiteral(std::size_t atom, bool isNegative) {
  uses_.push_back({rules_.size() - 1, atoms_[atom].uses, isNegative});
  atoms_[atom].uses = uses_.size() - 1;
  ++rules_.back().open;
  if (!isNegative) ++rules_.back().openPositive;
}

std::vector<Truth> GroundProgram::solve() {
  truths_.assign(atoms_.size(), Truth::Undefined);
  for (const Rule& rule : rules_) {
    ++atoms_[rule.head].liveRules;
    if (rule.open == 0) decide(rule.head, Truth::True);
  }
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    if (atoms_[atom].liveRules == 0) decide(atom, Truth::False);
  }
  do {
    propagate();
  } while (falsifyUnfounded());
  return std::move(truths_);
}

void GroundProgram::decide(std::size_t atom, Truth truth) {
  if (truths_[atom] != Truth::Undefined) return;
  truths_[atom] = truth;
  agenda_.push_back(atom);
}

void GroundProgram::propagate() {
  while (!agenda_.empty()) {
    const std::size_t atom = agenda_.back();
    agenda_.pop_back();
    for (std::size_t use = atoms_[atom].uses; use != kEnd; use = uses_[use].next) {
      Rule& rule = rules_[uses_[use].rule];
      const bool isNegative = uses_[use].isNegative;
      if (rule.isDead) continue;
      if ((truths_[atom] == Truth::True) == isNegative) {
        rule.isDead = true;
        if (--atoms_[rule.head].liveRules == 0) decide(rule.head, Truth::False);
      } else {
        if (!isNegative) --rule.openPositive;
        if (--rule.open == 0) decide(rule.head, Truth::True);
      }
    }
  }
}

/// An atom has support if it could be proved with every open negative literal taken as true.
bool GroundProgram::falsifyUnfounded() {
  std::vector<bool> hasSupport(atoms_.size());
  std::vector<std::uint32_t> unsupported(rules_.size());
  std::vector<std::size_t> pending;
  const auto fire = [&](const Rule& rule) {
    if (rule.isDead || truths_[rule.head] != Truth::Undefined || hasSupport[rule.head]) return;
    hasSupport[rule.head] = true;
    pending.push_back(rule.head);
  };
  for (std::size_t index = 0; index < rules_.size(); ++index) {
    unsupported[index] = rules_[index].openPositive;
    if (unsupported[index] == 0) fire(rules_[index]);
  }
  while (!pending.empty()) {
    const std::size_t atom = pending.back();
    pending.pop_back();
    for (std::size_t use = atoms_[atom].uses; use != kEnd; use = uses_[use].next) {
      const std::size_t index = uses_[use].rule;
      if (!uses_[use].isNegative && --unsupported[index] == 0) fire(rules_[index]);
    }
  }
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    if (!hasSupport[atom]) decide(atom, Truth::False);
  }
  return !agenda_.empty();
}

}  // namespace orrery::tabling
