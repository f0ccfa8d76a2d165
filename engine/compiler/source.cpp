// Reads a clause's record into trees. Negation, once/1, ignore/1, forall/2 and findall/3 become
// conditionals and disjunctions, and each other goal is classed as a test, an inline builtin or a
// call.
#include "engine/compiler/source.hpp"

#include <algorithm>

#include "engine/code/instructions.hpp"
#include "engine/compiler/term_reader.hpp"
#include "engine/program/rule_form.hpp"

namespace orrery::compiler {
namespace {

using Kind = Goal::Kind;

struct Primitive {
  Atom name;
  std::uint32_t arity;
  Kind kind;
  unsigned accepted;
};

using relations::kEqual, relations::kGreater, relations::kLess, relations::kUnequal;

constexpr Primitive kPrimitives[] = {
    {"="_atom, 2, Kind::Unify, 0},
    {"is"_atom, 2, Kind::Evaluate, 0},
    {"var"_atom, 1, Kind::TypeTest, types::kVariable},
    {"nonvar"_atom, 1, Kind::TypeTest, types::kBound},
    {"atom"_atom, 1, Kind::TypeTest, types::of(Tag::Atom)},
    {"number"_atom, 1, Kind::TypeTest, types::kNumber},
    {"integer"_atom, 1, Kind::TypeTest, types::kInteger},
    {"float"_atom, 1, Kind::TypeTest, types::kFloat},
    {"atomic"_atom, 1, Kind::TypeTest, types::kAtomic},
    {"compound"_atom, 1, Kind::TypeTest, types::kCompound},
    {"callable"_atom, 1, Kind::TypeTest, types::kCompound | types::of(Tag::Atom)},
    {"=="_atom, 2, Kind::OrderTest, kEqual},
    {"\\=="_atom, 2, Kind::OrderTest, kUnequal},
    {"@<"_atom, 2, Kind::OrderTest, kLess},
    {"@>"_atom, 2, Kind::OrderTest, kGreater},
    {"@=<"_atom, 2, Kind::OrderTest, kLess | kEqual},
    {"@>="_atom, 2, Kind::OrderTest, kGreater | kEqual},
    {"=:="_atom, 2, Kind::ValueTest, kEqual},
    {"=\\="_atom, 2, Kind::ValueTest, kUnequal},
    {"<"_atom, 2, Kind::ValueTest, kLess},
    {">"_atom, 2, Kind::ValueTest, kGreater},
    {"=<"_atom, 2, Kind::ValueTest, kLess | kEqual},
    {">="_atom, 2, Kind::ValueTest, kGreater | kEqual},
};

bool isDisjunction(const Term& term) { return term.is(";"_atom, 2) || term.is("|"_atom, 2); }
bool isConditional(const Term& term) { return term.is("->"_atom, 2) || term.is("*->"_atom, 2); }

/// Whether call/1 would accept the term, and run it the same whatever its variables are bound to.
/// Below the top a variable could be bound to a cut or a condition, so it must wait for call/1.
bool isPlainBody(const Term& term) {
  if (term.is(","_atom, 2) || isDisjunction(term) || isConditional(term)) {
    return std::ranges::all_of(term.arguments, isPlainBody);
  }
  if (term.is(":"_atom, 2)) return term.arguments[0].key.isAtom() && isPlainBody(term.arguments[1]);
  return term.isCompound() || term.key.isAtom();
}
bool isInlinable(const Term& term) { return term.isVariable() || isPlainBody(term); }

/// A subterm of a head is compiled once for each level above it.
std::size_t repetitions(const Term& term, std::size_t depth = 0) {
  constexpr std::size_t kMostLevels = 16;
  std::size_t count = std::min(depth, kMostLevels);
  for (const Term& argument : term.arguments) count += repetitions(argument, depth + 1);
  return count;
}

std::span<const Term> only(const Term& term) { return {&term, 1}; }

Goal succeed() { return {Kind::Conjunction}; }
Goal compose(Kind kind, auto... parts) {
  Goal goal{kind};
  goal.parts.reserve(sizeof...(parts));
  (goal.parts.push_back(std::move(parts)), ...);
  return goal;
}
Goal negate(Goal goal) {
  if (goal.isTest()) {
    goal.accepted ^= goal.kind == Kind::TypeTest ? types::kAny : relations::kAny;
    return goal;
  }
  return compose(Kind::IfThenElse, std::move(goal), Goal{Kind::Fail}, succeed());
}
void conjoin(std::vector<Goal>& goals, Goal goal) {
  if (goal.kind != Kind::Conjunction) return goals.push_back(std::move(goal));
  if (goals.empty()) return goals.swap(goal.parts);
  std::ranges::move(goal.parts, std::back_inserter(goals));
}

/// The Inline instruction has three operands, and cannot write text or wait.
bool isCompiledInline(const Predicate& builtin) {
  const Builtin* row = builtin.builtin;
  return builtin.reserved && row != nullptr && allows(Effect::Reads, row->effect) &&
         row->arity <= 3 && row->moduleSensitive == 0;
}

class GoalReader {
 public:
  GoalReader(Database& database, Arena& arena, Atom module)
      : database_(database), arena_(arena), module_(module), dialect_(database.dialectOf(module)) {}

