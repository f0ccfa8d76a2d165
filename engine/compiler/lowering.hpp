// Turns one clause into operations on virtual registers. lowering_clause.cpp goes through its
// steps, lowering_terms.cpp builds and unifies terms, lowering_builtins.cpp does tests and
// arithmetic, and lowering_control.cpp the rest.
#pragma once

#include "engine/compiler/knowledge.hpp"

namespace orrery::compiler {

/// A point at which leaves of the decision tree join the one copy of a clause that they share. The
/// steps of a clause are the arguments of its head, and then the goals of its body.
struct Junction {
  std::size_t step;
  Label label;
  /// The variables that occur both before it and after it.
  std::vector<int> carried;
  /// The level to cut to comes in this register, and the carried variables in those that follow.
  Register level;
  bool mayWake = false;
};

struct SharedCopy {
  /// In order of their steps.
  std::vector<Junction> junctions;
  /// Roughly, the instructions that leaves have compiled for themselves and could have shared.
  int forgone = 0;
};

/// How a clause is entered.
struct Entrance {
  /// The newest choice point holds the later clauses.
  bool underChoice = false;
  /// Where to go if a test before the first cut fails.
  Label otherwise = kFailure;
  /// The level to cut to, if the caller supplies it. The parameters of a form follow it.
  Register cutLevel = kNoRegister;
  /// If given, the rest of the clause may be left to its shared copy.
  SharedCopy* shared = nullptr;
  /// Few calls come this way, so one more jump does not matter.
  bool isRare = false;
};

void lowerClause(Listing& listing, const Prospect& prospect, const Knowledge& knowledge,
                 Entrance entrance);
/// Must follow all the leaves, since jumps go forward. The knowledge is that on entry.
void lowerSharedCopy(Listing& listing, const SourceClause& clause, const Knowledge& knowledge,
                     SharedCopy& shared);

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
  Lowering(Listing& listing, const Prospect& prospect, const Knowledge& knowledge);
  ~Lowering() { listing_.origin = {}; }
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;

  void clause(Entrance entrance);
  void sharedCopy(std::span<Junction> junctions);

 private:
  /// What a variable stands for.
  struct Value {
    Register holder = kNoRegister;  // none before its first occurrence
    PlaceId place = kNowhere;
  };

  using Values = SmallVector<Value, 32>;

  /// What is known at one point of the clause, apart from the values of its variables.
  struct Path {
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
    struct Fresh {
      int variable;
      Register holder;
    };

    Label label;
    Path entry;
    Path exit;
    SmallVector<Fresh, 8> fresh;
  };

  // lowering_clause.cpp
  void begin(const Goal& goal) {
    listing_.origin.goal = goal.cell <= Origin::kMostCells ? goal.cell : 0;
  }
  std::size_t sharedStep(const Entrance& entrance) const;
  void steps(std::size_t first, std::size_t end, const CutScope& scope, Label otherwise);
  Junction& junctionAt(std::size_t step, std::vector<Junction>& junctions);
  void leaveFor(Junction& junction, Register level);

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
  Join openJoin(const Goal& goal);
  Join openJoin(std::span<const int> variables);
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
  void takeApart(const Term& term, Register subject, Label unbound, bool isWhole);
  void bindNew(const Term& term, Register subject);
  void unifyValues(Register left, Register right);
  bool isProven(const void* subject) const;
  void noteBinding() { path_.bound = path_.mayWake = true; }

  // lowering_builtins.cpp
  bool onlyTests(const Goal& goal, Values& variables, bool mayDefine) const;
  void test(const Goal& goal, Label otherwise);
  void compare(const Goal& goal, Label otherwise);
  Register expression(const Term& term);
  void evaluate(const Goal& goal);
  void inlineBuiltin(const Goal& goal);
  void functorBuiltin(const Goal& goal);
  void makeSkeleton(const Goal& goal);
  void univ(const Goal& goal);
  void generalBuiltin(const Goal& goal);

  Listing& listing_;
  const Prospect& prospect_;
  const SourceClause& source_;
  const Knowledge& knowledge_;
  Values variables_;
  Path path_;
  int epochs_ = 0;
};

}  // namespace orrery::compiler
