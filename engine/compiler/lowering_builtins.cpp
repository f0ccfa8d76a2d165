// Tests, arithmetic and the other builtins that run without a call.
#include <algorithm>

#include "engine/arithmetic/arithmetic.hpp"
#include "engine/compiler/lowering.hpp"

namespace orrery::compiler {
namespace {

using Kind = Goal::Kind;

struct Function {
  Cell functor;
  Opcode opcode;
};

constexpr Function kFunctions[] = {
    {Cell::functor("+"_atom, 2), Opcode::Add},
    {Cell::functor("-"_atom, 2), Opcode::Subtract},
    {Cell::functor("*"_atom, 2), Opcode::Multiply},
    {Cell::functor("/"_atom, 2), Opcode::Divide},
    {Cell::functor("//"_atom, 2), Opcode::Quotient},
    {Cell::functor("rem"_atom, 2), Opcode::Remainder},
    {Cell::functor("mod"_atom, 2), Opcode::Modulo},
    {Cell::functor("/\\"_atom, 2), Opcode::BitAnd},
    {Cell::functor("\\/"_atom, 2), Opcode::BitOr},
    {Cell::functor("xor"_atom, 2), Opcode::BitXor},
    {Cell::functor("<<"_atom, 2), Opcode::ShiftLeft},
    {Cell::functor(">>"_atom, 2), Opcode::ShiftRight},
    {Cell::functor("min"_atom, 2), Opcode::Minimum},
    {Cell::functor("max"_atom, 2), Opcode::Maximum},
    {Cell::functor("abs"_atom, 1), Opcode::Absolute},
    {Cell::functor("-"_atom, 1), Opcode::Negate},
    {Cell::functor("\\"_atom, 1), Opcode::BitNot},
    {Cell::functor("sqrt"_atom, 1), Opcode::SquareRoot},
};

}  // namespace

Operation typeTest(Register subject, unsigned accepted) {
  return {Opcode::IfType, {subject, 0, static_cast<int>(accepted)}};
}

Operation keyTest(Register subject, Cell key) {
  if (key == kListFunctor) return {Opcode::IfList, {subject}};
  return {key.isImmediate() ? Opcode::IfConstant : Opcode::IfFunctor, {subject}, {key}};
}

Operation comparisonTest(Listing& listing, Goal::Kind kind, Register left, Operand right,
                         unsigned accepted, unsigned written) {
  const bool byValue = kind == Kind::ValueTest;
  const auto set = static_cast<int>(accepted);
  if (right.source == kNoRegister) {
    if (byValue) {
      return {Opcode::IfCompareWith, {left, static_cast<int>(written), set}, {right.constant}};
    }
    if (accepted == relations::kEqual) return {Opcode::IfConstant, {left}, {right.constant}};
    if (accepted == relations::kUnequal) return {Opcode::IfNotConstant, {left}, {right.constant}};
    right.source = listing.define(Opcode::Constant, 0, 0, {right.constant});
  }
  if (!byValue) return {Opcode::IfOrder, {left, right.source, set}};
  return {Opcode::IfCompare, {left, right.source, set}, {.number = written}};
}

/// Whether the goal binds nothing, so that its failure can be a jump. It may give a value to a
/// variable that has none yet; `variables` tracks which have one.
bool Lowering::onlyTests(const Goal& goal, Values& variables, bool mayDefine) const {
  const auto all = [&](bool define) {
    return std::ranges::all_of(
        goal.parts, [&](const Goal& part) { return onlyTests(part, variables, define); });
  };
  switch (goal.kind) {
    case Kind::Fail: return true;
    case Kind::Conjunction: return all(mayDefine);
    case Kind::IfThenElse: return all(false);
    case Kind::Unify:
    case Kind::Evaluate: {
      const Term& result = goal.arguments[0];
      if (!mayDefine || !result.isVariable() ||
          contains(source_.variablesOf(goal.arguments[1]), result.variable) ||
          variables[result.variable].holder != kNoRegister) {
        return false;
      }
      break;
    }
    case Kind::Disjunction:
      // Its second success would only repeat the first, which matters to no condition.
      return all(false);
    default:
      if (!goal.isTest()) return false;
  }
  for (const Term& argument : goal.arguments) {
    for (const int variable : source_.variablesOf(argument)) variables[variable].holder = 0;
  }
  return true;
}

/// For a goal that only tests, and is run for its first success.
void Lowering::test(const Goal& goal, Label otherwise) {
  if (isProven(&goal)) return;
  wake();
  begin(goal);
  switch (goal.kind) {
    case Kind::Fail: return listing_.jump(otherwise);
    case Kind::Conjunction:
      for (const Goal& part : goal.parts) test(part, otherwise);
      return;
    case Kind::Unify: return unify(goal.arguments[0], goal.arguments[1]);
    case Kind::Evaluate: return evaluate(goal);
    case Kind::TypeTest: {
      Operation operation = typeTest(build(goal.arguments[0]), goal.accepted);
      operation.label = otherwise;
      return listing_.emit(operation);
    }
    case Kind::OrderTest:
    case Kind::ValueTest: return compare(goal, otherwise);
    default: break;
  }
  Join join = openJoin(goal);
  const std::size_t branches = goal.kind == Kind::IfThenElse ? 1 : goal.parts.size() - 1;
  for (const Goal& part : std::span(goal.parts).first(branches)) {
    const Label next = listing_.newLabel();
    test(part, next);
    if (goal.kind == Kind::IfThenElse && !goal.parts[1].isTrue()) test(goal.parts[1], otherwise);
    branch(join, next);
  }
  test(goal.parts.back(), otherwise);
  closeJoin(join);
}

void Lowering::compare(const Goal& goal, Label otherwise) {
  listing_.dialect = goal.dialect;
  const bool byValue = goal.kind == Kind::ValueTest;
  const auto isImmediate = [&](const Term* term) {
    return byValue ? term->isInteger() : term->isConstant();
  };
  const auto compute = [&](const Term* term) { return byValue ? expression(*term) : build(*term); };
  const Term* left = &goal.arguments[0];
  const Term* right = &goal.arguments[1];
  unsigned accepted = goal.accepted;
  if (isImmediate(left)) {
    std::swap(left, right);
    accepted = relations::mirrored(accepted);
  }
  const Register first = compute(left);
  const Operand second = isImmediate(right) ? operand(*right) : Operand{compute(right)};
  Operation operation = comparisonTest(listing_, goal.kind, first, second, accepted, goal.written);
  operation.label = otherwise;
  listing_.emit(operation);
}

/// A register with the value, or with a term that whatever uses it will evaluate.
Register Lowering::expression(const Term& term) {
  const auto* function = std::ranges::find(kFunctions, term.key, &Function::functor);
  const Evaluable* evaluable =
      term.isCompound() ? findEvaluable(source_.atoms, term.key, listing_.dialect) : nullptr;
  if (evaluable == nullptr || term.arguments.empty() || term.arguments.size() > 2)
    return build(term);

  Opcode opcode = function == std::end(kFunctions) ? Opcode::Apply : function->opcode;
  if (opcode == Opcode::Divide && traitsOf(listing_.dialect).dividesExactly) {
    opcode = Opcode::DivideExactly;
  }
  const Term& right = term.arguments.back();
  const Register first = expression(term.arguments[0]);
  if ((opcode == Opcode::Add || opcode == Opcode::Subtract) && right.isInteger() &&
      right.key.asInteger() > 0) {
    const std::int64_t addend = right.key.asInteger() * (opcode == Opcode::Add ? 1 : -1);
    return listing_.define(Opcode::AddConstant, first, 0, {Cell::integer(addend)});
  }
  const Register second = term.arguments.size() == 2 ? expression(right) : first;
  return listing_.define(opcode, first, second, {.evaluable = evaluable});
}

void Lowering::evaluate(const Goal& goal) {
  wake();
  listing_.dialect = goal.dialect;
  const Term& term = goal.arguments[1];
  const std::size_t start = listing_.operations.size();
  Register value = expression(term);
  const bool computed = term.isCompound() && listing_.operations.size() > start &&
                        infoOf(listing_.operations.back().opcode).isArithmetic();
  if (!computed && !term.isInteger()) value = listing_.define(Opcode::Evaluate, value);
  match(goal.arguments[0], value);
}

void Lowering::inlineBuiltin(const Goal& goal) {
  wake();
  listing_.dialect = goal.predicate->builtin->dialect;
  const Cell functor = goal.predicate->functor;
  const std::span<const Term> arguments = goal.arguments;
  if (functor == Cell::functor("$choice"_atom, 1)) {
    match(arguments[0], listing_.define(Opcode::Mark));
  } else if (functor == Cell::functor("functor"_atom, 3)) {
    isFresh(arguments[0]) ? makeSkeleton(goal) : functorBuiltin(goal);
  } else if (functor == Cell::functor("arg"_atom, 3) || functor == Cell::functor("$arg"_atom, 3)) {
    const Register index = build(arguments[0]);
    const Register term = build(arguments[1]);
    match(arguments[2],
          listing_.define(Opcode::ArgumentOf, index, term, {.builtin = goal.predicate->builtin}));
  } else if (functor == Cell::functor("=.."_atom, 2) && arguments[1].key == kListFunctor) {
    univ(goal);
  } else if (functor == Cell::functor("compare"_atom, 3) && isFresh(arguments[0])) {
    const Register left = build(arguments[1]);
    const Register right = build(arguments[2]);
    match(arguments[0], listing_.define(Opcode::OrderOf, left, right));
  } else {
    generalBuiltin(goal);
  }
}

void Lowering::functorBuiltin(const Goal& goal) {
  const Register term = build(goal.arguments[0]);
  Join join = openJoin(goal);
  Operation isBound = typeTest(term, types::kBound);
  isBound.label = listing_.newLabel();
  listing_.emit(isBound);
  const Register arity = listing_.newRegister();
  match(goal.arguments[1], listing_.define(Opcode::FunctorOf, arity, term));
  match(goal.arguments[2], arity);
  branch(join, isBound.label);
  makeSkeleton(goal);
  closeJoin(join);
}

/// For a functor/3 whose first argument is unbound.
void Lowering::makeSkeleton(const Goal& goal) {
  const Register name = build(goal.arguments[1]);
  const Register arity = build(goal.arguments[2]);
  match(goal.arguments[0],
        listing_.define(Opcode::Skeleton, name, arity, {.builtin = goal.predicate->builtin}));
}

/// For `Term =.. [Name|Arguments]`.
void Lowering::univ(const Goal& goal) {
  const Term& name = goal.arguments[1].arguments[0];
  const Term& arguments = goal.arguments[1].arguments[1];
  const auto compose = [&] {
    const Register first = build(name);
    const Register rest = build(arguments);
    match(goal.arguments[0],
          listing_.define(Opcode::Compose, first, rest, {.builtin = goal.predicate->builtin}));
  };
  if (isFresh(goal.arguments[0])) return compose();
  const Register term = build(goal.arguments[0]);
  Join join = openJoin(goal);
  const auto ifType = [&](unsigned accepted, const auto& lower) {
    Operation test = typeTest(term, accepted);
    test.label = listing_.newLabel();
    listing_.emit(test);
    lower();
    branch(join, test.label);
  };
  const Term* end = &arguments;
  while (end->key == kListFunctor) end = &end->arguments[1];
  // Any other end may be no list, which is an error.
  if (isFresh(*end) || end->key == kNil) {
    ifType(types::of(Tag::Structure), [&] {
      const Register first = listing_.define(Opcode::FunctorOf, listing_.newRegister(), term);
      const Register rest = listing_.define(Opcode::ArgumentsOf, term);
      match(name, first);
      match(arguments, rest);
    });
  }
  if (!isFresh(*end)) ifType(types::kVariable, compose);
  generalBuiltin(goal);
  closeJoin(join);
}

void Lowering::generalBuiltin(const Goal& goal) {
  Operation operation{Opcode::Inline, {}, {.builtin = goal.predicate->builtin}};
  Register latest = goal.arguments.empty() ? listing_.define(Opcode::Constant, 0, 0, {kNil}) : 0;
  for (std::size_t index = 0; index < operation.operands.size(); ++index) {
    if (index < goal.arguments.size()) latest = build(goal.arguments[index]);
    operation.operands[index] = latest;
  }
  listing_.emit(operation);
  const Atom name = goal.predicate->functor.name();
  if (name != "$bag_open"_atom && name != "$bag_add"_atom) noteBinding();
}

}  // namespace orrery::compiler