  Goal read(const Term& term) const {
    Goal goal = classify(term);
    noteCell(goal, term.cell);
    return goal;
  }

 private:
  static void noteCell(Goal& goal, std::uint32_t cell) {
    if (goal.cell != 0 || cell == 0) return;
    goal.cell = cell;
    for (Goal& part : goal.parts) noteCell(part, cell);
  }

  Goal classify(const Term& term) const {
    if (term.isVariable()) return call("call"_atom, only(term));
    if (term.isLiteral()) {
      Predicate& interpreter = database_.slot("system"_atom, Cell::functor("$call"_atom, 3));
      return {Kind::Interpreted, {}, only(term), &interpreter, 0, module_};
    }
    const std::span<const Term> arguments = term.arguments;
    if (std::optional<Goal> goal = control(term)) return std::move(*goal);
    if (std::optional<Goal> goal = derivedControl(term)) return std::move(*goal);
    for (const Primitive& primitive : kPrimitives) {
      if (term.is(primitive.name, primitive.arity)) return primitiveGoal(primitive, arguments);
    }
    if (term.is("\\="_atom, 2)) return negate(primitiveGoal(kPrimitives[0], arguments));
    if (term.is("arg"_atom, 3)) return argument(arguments);
    return call(term.isConstant() ? term.key.asAtom() : term.key.name(), arguments);
  }

  Goal primitiveGoal(const Primitive& primitive, std::span<const Term> arguments) const {
    Goal goal{primitive.kind, {}, arguments, nullptr, primitive.accepted};
    goal.dialect = dialect_;
    const bool wantsAtom = primitive.name == "atom"_atom || primitive.name == "callable"_atom;
    if (!wantsAtom || traitsOf(dialect_).isNilAnAtom) return goal;
    const std::array pair{arguments[0], Term{Term::Kind::Constant, kNil}};
    return compose(Kind::Conjunction, std::move(goal),
                   Goal{Kind::OrderTest, {}, arena_.copy<Term>(pair), nullptr, kUnequal});
  }

  /// A dialect's arg/3 may enumerate. With a position that is bound it is inline all the same.
  Goal argument(std::span<const Term> arguments) const {
    Goal general = call("arg"_atom, arguments);
    if (general.kind == Kind::Inline) return general;
    Goal picking = call("$arg"_atom, arguments);
    if (!arguments[0].isVariable()) return picking;
    return compose(Kind::IfThenElse,
                   Goal{Kind::TypeTest, {}, only(arguments[0]), nullptr, types::kBound},
                   std::move(picking), std::move(general));
  }

  std::optional<Goal> control(const Term& term) const {
    if (term.is("true"_atom, 0)) return succeed();
    if (term.is("fail"_atom, 0) || term.is("false"_atom, 0)) return Goal{Kind::Fail};
    if (term.is("!"_atom, 0)) return Goal{Kind::Cut};
    if (term.arguments.size() != 2) return {};
    const Term& left = term.arguments[0];
    const Term& right = term.arguments[1];
    if (term.is(","_atom, 2)) {
      Goal goal = succeed();
      const Term* rest = &term;
      for (; rest->is(","_atom, 2); rest = &rest->arguments[1]) {
        conjoin(goal.parts, read(rest->arguments[0]));
      }
      conjoin(goal.parts, read(*rest));
      return goal;
    }
    if (isConditional(term)) return conditional(term, Goal{Kind::Fail});
    if (isDisjunction(term)) {
      Goal rest = read(right);
      if (isConditional(left)) return conditional(left, std::move(rest));
      if (rest.kind != Kind::Disjunction) rest = compose(Kind::Disjunction, std::move(rest));
      rest.parts.insert(rest.parts.begin(), read(left));
      return rest;
    }
    if (term.is(":"_atom, 2) && isPlainBody(term)) {
      // A library is in the dialect of the program that names it.
      Atom module = left.key.asAtom();
      if (database_.isInternal(module) && dialect_ != DialectId::Iso &&
          !database_.isInternal(module_)) {
        module = database_.viewOf(module, dialect_);
      }
      return GoalReader(database_, arena_, module).read(right);
    }
    return {};
  }

