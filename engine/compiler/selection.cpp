// Chooses among the clauses of a predicate, with a tree of tests on the arguments: their constants
// and functors at any depth, their types, and the comparisons that guards make. Each leaf compiles
// the clauses that are left, with all that the path has shown. A leaf with one clause, or whose
// first clause only tests before its cut, pushes no choice point.
//
// A clause may be in several leaves, which share what they can of it (lowering_clause.cpp). Each
// test spends part of an allowance for such growth, and the tree stops where that runs out.
//
// For a dynamic predicate the tree takes the place of a table, which passes over every clause whose
// head clashes with the call. A loop that counts on that must not come to leave choice points. So
// there the tree asks about all keys first, and if it cannot the predicate is not compiled.
#include "engine/compiler/selection.hpp"

#include <algorithm>
#include <optional>

#include "engine/compiler/assignments.hpp"
#include "engine/compiler/lowering.hpp"

namespace orrery::compiler {
namespace {

constexpr std::size_t kChainedKeys = 3;
constexpr int kMaxDepth = 24;
constexpr std::size_t kFirstArenaBytes = 960;

/// How many times over the clauses may be compiled along the likely paths of the tree.
constexpr double kAllowance = 8;
/// The same below an unlikely outcome, of which a path may have only one.
constexpr double kUnlikelyAllowance = 4;
/// The same for the test at the root, which is made whatever else it costs.
constexpr double kRootAllowance = 16;

/// A clause that may yet be chosen.
struct Candidate : Prospect {
  SharedCopy* shared;
};

using Candidates = std::span<const Candidate* const>;
using Keys = SmallVector<Cell, 32>;

const Candidate* makeCandidate(const SourceClause& clause, SharedCopy* shared,
                               const Knowledge& knowledge, Arena& arena) {
  return new (arena.allocate<Candidate>(1)) Candidate{examine(clause, knowledge, arena), shared};
}

std::size_t sizeOf(Candidates candidates) {
  std::size_t size = 0;
  for (const Candidate* candidate : candidates) size += candidate->clause->size;
  return size;
}

std::size_t weightOf(Candidates candidates) {
  std::size_t weight = 0;
  for (const Candidate* candidate : candidates) weight += candidate->clause->weight;
  return weight;
}

struct Branch {
  explicit Branch(const Knowledge& known) : knowledge(known) {}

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

bool mayGrow(const Branch& branch, Budget budget) {
  return budget.depth < kMaxDepth && budget.unlikelyOutcomes < 2 && !branch.final;
}

/// Arguments are often unbound. It is rare for a part of one to be, or to have attributes.
bool isRare(const Knowledge& knowledge) {
  return std::ranges::any_of(knowledge.places, [](const Place& place) {
    return place.types == types::of(Tag::Attributed) ||
           (place.parent != kNowhere && (place.types & types::kBound) == 0);
  });
}

/// A test that is being considered, with the branches that have been worked out so far.
struct Split {
  double growth() const {
    return static_cast<double>(likelySize) / static_cast<double>(sizeBefore);
  }

  const Branch& parent;
  Budget budget;
  std::size_t sizeBefore;
  /// Of the whole tree, if the test is made.
  std::size_t weight;
  std::size_t likelySize = 0;
  /// The parent's, once the places to test are in registers.
  Knowledge knowledge = parent.knowledge;
  /// For all that the branches point to.
  Arena arena{kFirstArenaBytes};
  std::vector<Branch> branches = {};
};

class Selector {
 public:
  Selector(Database& database, Listing& listing, Code& code)
      : database_(database), listing_(listing), code_(code) {}

  void run(const std::deque<SourceClause>& clauses, const Knowledge& onEntry) {
    std::size_t size = 0;
    for (const SourceClause& clause : clauses) {
      size += clause.size;
      weight_ += clause.weight;
    }
    heaviest_ = 1500 + 16 * size + weight_;
    listing_.operations.reserve(8 * size);

    Arena arena(kFirstArenaBytes);
    std::vector<SharedCopy> shared(clauses.size());
    Branch root(onEntry);
    for (std::size_t index = 0; index < clauses.size(); ++index) {
      if (!admit(makeCandidate(clauses[index], &shared[index], onEntry, arena))) break;
    }
    root.candidates = takeAdmitted(arena);
    select(root, {});
    for (std::size_t index = 0; index < clauses.size(); ++index) {
      lowerSharedCopy(listing_, clauses[index], onEntry, shared[index]);
    }
  }

 private:
  /// Returns whether later clauses still matter.
  bool admit(const Candidate* candidate) {
    if (candidate->hopeless) return true;
    admitted_.push(candidate);
    return !candidate->commits;
  }

