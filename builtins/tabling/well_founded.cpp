#include "builtins/tabling/well_founded.hpp"

#include <utility>

namespace orrery::tabling {

void GroundProgram::addRule(std::size_t head) {
  rules_.push_back({head, std::exchange(atoms_[head].rules, rules_.size())});
}

void GroundProgram::addLiteral(std::size_t atom, bool isNegative) {
  uses_.push_back({rules_.size() - 1, atoms_[atom].uses, isNegative});
  atoms_[atom].uses = uses_.size() - 1;
  ++rules_.back().open;
}

std::vector<Truth> GroundProgram::solve() {
  truths_.assign(atoms_.size(), Truth::Undefined);
  for (const Rule& rule : rules_) {
    ++atoms_[rule.head].liveRules;
    if (rule.open == 0) decide(rule.head, Truth::True);
  }
  for (std::size_t atom = 0; atom < atoms_.size(); ++atom) {
    if (atoms_[atom].liveRules == 0) decide(atom, Truth::False);
    if (truths_[atom] == Truth::Undefined) sourceless_.push_back(atom);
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
        loseSource(rule);
        if (--atoms_[rule.head].liveRules == 0) decide(rule.head, Truth::False);
      } else if (--rule.open == 0) {
        decide(rule.head, Truth::True);
      }
    }
  }
}

/// If the rule is the source of its head.
void GroundProgram::loseSource(const Rule& rule) {
  std::size_t& source = atoms_[rule.head].source;
  if (source == kEnd || &rules_[source] != &rule) return;
  source = kEnd;
  sourceless_.push_back(rule.head);
}

/// Does nothing for an atom that has been decided.
template <class Visit>
void GroundProgram::forEachPositiveUse(std::size_t atom, Visit visit) {
  if (truths_[atom] != Truth::Undefined) return;
  for (std::size_t use = atoms_[atom].uses; use != kEnd; use = uses_[use].next) {
    if (!uses_[use].isNegative) visit(uses_[use].rule);
  }
}

/// A negative literal that is not yet false does not stop a rule from being a source.
bool GroundProgram::falsifyUnfounded() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
  for (std::size_t index = 0; index < sourceless_.size(); ++index) {
    forEachPositiveUse(sourceless_[index], [this](std::size_t rule) {
      ++rules_[rule].unsupported;
      loseSource(rules_[rule]);
    });
  }
  std::vector<std::size_t> supported;
  const auto offer = [&](std::size_t number) {
    const Rule& rule = rules_[number];
    if (rule.isDead || rule.unsupported != 0 || atoms_[rule.head].source != kEnd) return;
    atoms_[rule.head].source = number;
    supported.push_back(rule.head);
  };
  for (const std::size_t atom : sourceless_) {
    for (std::size_t rule = atoms_[atom].rules; rule != kEnd; rule = rules_[rule].next) offer(rule);
  }
  while (!supported.empty()) {
    const std::size_t atom = supported.back();
    supported.pop_back();
    forEachPositiveUse(atom, [&](std::size_t rule) {
      --rules_[rule].unsupported;
      offer(rule);
    });
  }
  for (const std::size_t atom : std::exchange(sourceless_, {})) {
    if (atoms_[atom].source == kEnd) decide(atom, Truth::False);
  }
  return !agenda_.empty();
}

}  // namespace orrery::tabling