  Goal conditional(const Term& term, Goal otherwise) const {
    return compose(term.is("->"_atom, 2) ? Kind::IfThenElse : Kind::SoftIfThenElse,
                   read(term.arguments[0]), read(term.arguments[1]), std::move(otherwise));
  }

  std::optional<Goal> derivedControl(const Term& term) const {
    const std::span<const Term> arguments = term.arguments;
    if (term.is("findall"_atom, 3) && isInlinable(arguments[1])) return findall(arguments);
    if (!term.isCompound() || !isCompiledAsControl(term.key) ||
        !std::ranges::all_of(arguments, isInlinable) || database_.isShadowed(module_, term.key)) {
      return {};
    }
    Goal first = read(arguments[0]);
    if (term.is("once"_atom, 1) || term.is("ignore"_atom, 1)) {
      return compose(Kind::IfThenElse, std::move(first), succeed(),
                     term.is("once"_atom, 1) ? Goal{Kind::Fail} : succeed());
    }
    if (!term.is("forall"_atom, 2)) return negate(std::move(first));
    return negate(compose(Kind::Conjunction, std::move(first), negate(read(arguments[1]))));
  }

  Goal findall(std::span<const Term> arguments) const {
    Goal generate = compose(Kind::Conjunction, compose(Kind::Opaque, read(arguments[1])),
                            call("$bag_add"_atom, only(arguments[0])), Goal{Kind::Fail});
    return compose(Kind::Conjunction, call("$bag_open"_atom, only(arguments[2])),
                   compose(Kind::Collection, std::move(generate),
                           call("$bag_close"_atom, only(arguments[2]))));
  }

  Goal call(Atom name, std::span<const Term> arguments) const {
    if (arguments.size() > Predicate::kMaxArity) throw TooLarge{};
    const Cell functor = Cell::functor(name, arguments.size());
    Predicate* builtin = database_.reservedBuiltin(functor, dialect_);
    if (builtin != nullptr && isCompiledInline(*builtin)) {
      return {Kind::Inline, {}, arguments, builtin};
    }
    return {Kind::Call, {}, arguments, &database_.slot(module_, functor)};
  }

  Database& database_;
  Arena& arena_;
  Atom module_;
  DialectId dialect_;
};

const Builtin* checkedUnificationIn(const Database& database) {
  if (!database.mayCheckOccurs()) return nullptr;
  return database.find("$builtin"_atom, Cell::functor("="_atom, 2))->builtin;
}

}  // namespace

Tag Term::tag() const {
  if (kind == Kind::Compound) return key == kListFunctor ? Tag::List : Tag::Structure;
  return kind == Kind::Box ? Tag::Box : key.tag();
}

SourceClause::SourceClause(Database& database, const Predicate& predicate, const Clause& clause,
                           const RuleForm* form)
    : atoms(database.atoms()),
      checkedUnification(checkedUnificationIn(database)),
      dialect(clause.dialect),
      arena(sizeof(Term) * (1 + std::min(clause.cells().size(), kMaxSubterms))) {
  const std::span<const Cell> cells = form != nullptr ? form->cells : clause.cells();
  TermReader reader(cells, clause.tree, *this);
  if (form != nullptr) {
    for (const std::uint32_t index : form->parameters) reader.read(cells[index]);
    parameters = variables;
  }
  head = reader.readEach(cells.first(predicate.arity()));
  Term* bodyTerm =
      std::construct_at(arena.allocate<Term>(1), reader.readBody(cells[predicate.arity()]));
  bodyTerm->cell = predicate.arity() + 1;
  conjoin(body,
          GoalReader(database, arena, database.bodyModuleOf(predicate, clause)).read(*bodyTerm));
  weight = size;
  for (const Term& argument : head) weight += repetitions(argument);
}

SourceClause::SourceClause(Database& database, const Predicate& predicate, const Clause& clause,
                           AsFact /*tag*/)
    : atoms(database.atoms()),
      checkedUnification(checkedUnificationIn(database)),
      dialect(clause.dialect),
      arena(sizeof(Term) * (1 + std::min(clause.cells().size(), kMaxSubterms))) {
  TermReader reader(clause.cells(), clause.tree, *this);
  head = reader.readEach(clause.cells().first(predicate.arity() + 1));
  weight = size;
  for (const Term& argument : head) weight += repetitions(argument);
}

void SourceClause::collectVariables(const Goal& goal, VariableList& found) const {
  for (const Term& argument : goal.arguments) found.append(variablesOf(argument));
  for (const Goal& part : goal.parts) collectVariables(part, found);
}

unsigned typeOfKey(Cell key) {
  if (key.isImmediate()) return types::of(key.tag());
  return types::of(key == kListFunctor ? Tag::List : Tag::Structure);
}

}  // namespace orrery::compiler
