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

using Questions = SmallVector<Question, 16>;

class Examiner {
 public:
  Examiner(const SourceClause& clause, const Knowledge& knowledge)
      : known_(knowledge), homes_(clause.variables, kNowhere), seen_(clause.variables) {
    prospect_.clause = &clause;
  }

  Prospect run(Arena& arena) && {
    const SourceClause& clause = *prospect_.clause;
    for (std::size_t index = 0; index < clause.head.size(); ++index) {
      match(clause.head[index], static_cast<PlaceId>(index));
      if (prospect_.hopeless) return prospect_;
    }
    prospect_.mayClash = mayClash_;
    auto goal = clause.body.begin();
    while (goal != clause.body.end() && guard(*goal)) ++goal;
    if (prospect_.hopeless) return prospect_;
    const bool decided = openGuards_ == 0 && isCut(goal);
    while (goal != clause.body.end() && goal->isTest()) ++goal;
    prospect_.onlyTests = unifications_.empty() && isCut(goal);

    // Binding one plain variable cannot fail, which is the usual case for an output argument.
    prospect_.commits = decided && unifications_.empty();
    if (decided && unifications_.size() == 1 && unifications_[0] != kNowhere &&
        clause.checkedUnification == nullptr) {
      const Verdict unbound = judge(consult(unifications_[0]).types, kPlainVariable);
      prospect_.commits = unbound == Verdict::Holds;
      const bool keyFirst = !headQuestions_.empty() && headQuestions_[0].key.isImmediate();
      if (unbound == Verdict::Open && !keyFirst) {
        questions_.push({Question::Kind::Type, unifications_[0], kPlainVariable});
      }
    }
    questions_.append(headQuestions_);
    questions_.append(equalityQuestions_);
    prospect_.questions = arena.copy<Question>(questions_);
    prospect_.proven = arena.copy<const void*>(proven_);
    return prospect_;
  }

 private:
  const Place& consult(PlaceId id) {
    prospect_.consulted |= filterOf(id);
    return known_.places[id];
  }

  bool isCut(std::vector<Goal>::const_iterator goal) const {
    return goal != prospect_.clause->body.end() && goal->kind == Goal::Kind::Cut;
  }

  void note(Verdict verdict, const void* subject) {
    if (verdict == Verdict::Fails) prospect_.hopeless = true;
    if (verdict == Verdict::Holds) proven_.push(subject);
  }

  void leaveToRunTime(const Term& term, PlaceId place) {
    unifications_.push(place);
    for (const int variable : prospect_.clause->variablesOf(term)) seen_[variable] = true;
  }

  void match(const Term& term, PlaceId id) {
    if (term.isVariable()) return matchVariable(term, id);
    const Place& place = consult(id);
    if (place.key) {
      if (place.key != term.key) return note(Verdict::Fails, &term);
      for (std::size_t index = 0; index < term.arguments.size(); ++index) {
        match(term.arguments[index], place.firstField + static_cast<PlaceId>(index));
      }
      return;
    }
    const unsigned type = term.key ? typeOfKey(term.key) : types::kBoxed;
    const bool mayBe = (place.types & type) != 0 && !place.excludes(term.key);
    if (!mayBe && (place.types & types::kVariable) == 0) return note(Verdict::Fails, &term);
    mayClash_ = mayClash_ || (place.types & types::kBound) != 0;
    if (mayBe && term.key) headQuestions_.push({Question::Kind::Key, id, 0, {}, term.key});
    leaveToRunTime(term, id);
  }

  void matchVariable(const Term& term, PlaceId id) {
    PlaceId& home = homes_[term.variable];
    if (home == kNowhere) {
      home = id;
      if (seen_[term.variable]) unifications_.push(id);
      seen_[term.variable] = true;
      return;
    }
    const Verdict verdict =
        compare({Goal::Kind::OrderTest, home, id, {}, prospect_.clause->dialect}, relations::kEqual,
                equalityQuestions_);
    note(verdict, &term);
    if (verdict == Verdict::Open) unifications_.push(id);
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
    if (goal.isDisunification()) {
      test = goal.parts.data();
      kind = Goal::Kind::OrderTest;
      accepted = relations::kUnequal;
    } else if (!goal.isTest()) {
      if (failsByType(goal)) note(Verdict::Fails, &goal);
      return false;
    }
    const Verdict verdict =
        kind == Goal::Kind::TypeTest ? typeTest(goal) : comparisonTest(*test, kind, accepted);
    note(verdict, &goal);
    if (verdict != Verdict::Open) return true;
    ++openGuards_;
    return goal.kind != Goal::Kind::ValueTest && goal.isTest();
  }

  /// As `( integer(N) -> N > 0 ; ... )` does where N is known to be 0. It asks no questions.
  bool failsByType(const Goal& goal) {
    if (goal.kind != Goal::Kind::IfThenElse || goal.parts[0].kind != Goal::Kind::TypeTest ||
        goal.parts[1].kind != Goal::Kind::ValueTest) {
      return false;
    }
    const std::size_t asked = questions_.size();
    const Goal& test = goal.parts[1];
    const bool fails = typeTest(goal.parts[0]) == Verdict::Holds &&
                       comparisonTest(test, test.kind, test.accepted) == Verdict::Fails;
    questions_.resize(asked);
    return fails;
  }

