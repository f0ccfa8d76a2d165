// Chooses among the clauses of a predicate, with a tree of tests on the arguments: their constants
// and functors at any depth, their types, and the comparisons that guards make. Each leaf compiles
// the clauses that are left, with all that the path has shown. A leaf with one clause, or whose
// first clause only tests before its cut, pushes no choice point.
//
// A clause may be compiled in several leaves. Each test spends part of an allowance for such
// growth, and the tree stops where that runs out.
#include <algorithm>
#include <deque>

#include "engine/compiler/assignments.hpp"
#include "engine/compiler/compiler.hpp"
#include "engine/compiler/lowering.hpp"
#include "engine/program/rule_form.hpp"

namespace orrery {
namespace compiler {
namespace {

using Candidates = std::vector<Prospect>;

constexpr std::size_t kChainedKeys = 3;
constexpr int kMaxDepth = 24;

/// How many times over the clauses may be compiled along the likely paths of the tree.
constexpr double kAllowance = 8;
/// The same below an unlikely outcome, of which a path may have only one.
constexpr double kUnlikelyAllowance = 4;

std::size_t sizeOf(const Candidates& candidates) {
  std::size_t size = 0;
  for (const Prospect& prospect : candidates) size += prospect.clause->size;
  return size;
}

std::size_t weightOf(const Candidates& candidates) {
  std::size_t weight = 0;
  for (const Prospect& prospect : candidates) weight += prospect.clause->weight;
  return weight;
}

struct Branch {
  Knowledge knowledge;
  Candidates candidates;
  Label label = kFailure;
  /// An argument was unbound, or not of the type that a comparison needs.
  bool unlikely = false;
  /// In the second case, further tests seldom pay.
  bool final = false;
};

/// What a subtree may still spend.
struct Budget {
  double growth = kAllowance;
  int depth = 0;
  int unlikelyOutcomes = 0;
};

class Selector {
 public:
  Selector(Database& database, Listing& listing, Code& code, const Candidates& all)
      : database_(database),
        listing_(listing),
        code_(code),
        weight_(weightOf(all)),
        heaviest_(1500 + 16 * sizeOf(all) + weight_) {}

  static Branch narrow(const Candidates& candidates, Knowledge knowledge) {
    Branch branch{std::move(knowledge), {}};
    for (const Prospect& candidate : candidates) {
      Prospect prospect = examine(*candidate.clause, branch.knowledge);
      if (prospect.hopeless) continue;
      branch.candidates.push_back(std::move(prospect));
      if (branch.candidates.back().commits) break;
    }
    return branch;
  }

  void select(Branch& branch, Budget budget) {
    Candidates& candidates = branch.candidates;
    while (candidates.size() > 1) {
      const std::optional<Question> question = choose(branch);
      const bool affordable =
          budget.depth < kMaxDepth && budget.unlikelyOutcomes < 2 && !branch.final;
      if (question && affordable && ask(*question, branch, budget)) return;
      if (!candidates.front().onlyTests) return tryInTurn(branch);
      const Label next = listing_.newLabel();
      lowerClause(listing_, candidates.front(), branch.knowledge, {.otherwise = next});
      listing_.place(next);
      candidates.erase(candidates.begin());
    }
    if (candidates.empty()) return listing_.emit({Opcode::Fail});
    lowerClause(listing_, candidates.front(), branch.knowledge, {});
  }

 private:
  /// The first argument's key comes first, as programmers count on it. Then the earliest clause
  /// has its way.
  std::optional<Question> choose(const Branch& branch) {
    std::optional<Question> best;
    for (const Prospect& prospect : branch.candidates) {
      for (const Question& question : prospect.questions) {
        if (question.kind == Question::Kind::Key && question.place == 0) return question;
        if (!best && mayAsk(question, branch.knowledge)) best = question;
      }
    }
    return best;
  }

  /// Not if one clause could change the answer for the next.
  bool mayAsk(const Question& question, const Knowledge& knowledge) {
    const bool compares = question.kind == Question::Kind::Comparison;
    for (const PlaceId place : {compares ? question.comparison.left : question.place,
                                compares ? question.comparison.right : kNowhere}) {
      const PlaceId parent = place == kNowhere ? kNowhere : knowledge.places[place].parent;
      if (parent == kNowhere) continue;
      if (isMutable(knowledge.places[parent].key)) return false;
      code_.looksInside = true;
    }
    return true;
  }

  bool isMutable(Cell functor) {
    const Mutables& mutables = database_.mutables();
    // The libraries choose only by terms of their own, which no program is meant to change.
    if (!mutables.isInUse() || code_.owner->internal) return false;
    if (mutables.forPredicate(false).contains(functor)) return true;
    if (!mutables.forPredicate(true).contains(functor)) return false;
    if (mutables.isGivenTarget(code_.owner->functor)) return true;
    if (!mayAssign_) mayAssign_ = mayAssign(database_, *code_.owner);
    return *mayAssign_;
  }

