// Only bound terms are reasoned about, since unifying the head cannot change what is known of
// them. A guard counts only while none before it could raise an error.
#include "engine/compiler/knowledge.hpp"

#include <algorithm>

namespace orrery::compiler {
namespace {

enum class Verdict : std::uint8_t { Holds, Fails, Open };

constexpr unsigned kPlainVariable = types::of(Tag::Reference);

Verdict judge(unsigned possible, unsigned accepted) {
  if ((possible & accepted) == 0) return Verdict::Fails;
  return (possible & ~accepted) == 0 ? Verdict::Holds : Verdict::Open;
}

class Examiner {
 public:
  Examiner(const SourceClause& clause, const Knowledge& knowledge)
      : known_(knowledge), homes_(clause.variables, kNowhere), seen_(clause.variables) {
    prospect_.clause = &clause;
  }

  Prospect run() && {
    const SourceClause& clause = *prospect_.clause;
    for (std::size_t index = 0; index < clause.head.size(); ++index) {
      match(clause.head[index], static_cast<PlaceId>(index));
    }
    auto goal = clause.body.begin();
    while (goal != clause.body.end() && guard(*goal)) ++goal;
    const bool decided = openGuards_ == 0 && isCut(goal);
    while (goal != clause.body.end() && goal->isTest()) ++goal;
    prospect_.onlyTests = unifications_.empty() && isCut(goal);

    // Binding one plain variable cannot fail, which is the usual case for an output argument.
    std::vector<Question>& questions = prospect_.questions;
    prospect_.commits = decided && unifications_.empty();
    if (decided && unifications_.size() == 1 && unifications_[0] != kNowhere) {
      const Verdict unbound = judge(known_.places[unifications_[0]].types, kPlainVariable);
      prospect_.commits = unbound == Verdict::Holds;
      const bool keyFirst = !headQuestions_.empty() && headQuestions_[0].key.isImmediate();
      if (unbound == Verdict::Open && !keyFirst) {
        questions.push_back({Question::Kind::Type, unifications_[0], kPlainVariable});
      }
    }
    questions.insert(questions.end(), headQuestions_.begin(), headQuestions_.end());
    questions.insert(questions.end(), equalityQuestions_.begin(), equalityQuestions_.end());
    return std::move(prospect_);
  }

 private:
  bool isCut(std::vector<Goal>::const_iterator goal) const {
    return goal != prospect_.clause->body.end() && goal->kind == Goal::Kind::Cut;
  }

  void note(Verdict verdict, const void* subject) {
    if (verdict == Verdict::Fails) prospect_.hopeless = true;
    if (verdict == Verdict::Holds) prospect_.settled.push_back(subject);
  }

  void leaveToRunTime(const Term& term, PlaceId place) {
    unifications_.push_back(place);
    std::vector<int> variables;
    collectVariables(term, variables);
    for (const int variable : variables) seen_[variable] = true;
  }

  void match(const Term& term, PlaceId id) {
    if (term.isVariable()) return matchVariable(term, id);
    const Place& place = known_.places[id];
    if (place.key) {
      if (place.key != term.key) return note(Verdict::Fails, &term);
      for (std::size_t index = 0; index < term.arguments.size(); ++index) {
        match(term.arguments[index], place.firstField + static_cast<PlaceId>(index));
      }
      return;
    }
    const unsigned type = term.key ? typeOfKey(term.key) : types::kNumber;
    const bool mayBe =
        (place.types & type) != 0 && std::ranges::count(place.notKeys, term.key) == 0;
    if (!mayBe && (place.types & types::kVariable) == 0) return note(Verdict::Fails, &term);
    if (mayBe && term.key) headQuestions_.push_back({Question::Kind::Key, id, 0, {}, term.key});
    leaveToRunTime(term, id);
  }

  void matchVariable(const Term& term, PlaceId id) {
    PlaceId& home = homes_[term.variable];
    if (home == kNowhere) {
      home = id;
      if (seen_[term.variable]) unifications_.push_back(id);
      seen_[term.variable] = true;
      return;
    }
    const Verdict verdict =
        compare({Goal::Kind::OrderTest, home, id, {}}, relations::kEqual, equalityQuestions_);
    note(verdict, &term);
    if (verdict == Verdict::Open) unifications_.push_back(id);
  }

  PlaceId homeOf(const Term& term) const {
    return term.isVariable() ? homes_[term.variable] : kNowhere;
  }

  /// Returns whether later guards may be looked at.
  bool guard(const Goal& goal) {
    if (goal.kind == Goal::Kind::Unify) return unification(goal);
    const Goal* test = &goal;
    unsigned accepted = goal.accepted;
    Goal::Kind kind = goal.kind;
    if (isDisunification(goal)) {
      test = goal.parts.data();
      kind = Goal::Kind::OrderTest;
      accepted = relations::kUnequal;
    } else if (!goal.isTest()) {
      return false;
    }
    const Verdict verdict =
        kind == Goal::Kind::TypeTest ? typeTest(goal) : comparisonTest(*test, kind, accepted);
    note(verdict, &goal);
    if (verdict != Verdict::Open) return true;
    ++openGuards_;
    return goal.kind != Goal::Kind::ValueTest && goal.isTest();
  }

  static bool isDisunification(const Goal& goal) {
    return goal.kind == Goal::Kind::IfThenElse && goal.parts[0].kind == Goal::Kind::Unify &&
           goal.parts[1].kind == Goal::Kind::Fail &&
           goal.parts[2].kind == Goal::Kind::Conjunction && goal.parts[2].parts.empty();
  }

