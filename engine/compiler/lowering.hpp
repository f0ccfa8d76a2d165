// Turns one clause into operations on virtual registers. lowering_terms.cpp builds and unifies
// terms, lowering_builtins.cpp does tests and arithmetic, and lowering_control.cpp the rest.
#pragma once

#include "engine/compiler/knowledge.hpp"

namespace orrery::compiler {

/// How a clause is entered.
struct Entrance {
  /// The newest choice point holds the later clauses.
  bool underChoice = false;
  /// Where to go if a test before the first cut fails.
  Label otherwise = kFailure;
  /// The level to cut to, if the caller supplies it. The parameters of a form follow it.
  Register cutLevel = kNoRegister;
};

void lowerClause(Listing& listing, const Prospect& prospect, const Knowledge& knowledge,
                 Entrance entrance);

// Tests, without their labels.
Operation typeTest(Register subject, unsigned accepted);
Operation keyTest(Register subject, Cell key);
Operation comparisonTest(Listing& listing, Goal::Kind kind, Register left, Operand right,
                         unsigned accepted, unsigned written);

constexpr Opcode choiceOpcode(bool first, bool last) {
  if (first) return Opcode::Try;
  return last ? Opcode::Trust : Opcode::Retry;
}

class Lowering {
 public:
  Lowering(Listing& listing, const Prospect& prospect, Knowledge knowledge);
  void clause(Entrance entrance);

 private:
  /// What a variable stands for.
  struct Value {
    Register holder = kNoRegister;  // none before its first occurrence
    PlaceId place = kNowhere;
  };

  /// What is known at one point of the clause.
  struct Path {
    std::vector<Value> variables;
    bool ended = false;    // control never gets here
    bool bound = false;    // something may have been bound since the clause began
    bool mayWake = false;  // an attributed variable may have been bound since the last Wake
    /// Counts the calls, wake-ups and choice points so far. While it has not changed, neither has
    /// the newest choice point.
    int epoch = 0;
  };

  struct CutScope {
    Register level;
    int epoch;         // at the start
    bool underChoice;  // at the start, one choice point lay above `level`
  };

  /// Where paths meet. Each gives the variables that first occur on the way the same registers.
  struct Join {
    Label label;
    Path entry;
    Path exit;
    std::vector<int> fresh;
  };

  // lowering_control.cpp
  void goal(const Goal& goal, const CutScope& scope, bool last);
  void goals(std::span<const Goal> goals, const CutScope& scope, bool last);
  void call(const Goal& goal, const CutScope& scope, bool last);
  void disjunction(const Goal& goal, const CutScope& scope, bool last);
  void conditional(const Goal& goal, const CutScope& scope, bool last);
  void guess(const Goal& condition, bool soft, Label alternative);
  void shortCut(const Goal& unification, Join& success, Label otherwise);
  void cut(const CutScope& scope);
  CutScope openScope();
  void wake();
  void end(Opcode opcode);
  template <class Subject>
  Join openJoin(const Subject& subject) {
    std::vector<int> variables;
    collectVariables(subject, variables);
    return openJoinOn(variables);
  }
  Join openJoinOn(const std::vector<int>& variables);
  void arrive(Join& join);
  void branch(Join& join, Label label);
  void closeJoin(Join& join);

  // lowering_terms.cpp
  bool isFresh(const Term& term) const;
  Register build(const Term& term);
  Operand operand(const Term& term);
  void push(const Term& term);
  void unify(const Term& left, const Term& right);
  void matchPlace(const Term& term, PlaceId place);
  void match(const Term& term, Register subject);
  void matchCompound(const Term& term, Register subject);
  void bindNew(const Term& term, Register subject);
  bool isSettled(const void* subject) const;
  void noteBinding() { path_.bound = path_.mayWake = true; }

  // lowering_builtins.cpp
  bool onlyTests(const Goal& goal, std::vector<Value>& variables, bool mayDefine) const;
  void test(const Goal& goal, Label otherwise);
  void compare(const Goal& goal, Label otherwise);
  Register expression(const Term& term);
  void evaluate(const Goal& goal);
  void inlineBuiltin(const Goal& goal);
  void functorBuiltin(const Goal& goal);
  void makeSkeleton(const Goal& goal);
  void generalBuiltin(const Goal& goal);

  Listing& listing_;
  const Prospect& prospect_;
  Knowledge knowledge_;
  Path path_;
  int epochs_ = 0;
};

}  // namespace orrery::compiler