  Candidates takeAdmitted(Arena& arena) {
    const Candidates candidates = arena.copy<const Candidate*>(admitted_);
    admitted_.clear();
    return candidates;
  }

  void select(Branch& branch, Budget budget) {
    Candidates& candidates = branch.candidates;
    while (candidates.size() > 1) {
      const std::optional<Question> question = choose(branch);
      const bool isWanted = question && (mayGrow(branch, budget) || isOwed(*question, budget));
      if (isWanted && ask(*question, branch, budget)) return;
      if (!candidates.front()->onlyTests) return tryInTurn(branch, budget);
      const Label next = listing_.newLabel();
      lower(*candidates.front(), branch, budget, {.otherwise = next});
      listing_.place(next);
      candidates = candidates.subspan(1);
    }
    if (candidates.empty()) return listing_.emit({Opcode::Fail});
    lower(*candidates.front(), branch, budget, {});
  }

  /// Whether a table would have looked at this.
  bool isOwed(const Question& question, Budget budget = {}) const {
    return code_.owner->dynamic && question.kind == Question::Kind::Key && budget.depth < kMaxDepth;
  }

  void lower(const Candidate& candidate, const Branch& branch, Budget budget, Entrance entrance) {
    // Without a test there is only one leaf.
    if (budget.depth > 0) entrance.shared = candidate.shared;
    entrance.isRare = isRare(branch.knowledge) || !mayGrow(branch, budget);
    lowerClause(listing_, candidate, branch.knowledge, entrance);
  }