  bool unification(const Goal& goal) {
    const PlaceId place = homeOf(goal.arguments[0]);
    if (place == kNowhere || goal.arguments[1].isLiteral()) return false;
    match(goal.arguments[1], place);
    return true;
  }

  Verdict typeTest(const Goal& goal) {
    const PlaceId id = homeOf(goal.arguments[0]);
    if (id == kNowhere) return Verdict::Open;
    const unsigned possible = consult(id).types;
    const bool mayChange = !unifications_.empty() && (possible & types::kVariable) != 0;
    const Verdict verdict = judge(possible, goal.accepted);
    if (!mayChange) {
      if (verdict == Verdict::Open) ask(id, goal.accepted, questions_);
      return verdict;
    }
    if ((possible & types::kBound) != 0) ask(id, types::kBound, questions_);
    return Verdict::Open;
  }

  static void ask(PlaceId place, unsigned accepted, Questions& questions) {
    questions.push({Question::Kind::Type, place, accepted});
  }

  Verdict comparisonTest(const Goal& goal, Goal::Kind kind, unsigned accepted) {
    const Term* left = &goal.arguments[0];
    const Term* right = &goal.arguments[1];
    if (homeOf(*left) == kNowhere) {
      std::swap(left, right);
      accepted = relations::mirrored(accepted);
    }
    const bool isConstant =
        kind == Goal::Kind::ValueTest ? right->isInteger() : right->isConstant();
    if (homeOf(*left) == kNowhere || (homeOf(*right) == kNowhere && !isConstant)) {
      return Verdict::Open;
    }
    return compare({kind, homeOf(*left), homeOf(*right), right->key, goal.dialect}, accepted,
                   questions_);
  }

  Verdict compare(Comparison comparison, unsigned accepted, Questions& questions) {
    if (comparison.right != kNowhere && comparison.right < comparison.left) {
      std::swap(comparison.left, comparison.right);
      accepted = relations::mirrored(accepted);
    }
    const bool byValue = comparison.kind == Goal::Kind::ValueTest;
    const unsigned fit = byValue ? types::kNumber : types::kAtomic;
    PlaceId doubtful = kNowhere;
    // The later place is asked about first, as it is the more likely to be an output.
    for (const PlaceId id : {comparison.left, comparison.right}) {
      const Verdict verdict = id == kNowhere ? Verdict::Holds : judge(consult(id).types, fit);
      if (verdict == Verdict::Fails) return Verdict::Open;
      if (verdict == Verdict::Open) doubtful = id;
    }
    if (doubtful != kNowhere) {
      ask(doubtful, fit, questions);
      questions.back().isPrecondition = true;
      return Verdict::Open;
    }
    prospect_.consulted |= filterOf(comparison);
    const Verdict verdict = judge(known_.outcomes(comparison), accepted);
    if (verdict == Verdict::Open) {
      questions.push({Question::Kind::Comparison, kNowhere, accepted, comparison});
    }
    return verdict;
  }

  const Knowledge& known_;
  Prospect prospect_{};
  SmallVector<PlaceId, 32> homes_;  // for each variable, a place that it stands for
  SmallVector<bool, 32> seen_;
  SmallVector<PlaceId, 16> unifications_;  // the places that are left to unify at run time
  SmallVector<const void*, 16> proven_;
  Questions questions_;
  Questions headQuestions_;
  Questions equalityQuestions_;
  int openGuards_ = 0;
  bool mayClash_ = false;
};

}  // namespace

Prospect examine(const SourceClause& clause, const Knowledge& knowledge, Arena& arena) {
  return Examiner(clause, knowledge).run(arena);
}

unsigned Knowledge::outcomes(const Comparison& comparison) const {
  const Cell left = places[comparison.left].key;
  const Cell right =
      comparison.right == kNowhere ? comparison.constant : places[comparison.right].key;
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return relations::between(left.asInteger(), right.asInteger());
  }
  if (left && left == right) return relations::kEqual;
  const bool differ = (left && right) || (comparison.kind == Goal::Kind::OrderTest &&
                                          places[comparison.left].excludes(right));
  unsigned possible = differ ? relations::kUnequal : relations::kAny;
  for (const auto& [made, found] : findings) {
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

Register Knowledge::load(PlaceId place, Listing& listing) const {
  if (places[place].holder != kNoRegister) return places[place].holder;
  const Place& parent = places[places[place].parent];
  const std::int64_t distance = fieldDistance(parent.key, place - parent.firstField);
  return listing.define(Opcode::Field, parent.holder, 0, {.number = distance});
}

std::int64_t fieldDistance(Cell functor, std::size_t index) {
  const bool isList = functor == kListFunctor;
  const std::size_t bytes = (index + (isList ? 0 : 1)) * sizeof(Cell);
  return static_cast<std::int64_t>(bytes) - static_cast<int>(isList ? Tag::List : Tag::Structure);
}

}  // namespace orrery::compiler