  bool unification(const Goal& goal) {
    const PlaceId place = homeOf(*goal.arguments[0]);
    if (place == kNowhere || goal.arguments[1]->isLiteral()) return false;
    match(*goal.arguments[1], place);
    return true;
  }

  Verdict typeTest(const Goal& goal) {
    const PlaceId id = homeOf(*goal.arguments[0]);
    if (id == kNowhere) return Verdict::Open;
    const unsigned possible = known_.places[id].types;
    const bool mayChange = !unifications_.empty() && (possible & types::kVariable) != 0;
    const Verdict verdict = judge(possible, goal.accepted);
    if (!mayChange) {
      if (verdict == Verdict::Open) ask(id, goal.accepted, prospect_.questions);
      return verdict;
    }
    if ((possible & types::kBound) != 0) ask(id, types::kBound, prospect_.questions);
    return Verdict::Open;
  }

  static void ask(PlaceId place, unsigned accepted, std::vector<Question>& questions) {
    questions.push_back({Question::Kind::Type, place, accepted});
  }

  Verdict comparisonTest(const Goal& goal, Goal::Kind kind, unsigned accepted) {
    const Term* left = goal.arguments[0];
    const Term* right = goal.arguments[1];
    if (homeOf(*left) == kNowhere) {
      std::swap(left, right);
      accepted = relations::mirrored(accepted);
    }
    const bool isConstant =
        kind == Goal::Kind::ValueTest ? right->isInteger() : right->isConstant();
    if (homeOf(*left) == kNowhere || (homeOf(*right) == kNowhere && !isConstant)) {
      return Verdict::Open;
    }
    return compare({kind, homeOf(*left), homeOf(*right), right->key}, accepted,
                   prospect_.questions);
  }

  Verdict compare(Comparison comparison, unsigned accepted, std::vector<Question>& questions) {
    if (comparison.right != kNowhere && comparison.right < comparison.left) {
      std::swap(comparison.left, comparison.right);
      accepted = relations::mirrored(accepted);
    }
    const bool byValue = comparison.kind == Goal::Kind::ValueTest;
    const unsigned fit = byValue ? types::kNumber : types::kAtomic;
    PlaceId doubtful = kNowhere;
    // The later place is asked about first, as it is the more likely to be an output.
    for (const PlaceId id : {comparison.left, comparison.right}) {
      const Verdict verdict = id == kNowhere ? Verdict::Holds : judge(known_.places[id].types, fit);
      if (verdict == Verdict::Fails) return Verdict::Open;
      if (verdict == Verdict::Open) doubtful = id;
    }
    if (doubtful != kNowhere) {
      ask(doubtful, fit, questions);
      questions.back().isPrecondition = true;
      return Verdict::Open;
    }
    const Verdict verdict = judge(known_.outcomes(comparison), accepted);
    if (verdict == Verdict::Open) {
      questions.push_back({Question::Kind::Comparison, kNowhere, accepted, comparison});
    }
    return verdict;
  }

  const Knowledge& known_;
  Prospect prospect_{};
  std::vector<PlaceId> homes_;  // for each variable, a place that it stands for
  std::vector<bool> seen_;
  std::vector<PlaceId> unifications_;  // the places that are left to unify at run time
  std::vector<Question> headQuestions_;
  std::vector<Question> equalityQuestions_;
  int openGuards_ = 0;
};

}  // namespace

Prospect examine(const SourceClause& clause, const Knowledge& knowledge) {
  return Examiner(clause, knowledge).run();
}

unsigned Knowledge::outcomes(const Comparison& comparison) const {
  const Cell left = places[comparison.left].key;
  const Cell right =
      comparison.right == kNowhere ? comparison.constant : places[comparison.right].key;
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return relations::between(left.asInteger(), right.asInteger());
  }
  if (left && left == right) return relations::kEqual;
  const bool differ =
      (left && right) || (comparison.kind == Goal::Kind::OrderTest &&
                          std::ranges::count(places[comparison.left].notKeys, right) != 0);
  unsigned possible = differ ? relations::kUnequal : relations::kAny;
  for (const auto& [made, found] : comparisons) {
    if (made == comparison) possible &= found;
  }
  return possible;
}

void Knowledge::learnKey(PlaceId place, Cell key) {
  places[place].key = key;
  places[place].types = typeOfKey(key);
  if (key.isImmediate()) return;
  places[place].firstField = static_cast<PlaceId>(places.size());
  places.resize(places.size() + key.arity(), {.parent = place});
}

Register Knowledge::fetch(PlaceId place, Listing& listing) {
  if (places[place].holder == kNoRegister) {
    const Place& parent = places[places[place].parent];
    const std::int64_t distance = fieldDistance(parent.key, place - parent.firstField);
    places[place].holder = listing.define(Opcode::Field, parent.holder, 0, {.number = distance});
  }
  return places[place].holder;
}

std::int64_t fieldDistance(Cell functor, std::size_t index) {
  const bool isList = functor == kListFunctor;
  const std::size_t bytes = (index + (isList ? 0 : 1)) * sizeof(Cell);
  return static_cast<std::int64_t>(bytes) - static_cast<int>(isList ? Tag::List : Tag::Structure);
}

}  // namespace orrery::compiler