  /// The first argument's key comes first, as programmers count on it. Then the earliest clause
  /// has its way.
  std::optional<Question> choose(const Branch& branch) {
    std::optional<Question> best;
    for (const Candidate* candidate : branch.candidates) {
      for (const Question& question : candidate->questions) {
        if (question.kind == Question::Kind::Key && question.place == 0) return question;
        const bool isBetter = !best || (isOwed(question) && !isOwed(*best));
        if (isBetter && mayAsk(question, branch.knowledge)) best = question;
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
  bool ask(const Question& question, const Branch& parent, Budget budget) {
    const std::size_t start = listing_.operations.size();
    Split split{parent, budget, sizeOf(parent.candidates), weight_ - weightOf(parent.candidates)};
    question.kind == Question::Kind::Key ? askKey(question.place, split)
                                         : askYesOrNo(question, split);
    if (isTooLarge(split)) {
      listing_.operations.resize(start);
      return false;
    }
    weight_ = split.weight;
    const double left = budget.growth / std::max(split.growth(), 1.0);
    for (Branch& branch : split.branches) {
      if (branch.label == kFailure) continue;
      listing_.place(branch.label);
      select(branch, {branch.unlikely ? std::min(left, kUnlikelyAllowance) : left, budget.depth + 1,
                      budget.unlikelyOutcomes + (branch.unlikely ? 1 : 0)});
    }
    return true;
  }

  /// Once true, it stays so as more branches are added.
  bool isTooLarge(const Split& split) const {
    if (split.budget.depth == 0 && split.growth() < kRootAllowance) return false;
    return split.growth() > split.budget.growth || split.weight > heaviest_;
  }

  /// Finds the candidates of the newest branch, and examines again only those that its news may
  /// concern. If the news is a key, `wanted` is as keysAt leaves it.
  Label narrow(Split& split, FactFilter news, std::span<const Cell> wanted = {}, Cell key = {}) {
    Branch& branch = split.branches.back();
    const Candidates candidates = split.parent.candidates;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      if (key && wanted[index] && wanted[index] != key) continue;
      const Candidate* candidate = candidates[index];
      if ((candidate->consulted & news) != 0) {
        candidate =
            makeCandidate(*candidate->clause, candidate->shared, branch.knowledge, split.arena);
      }
      if (!admit(candidate)) break;
    }
    branch.candidates = takeAdmitted(split.arena);
    if (!branch.unlikely) split.likelySize += sizeOf(branch.candidates);
    split.weight += weightOf(branch.candidates);
    if (!branch.candidates.empty()) branch.label = listing_.newLabel();
    return branch.label;
  }

  void askYesOrNo(const Question& question, Split& split) {
    const Comparison& comparison = question.comparison;
    Operation test;
    if (question.kind == Question::Kind::Type) {
      test = typeTest(split.knowledge.fetch(question.place, listing_), question.accepted);
    } else {
      const Register left = split.knowledge.fetch(comparison.left, listing_);
      const Operand right = comparison.right == kNowhere
                                ? Operand{kNoRegister, comparison.constant}
                                : Operand{split.knowledge.fetch(comparison.right, listing_)};
      listing_.dialect = comparison.dialect;
      test = comparisonTest(listing_, comparison.kind, left, right, question.accepted,
                            question.accepted);
    }
    split.branches.reserve(2);
    for (const unsigned found : {question.accepted, ~question.accepted}) {
      Branch& branch = split.branches.emplace_back(split.knowledge);
      branch.unlikely = branch.final = question.isPrecondition && found != question.accepted;
      if (question.kind == Question::Kind::Type) {
        branch.knowledge.places[question.place].types &= found;
        test.label = narrow(split, filterOf(question.place));
      } else {
        branch.knowledge.findings.push({comparison, found});
        test.label = narrow(split, filterOf(comparison));
      }
    }
    listing_.emit(test);
    listing_.jump(split.branches.front().label);
  }

  /// A branch for each key that a clause has there, one for a variable, and one for the rest.
  void askKey(PlaceId place, Split& split) {
    const Register subject = split.knowledge.fetch(place, listing_);
    const FactFilter news = filterOf(place);
    Keys wanted;
    const Keys keys = keysAt(place, split.parent.candidates, wanted);
    split.branches.reserve(keys.size() + 2);
    std::vector<Case> cases;
    for (const Cell key : keys) {
      split.branches.emplace_back(split.knowledge).knowledge.learnKey(place, key);
      const Label label = narrow(split, news, wanted, key);
      if (isTooLarge(split)) return;
      if (keys.size() > kChainedKeys) {
        cases.push_back({key, label});
      } else {
        leaveIf(keyTest(subject, key), label);
      }
    }
    if (!cases.empty()) {
      const Label otherwise = listing_.newLabel();
      listing_.switchOn(subject, std::move(cases), otherwise);
      listing_.place(otherwise);
    }
    if ((split.knowledge.places[place].types & types::kVariable) != 0) {
      Branch& unbound = split.branches.emplace_back(split.knowledge);
      unbound.knowledge.places[place].types &= types::kVariable;
      unbound.unlikely = true;
      leaveIf(typeTest(subject, types::kVariable), narrow(split, news));
    }
    Place& other = split.branches.emplace_back(split.knowledge).knowledge.places[place];
    other.types &= types::kBound;
    Keys excluded = keys;
    excluded.append(other.notKeys);
    std::ranges::sort(excluded, {}, &Cell::bits);
    other.notKeys = split.arena.copy<Cell>(excluded);
    listing_.jump(narrow(split, news));
  }

  /// Compounds come first, since recursive clauses have them and run most often. `wanted` gets one
  /// key for each candidate, or none if it takes any.
  static Keys keysAt(PlaceId place, Candidates candidates, Keys& wanted) {
    Keys compounds;
    Keys constants;
    for (const Candidate* candidate : candidates) {
      wanted.push({});
      for (const Question& question : candidate->questions) {
        if (question.kind != Question::Kind::Key || question.place != place) continue;
        wanted.back() = question.key;
        Keys& keys = question.key.isImmediate() ? constants : compounds;
        if (!contains(keys, question.key)) keys.push(question.key);
      }
    }
    compounds.append(constants);
    return compounds;
  }

  void leaveIf(Operation test, Label label) {
    test.label = listing_.newLabel();
    listing_.emit(test);
    listing_.jump(label);
    listing_.place(test.label);
  }

  void tryInTurn(const Branch& branch, Budget budget) {
    if (code_.owner->dynamic && branch.candidates.back()->mayClash) throw TooLarge{};
    for (const Candidate* candidate : branch.candidates) {
      const bool first = candidate == branch.candidates.front();
      const bool last = candidate == branch.candidates.back();
      const Label next = last ? kFailure : listing_.newLabel();
      const std::optional<Register> kept = code_.owner->keptArgument;
      listing_.emit({.opcode = choiceOpcode(first, last),
                     .label = next,
                     .searches = true,
                     .kept = kept.value_or(kNoRegister)});
      lower(*candidate, branch, budget, {.underChoice = !last});
      if (!last) listing_.place(next);
    }
  }

  Database& database_;
  Listing& listing_;
  Code& code_;
  std::optional<bool> mayAssign_;
  /// Of all the leaves of the tree so far, compiled or not.
  std::size_t weight_ = 0;
  std::size_t heaviest_ = 0;
  SmallVector<const Candidate*, 32> admitted_;
};

}  // namespace

void selectAmong(const std::deque<SourceClause>& clauses, const Knowledge& onEntry,
                 Database& database, Listing& listing, Code& code) {
  Selector(database, listing, code).run(clauses, onEntry);
}

}  // namespace orrery::compiler
