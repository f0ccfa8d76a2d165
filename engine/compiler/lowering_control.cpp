// Calls, cuts, disjunctions and conditionals.
//
// Goals that wait on a variable must run before anything can observe that they have not: so Wake
// follows a run of unifications, unless a call or a return does, which check for themselves.
#include <algorithm>

#include "engine/compiler/lowering.hpp"

namespace orrery::compiler {

using Kind = Goal::Kind;

void Lowering::goals(std::span<const Goal> goals, const CutScope& scope, bool last) {
  for (const Goal& part : goals) goal(part, scope, last && &part == &goals.back());
  if (last) end(Opcode::Proceed);
}

/// A goal that is `last` ends the path.
void Lowering::goal(const Goal& goal, const CutScope& scope, bool last) {
  if (path_.ended) return;
  begin(goal);
  switch (isProven(&goal) ? Kind::TypeTest : goal.kind) {
    case Kind::Conjunction: return goals(goal.parts, scope, last);
    case Kind::Disjunction:
    case Kind::Collection: return disjunction(goal, scope, last);
    case Kind::IfThenElse:
    case Kind::SoftIfThenElse: return conditional(goal, scope, last);
    case Kind::Opaque: return goals(goal.parts, openScope(), last);
    case Kind::Call:
    case Kind::Interpreted: return call(goal, scope, last);
    case Kind::Cut: cut(scope); break;
    case Kind::Fail: wake(); return end(Opcode::Fail);
    case Kind::Inline: inlineBuiltin(goal); break;
    case Kind::Unify: unify(goal.arguments[0], goal.arguments[1]); break;
    case Kind::Evaluate: evaluate(goal); break;
    case Kind::TypeTest:
    case Kind::OrderTest:
    case Kind::ValueTest: test(goal, kFailure); break;
  }
  if (last) end(Opcode::Proceed);
}

void Lowering::end(Opcode opcode) {
  // The operand tells native code whether Proceed has anything to check.
  if (!path_.ended) listing_.emit({opcode, {path_.mayWake ? 1 : 0}});
  path_.ended = true;
}

void Lowering::call(const Goal& goal, const CutScope& scope, bool last) {
  if (goal.predicate->functor == Cell::functor("$cut"_atom, 1)) {
    // The level comes from the program, so it is checked first.
    const Register claimed = build(goal.arguments[0]);
    cut({listing_.define(Opcode::Level, claimed), -1, false});
    if (last) end(Opcode::Proceed);
    return;
  }
  SmallVector<Operand, 16> arguments;
  for (const Term& argument : goal.arguments) arguments.push(operand(argument));
  if (goal.kind == Kind::Interpreted) {
    arguments.push({kNoRegister, Cell::atom(goal.module)});
    arguments.push({scope.level});
  }
  listing_.call(last ? Opcode::Execute : Opcode::Call, goal.predicate, arguments);
  path_.ended = last;
  path_.bound = true;
  path_.mayWake = false;
  path_.epoch = ++epochs_;
}

void Lowering::wake() {
  if (!path_.mayWake) return;
  listing_.emit({Opcode::Wake});
  path_.mayWake = false;
  path_.epoch = ++epochs_;
}

Lowering::CutScope Lowering::openScope() {
  wake();
  return {listing_.define(Opcode::Mark), path_.epoch, false};
}

void Lowering::cut(const CutScope& scope) {
  wake();
  if (scope.epoch == path_.epoch && !scope.underChoice) return;
  listing_.emit(scope.epoch == path_.epoch ? Operation{Opcode::Pop}
                                           : Operation{Opcode::Cut, {scope.level}});
  path_.epoch = ++epochs_;
}

void Lowering::disjunction(const Goal& goal, const CutScope& scope, bool last) {
  wake();
  path_.epoch = ++epochs_;
  Join join = openJoin(goal);
  for (const Goal& part : goal.parts) {
    const bool final = &part == &goal.parts.back();
    const Label next = final ? kFailure : listing_.newLabel();
    listing_.emit({.opcode = choiceOpcode(&part == goal.parts.data(), final),
                   .label = next,
                   .searches = goal.kind == Kind::Disjunction});
    this->goal(part, scope, last);
    if (!final) branch(join, next);
  }
  closeJoin(join);
}

void Lowering::conditional(const Goal& goal, const CutScope& scope, bool last) {
  wake();
  const Goal& condition = goal.parts[0];
  const bool soft = goal.kind == Kind::SoftIfThenElse;
  Values variables = variables_;
  const bool simple = !soft && onlyTests(condition, variables, true);
  const bool hasElse = goal.parts[2].kind != Kind::Fail;
  Join join = openJoin(goal);
  const Label otherwise = hasElse ? listing_.newLabel() : kFailure;
  const Label alternative = listing_.newLabel();
  if (simple) {
    test(condition, otherwise);
  } else if (!hasElse) {
    const CutScope local = openScope();
    this->goal(condition, local, false);
    if (!soft && !path_.ended) cut(local);
  } else {
    Join decided = openJoin(condition);
    if (condition.kind == Kind::Unify) shortCut(condition, decided, otherwise);
    guess(condition, soft, alternative);
    closeJoin(decided);
  }
  this->goal(goal.parts[1], scope, last);
  if (!hasElse) return;
  if (!simple) {
    branch(join, alternative);
    listing_.emit({Opcode::Trust});
    listing_.place(otherwise);
  } else {
    branch(join, otherwise);
  }
  this->goal(goal.parts[2], scope, last);
  closeJoin(join);
}

/// Runs a condition under a choice point, and commits to it.
void Lowering::guess(const Goal& condition, bool soft, Label alternative) {
  const Register level = listing_.define(Opcode::Mark);
  listing_.emit({.opcode = Opcode::Try, .label = alternative});
  path_.epoch = ++epochs_;
  const CutScope local = openScope();
  goal(condition, local, false);
  if (path_.ended) return;
  if (!soft) return cut({level, local.epoch, true});
  wake();
  listing_.emit({Opcode::SoftCut, {local.level}});
  path_.epoch = ++epochs_;
}

/// Decides `( X = Y -> ... ; ... )` without a choice point when the terms are bound.
void Lowering::shortCut(const Goal& unification, Join& success, Label otherwise) {
  const Term* left = &unification.arguments[0];
  const Term* right = &unification.arguments[1];
  if (!left->isVariable()) std::swap(left, right);
  if (!left->isVariable() || isFresh(*left) || isFresh(*right)) return;
  const Register subject = build(*left);
  const Label undecided = listing_.newLabel();
  const auto require = [this](Operation test, Label label) {
    test.label = label;
    listing_.emit(test);
  };
  if (right->isVariable()) {
    require({Opcode::IfMayUnify, {subject, build(*right)}}, otherwise);
    require({Opcode::IfSame, {subject, build(*right)}}, undecided);
  } else if (right->key) {
    require(typeTest(subject, types::kBound), undecided);
    require(keyTest(subject, right->key), otherwise);
    Values variables = variables_;
    const bool onlyNames = std::ranges::all_of(right->arguments, [&](const Term& argument) {
      return argument.isVariable() &&
             std::exchange(variables[argument.variable].holder, 0) == kNoRegister;
    });
    if (!onlyNames) return listing_.place(undecided);
    for (std::size_t index = 0; index < right->arguments.size(); ++index) {
      const std::int64_t distance = fieldDistance(right->key, index);
      match(right->arguments[index],
            listing_.define(Opcode::Field, subject, 0, {.number = distance}));
    }
  } else {
    return;
  }
  branch(success, undecided);
}

Lowering::Join Lowering::openJoin(const Goal& goal) {
  VariableList variables;
  source_.collectVariables(goal, variables);
  return openJoin(variables);
}

Lowering::Join Lowering::openJoin(std::span<const int> variables) {
  Join join{listing_.newLabel(), path_, path_, {}};
  join.exit.ended = true;
  // For the moment each has its holder, so that a repetition is passed over.
  for (const int variable : variables) {
    Register& holder = variables_[variable].holder;
    if (holder != kNoRegister) continue;
    holder = listing_.newRegister();
    join.fresh.push({variable, holder});
  }
  for (const Join::Fresh& fresh : join.fresh) variables_[fresh.variable] = {};
  return join;
}

/// Most of these moves are dead, and allocation turns the rest into renamings.
void Lowering::arrive(Join& join) {
  if (path_.ended) return;
  for (const auto [variable, to] : join.fresh) {
    const Register from = variables_[variable].holder;
    listing_.emit({from == kNoRegister ? Opcode::Variable : Opcode::Move, {to, from}});
  }
  listing_.jump(join.label);
  Path& exit = join.exit;
  exit.mayWake = path_.mayWake || (!exit.ended && exit.mayWake);
  exit.bound = exit.bound || path_.bound;
  if (path_.epoch != join.entry.epoch) exit.epoch = ++epochs_;
  exit.ended = false;
}

/// Ends one path to the join, and starts the next at a label.
void Lowering::branch(Join& join, Label label) {
  arrive(join);
  path_ = join.entry;
  for (const Join::Fresh& fresh : join.fresh) variables_[fresh.variable] = {};
  listing_.place(label);
}

void Lowering::closeJoin(Join& join) {
  arrive(join);
  path_ = join.exit;
  for (const auto [variable, holder] : join.fresh) variables_[variable] = {holder};
  listing_.place(join.label);
}

}  // namespace orrery::compiler