  /// Emits a test and its subtrees, unless they would grow the code too much.
  bool ask(const Question& question, Branch& parent, Budget budget) {
    const std::size_t start = listing_.operations.size();
    Branch fetched = parent;
    std::vector<Branch> branches = question.kind == Question::Kind::Key
                                       ? askKey(question.place, fetched)
                                       : askYesOrNo(question, fetched);
    std::size_t total = 0;
    for (const Branch& branch : branches) total += branch.unlikely ? 0 : sizeOf(branch.candidates);
    std::size_t weight = weight_ - weightOf(parent.candidates);
    for (const Branch& branch : branches) weight += weightOf(branch.candidates);
    const double growth =
        static_cast<double>(total) / static_cast<double>(sizeOf(parent.candidates));
    const bool obligatory = budget.depth == 0 && growth < 16;
    if ((growth > budget.growth || weight > heaviest_) && !obligatory) {
      listing_.operations.resize(start);
      return false;
    }
    weight_ = weight;
    for (Branch& branch : branches) {
      if (branch.label == kFailure) continue;
      listing_.place(branch.label);
      const double left = budget.growth / std::max(growth, 1.0);
      select(branch, {branch.unlikely ? std::min(left, kUnlikelyAllowance) : left, budget.depth + 1,
                      budget.unlikelyOutcomes + (branch.unlikely ? 1 : 0)});
    }
    return true;
  }

  Label addBranch(std::vector<Branch>& branches, const Branch& parent, Knowledge knowledge) {
    Branch& branch = branches.emplace_back(narrow(parent.candidates, std::move(knowledge)));
    if (!branch.candidates.empty()) branch.label = listing_.newLabel();
    return branch.label;
  }

  std::vector<Branch> askYesOrNo(const Question& question, Branch& parent) {
    const Comparison& comparison = question.comparison;
    Operation test;
    if (question.kind == Question::Kind::Type) {
      test = typeTest(parent.knowledge.fetch(question.place, listing_), question.accepted);
    } else {
      const Register left = parent.knowledge.fetch(comparison.left, listing_);
      const Operand right = comparison.right == kNowhere
                                ? Operand{kNoRegister, comparison.constant}
                                : Operand{parent.knowledge.fetch(comparison.right, listing_)};
      test = comparisonTest(listing_, comparison.kind, left, right, question.accepted,
                            question.accepted);
    }
    std::vector<Branch> branches;
    for (const unsigned found : {question.accepted, ~question.accepted}) {
      Knowledge knowledge = parent.knowledge;
      if (question.kind == Question::Kind::Type) {
        knowledge.places[question.place].types &= found;
      } else {
        knowledge.comparisons.emplace_back(comparison, found);
      }
      test.label = addBranch(branches, parent, std::move(knowledge));
    }
    branches.back().unlikely = branches.back().final = question.isPrecondition;
    listing_.emit(test);
    listing_.jump(branches.front().label);
    return branches;
  }

  /// A branch for each key that a clause has there, one for a variable, and one for the rest.
  std::vector<Branch> askKey(PlaceId place, Branch& parent) {
    const Register subject = parent.knowledge.fetch(place, listing_);
    const std::vector<Cell> keys = keysAt(place, parent.candidates);
    std::vector<Branch> branches;
    Operation table{Opcode::Switch, {subject}};
    for (const Cell key : keys) {
      Knowledge knowledge = parent.knowledge;
      knowledge.learnKey(place, key);
      const Label label = addBranch(branches, parent, std::move(knowledge));
      if (keys.size() > kChainedKeys) {
        table.cases.emplace_back(key, label);
      } else {
        leaveIf(keyTest(subject, key), label);
      }
    }
    if (!table.cases.empty()) {
      table.label = listing_.newLabel();
      listing_.emit(table);
      listing_.place(table.label);
    }
    const unsigned possible = parent.knowledge.places[place].types;
    if ((possible & types::kVariable) != 0) {
      Knowledge unbound = parent.knowledge;
      unbound.places[place].types &= types::kVariable;
      leaveIf(typeTest(subject, types::kVariable), addBranch(branches, parent, unbound));
      branches.back().unlikely = true;
    }
    Knowledge other = parent.knowledge;
    other.places[place].types &= types::kBound;
    other.places[place].notKeys.insert(other.places[place].notKeys.end(), keys.begin(), keys.end());
    listing_.jump(addBranch(branches, parent, std::move(other)));
    return branches;
  }

  /// Compounds come first, since recursive clauses have them and run most often.
  static std::vector<Cell> keysAt(PlaceId place, const Candidates& candidates) {
    std::vector<Cell> keys;
    for (const Prospect& prospect : candidates) {
      for (const Question& question : prospect.questions) {
        if (question.kind == Question::Kind::Key && question.place == place &&
            std::ranges::count(keys, question.key) == 0) {
          keys.push_back(question.key);
        }
      }
    }
    std::stable_partition(keys.begin(), keys.end(), [](Cell key) { return !key.isImmediate(); });
    return keys;
  }

  void leaveIf(Operation test, Label label) {
    test.label = listing_.newLabel();
    listing_.emit(test);
    listing_.jump(label);
    listing_.place(test.label);
  }

  void tryInTurn(const Branch& branch) {
    for (const Prospect& prospect : branch.candidates) {
      const bool first = &prospect == &branch.candidates.front();
      const bool last = &prospect == &branch.candidates.back();
      const Label next = last ? kFailure : listing_.newLabel();
      const std::optional<Register> kept = code_.owner->keptArgument;
      listing_.emit({.opcode = choiceOpcode(first, last),
                     .label = next,
                     .searches = true,
                     .kept = kept.value_or(kNoRegister)});
      lowerClause(listing_, prospect, branch.knowledge, {.underChoice = !last});
      if (!last) listing_.place(next);
    }
  }

  Database& database_;
  Listing& listing_;
  Code& code_;
  std::optional<bool> mayAssign_;
  /// Of all the leaves of the tree so far, compiled or not.
  std::size_t weight_;
  std::size_t heaviest_;
};

Knowledge knowledgeOnEntry(const Predicate& predicate) {
  Knowledge knowledge;
  for (Register argument = 0; argument < static_cast<Register>(predicate.arity()); ++argument) {
    knowledge.places.push_back({.holder = argument});
  }
  return knowledge;
}

/// Notes how a predicate recurs, from which the scheduler guesses the length of a generator.
void noteRecursion(const SourceClause& clause, const Goal& last, Code& code) {
  for (const Goal& part : last.parts) {
    const bool inLine = last.kind == Goal::Kind::Conjunction;
    if (!inLine || &part == &last.parts.back()) noteRecursion(clause, part, code);
  }
  if (last.kind != Goal::Kind::Call || last.predicate != code.owner) return;
  code.recursive = true;
  for (std::size_t index = 0; index < clause.head.size() && code.walkedList < 0; ++index) {
    const Term& given = *last.arguments[index];
    if (clause.head[index].key != kListFunctor || !given.isVariable()) continue;
    const Term& tail = clause.head[index].arguments[1];
    if (tail.isVariable() && tail.variable == given.variable) {
      code.walkedList = static_cast<int>(index);
    }
  }
}

template <class Lower>
std::unique_ptr<Code> generate(Predicate& predicate, std::size_t inputs, Lower lower) {
  try {
    Listing listing(static_cast<int>(inputs));
    auto code = std::make_unique<Code>(&predicate);
    lower(listing, *code);
    std::vector<Operation> allocated = allocate(listing, *code);
    assemble(std::move(allocated), listing.labels, *code);
    return code;
  } catch (const TooLarge&) {
    return nullptr;
  }
}

}  // namespace
}  // namespace compiler

std::unique_ptr<Code> compilePredicate(Database& database, Predicate& predicate) {
  using namespace compiler;
  return generate(predicate, predicate.arity(), [&](Listing& listing, Code& code) {
    std::deque<SourceClause> clauses;
    Candidates all;
    for (const Clause* clause : predicate.clauses.list()) {
      all.push_back({&clauses.emplace_back(database, predicate, *clause)});
      const SourceClause& source = clauses.back();
      std::ranges::copy(source.literals, std::back_inserter(code.literals));
      if (!source.body.empty()) noteRecursion(source, source.body.back(), code);
    }
    Branch root = Selector::narrow(all, knowledgeOnEntry(predicate));
    Selector(database, listing, code, all).select(root, {});
  });
}

std::unique_ptr<Code> compileClause(Database& database, Predicate& predicate, const Clause& clause,
                                    const RuleForm* form) {
  using namespace compiler;
  const std::size_t inputs =
      predicate.arity() + 1 + (form != nullptr ? form->parameters.size() : 0);
  return generate(predicate, inputs, [&](Listing& listing, Code& code) {
    const SourceClause source(database, predicate, clause, form);
    code.literals = source.literals;
    lowerClause(listing, {&source}, knowledgeOnEntry(predicate),
                {.cutLevel = static_cast<Register>(predicate.arity())});
  });
}

}  // namespace orrery
