// From a linear form to a propagator, and back.
#include <cmath>

#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/linear.hpp"

namespace orrery::fd {
namespace {

using Term = LinearForm::Term;

constexpr std::size_t kLongestSum = 64;
constexpr std::size_t kTermsInGroup = 16;

struct LinearConstraint {
  LinearForm form;
  Relation relation;
  Variable truth;

  /// Replaces `form =< 0` by `form > 0`, and so on.
  void negate() {
    if (relation != Relation::AtMost) {
      relation = relation == Relation::Equal ? Relation::Unequal : Relation::Equal;
      return;
    }
    for (Term& term : form.terms) term.coefficient = -term.coefficient;
    form.constant = 1 - form.constant;
  }
};

std::size_t termsOf(const Solver& solver, Propagator self) { return solver.dataCount(self) - 2; }

LinearConstraint constraintOf(const Solver& solver, Propagator self) {
  const std::size_t terms = termsOf(solver, self);
  LinearConstraint constraint{
      {.constant = -solver.number<Integer>(solver.data(self, terms))},
      static_cast<Relation>(solver.data(self, terms + 1).asInteger()),
      solver.count(self) > terms ? solver.variable(self, terms) : Variable{}};
  for (std::size_t index = 0; index < terms; ++index) {
    constraint.form.terms.push_back(
        {solver.number<Integer>(solver.data(self, index)), solver.variable(self, index)});
  }
  return constraint;
}

/// Divides by the coefficients' common divisor, and makes the first of an equation positive.
/// An equation that has no integer solution loses its terms.
void reduce(LinearForm& form, Relation relation) {
  if (form.terms.empty()) return;
  Integer divisor = 0;
  for (const Term& term : form.terms) divisor = greatestCommonDivisor(divisor, term.coefficient);
  if (relation != Relation::AtMost) {
    if (!divides(divisor, form.constant)) return form.terms.clear();
    divisor = divisor * form.terms.front().coefficient.sign();
  }
  if (divisor == 1) return;
  for (Term& term : form.terms) term.coefficient = floorDivide(term.coefficient, divisor);
  form.constant = ceilDivide(form.constant, divisor);
}

bool narrowAlone(Solver& solver, const LinearForm& form, Relation relation) {
  const auto& [coefficient, variable] = form.terms.front();
  if (relation == Relation::Equal) return solver.fix(variable, -form.constant);
  if (relation == Relation::Unequal) return solver.remove(variable, -form.constant);
  return coefficient > 0 ? solver.atMost(variable, -form.constant)
                         : solver.atLeast(variable, form.constant);
}

Kind kindFor(const LinearConstraint& constraint) {
  const std::vector<Term>& terms = constraint.form.terms;
  const bool isUnitPair =
      terms.size() == 2 && terms[0].coefficient == 1 && magnitude(terms[1].coefficient) == 1;
  if (constraint.relation == Relation::AtMost) {
    if (constraint.truth) return terms.size() == 2 ? Kind::WhetherAtMost2 : Kind::WhetherAtMost;
    return terms.size() == 2 ? Kind::AtMost2 : Kind::AtMost;
  }
  if (constraint.truth) return terms.size() == 1 ? Kind::WhetherValue : Kind::WhetherEqual;
  if (constraint.relation == Relation::Unequal) {
    return isUnitPair && terms[1].coefficient < 0 ? Kind::Differ : Kind::Unequal;
  }
  if (terms.size() == 2) return isUnitPair ? Kind::Equal2 : Kind::Scaled;
  return terms.size() == 3 ? Kind::Equal3 : Kind::Equal;
}

Trigger triggerFor(const LinearConstraint& constraint, const Term& term) {
  const std::size_t terms = constraint.form.terms.size();
  if (constraint.relation == Relation::AtMost) {
    if (constraint.truth) return Trigger::Bounds;
    return term.coefficient > 0 ? Trigger::Min : Trigger::Max;
  }
  if (constraint.relation == Relation::Unequal && !constraint.truth) return Trigger::Fixed;
  return terms <= 3 ? Trigger::Any : Trigger::Bounds;
}

void addPropagator(Solver& solver, const LinearConstraint& constraint) {
  const auto& [form, relation, truth] = constraint;
  std::vector<Variable> variables;
  std::vector<Cell> data;
  variables.reserve(form.terms.size() + 1);
  data.reserve(form.terms.size() + 2);
  for (const Term& term : form.terms) {
    variables.push_back(term.variable);
    data.push_back(term.coefficient.toCell(solver.context));
  }
  if (truth) variables.push_back(truth);
  data.push_back((-form.constant).toCell(solver.context));
  data.push_back(Cell::natural(static_cast<std::uint64_t>(relation)));
  const Propagator added = solver.add(kindFor(constraint), variables, data);
  for (const Term& term : form.terms)
    solver.watch(added, term.variable, triggerFor(constraint, term));
  if (truth) solver.watch(added, truth, Trigger::Fixed);
}

/// In `2X + 4Y = Z`, Z is even. Bounds show that only once the multiples have a sum of their own.
/// Returns the common divisor of all terms but one, or 1.
Integer takeMultiples(LinearForm& form, LinearForm& multiples) {
  std::vector<Term>& terms = form.terms;
  if (terms.size() < 3) return 1;
  std::vector<Integer> ofLater(terms.size(), 0);
  for (std::size_t index = terms.size() - 1; index > 0; --index) {
    ofLater[index - 1] = greatestCommonDivisor(ofLater[index], terms[index].coefficient);
  }
  Integer ofEarlier = 0;
  for (std::size_t odd = 0; odd < terms.size(); ++odd) {
    Integer divisor = greatestCommonDivisor(ofEarlier, ofLater[odd]);
    ofEarlier = greatestCommonDivisor(ofEarlier, terms[odd].coefficient);
    if (divisor == 1) continue;
    multiples.terms = std::exchange(terms, {terms[odd]});
    multiples.terms.erase(multiples.terms.begin() + static_cast<std::ptrdiff_t>(odd));
    for (Term& term : multiples.terms) term.coefficient = floorDivide(term.coefficient, divisor);
    return divisor;
  }
  return 1;
}

/// Replaces the terms with the sums of groups of them. One change then costs a few short sums, and
/// not one long one.
bool groupTerms(Solver& solver, LinearForm& form) {
  std::vector<Term> sums;
  for (std::size_t first = 0; first < form.terms.size(); first += kTermsInGroup) {
    const auto group =
        std::span(form.terms).subspan(first, std::min(kTermsInGroup, form.terms.size() - first));
    LinearForm definition{{group.begin(), group.end()}};
    definition.terms.push_back({-1, sums.emplace_back(Term{1, solver.auxiliary()}).variable});
    if (!postLinear(solver, std::move(definition), Relation::Equal)) return false;
  }
  form.terms = std::move(sums);
  return true;
}

/// Of the terms whose coefficients have this sign, made positive, plus a constant.
Cell sideOf(Solver& solver, const LinearForm& form, int sign, const Integer& constant) {
  Store& store = solver.context;
  Cell sum{};
  const auto add = [&](Cell term) { sum = sum ? store.compound("+"_atom, {sum, term}) : term; };
  for (const auto& [coefficient, variable] : form.terms) {
    if (coefficient.sign() != sign) continue;
    const Cell term = solver.termOf(variable);
    const Integer factor = magnitude(coefficient);
    add(factor == 1 ? term : store.compound("*"_atom, {factor.toCell(store), term}));
  }
  if (constant != 0 || !sum) add(constant.toCell(store));
  return sum;
}

Cell goalOf(Solver& solver, LinearForm form, Relation relation) {
  const auto positives =
      std::ranges::count_if(form.terms, [](const Term& term) { return term.coefficient > 0; });
  const auto negatives = std::ssize(form.terms) - positives;
  const auto compared = [&](std::string_view name, int left, bool isConstantLeft) {
    const Integer constant = form.constant * left;
    return solver.context.compound(name,
                                   {sideOf(solver, form, left, isConstantLeft ? constant : 0),
                                    sideOf(solver, form, -left, isConstantLeft ? 0 : -constant)});
  };
  if (relation == Relation::Unequal) return compared("#\\=", 1, false);
  if (relation == Relation::AtMost) {
    const bool isTurned = positives == 0 || (form.terms.size() == 2 && form.constant == 0);
    return isTurned && negatives != 0 ? compared("#>=", -1, false) : compared("#=<", 1, false);
  }
  if (positives != negatives) return compared("#=", positives > negatives ? 1 : -1, false);
  const bool isScaled = magnitude(form.terms.back().coefficient) != 1;
  return compared("#=", form.constant < 0 || (form.constant == 0 && isScaled) ? -1 : 1, true);
}

bool isEntailed(const Solver& solver, const LinearForm& form, Relation relation) {
  if (relation != Relation::AtMost) return false;
  Integer most = form.constant;
  for (const auto& [coefficient, variable] : form.terms) {
    most += coefficient *
            (coefficient > 0 ? solver.max<Integer>(variable) : solver.min<Integer>(variable));
  }
  return most <= 0;
}

}  // namespace

void LinearForm::add(const LinearForm& other, const Integer& factor) {
  for (const Term& term : other.terms) terms.push_back({term.coefficient * factor, term.variable});
  constant += other.constant * factor;
}

void LinearForm::simplify(const Solver& solver) {
  constexpr std::size_t kFew = 16;
  std::optional<FlatMap<Offset, std::size_t>> places;
  if (terms.size() > kFew) places.emplace();
  std::size_t kept = 0;
  for (const Term& term : terms) {
    if (solver.isFixed(term.variable)) {
      constant += term.coefficient * solver.min<Integer>(term.variable);
      continue;
    }
    std::size_t place = places ? places->try_emplace(term.variable.record, kept).first->second : 0;
    while (place < kept && terms[place].variable != term.variable) ++place;
    if (place < kept) {
      terms[place].coefficient += term.coefficient;
    } else {
      terms[kept++] = term;
    }
  }
  terms.resize(kept);
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
}

bool postLinear(Solver& solver, LinearForm given, Relation asked, Variable whether) {
  LinearConstraint constraint{std::move(given), asked, whether};
  auto& [form, relation, truth] = constraint;
  if (truth && solver.isFixed(truth)) {
    if (solver.min(std::exchange(truth, {})) == 0) constraint.negate();
  }
  form.simplify(solver);
  reduce(form, relation);
  if (form.terms.empty()) {
    const bool holds = relation == Relation::AtMost
                           ? form.constant <= 0
                           : (form.constant == 0) == (relation == Relation::Equal);
    return truth ? solver.fix(truth, std::int64_t{holds}) : holds;
  }
  if (form.terms.size() == 1) {
    if (!truth) return narrowAlone(solver, form, relation);
    // So that the propagator for two terms serves.
    if (relation == Relation::AtMost) form.terms.push_back({1, solver.constant(0)});
  }
  if (form.terms.size() > kLongestSum) {
    return groupTerms(solver, form) && postLinear(solver, std::move(form), relation, truth);
  }
  if (LinearForm multiples; relation == Relation::Equal && !truth) {
    if (const Integer divisor = takeMultiples(form, multiples); divisor != 1) {
      const Variable sum = solver.auxiliary();
      multiples.terms.push_back({-1, sum});
      form.terms.push_back({divisor, sum});
      return postLinear(solver, std::move(multiples), relation) &&
             postLinear(solver, std::move(form), relation);
    }
  }
  addPropagator(solver, constraint);
  return true;
}

bool restateLinear(Solver& solver, Propagator self) {
  auto [form, relation, truth] = constraintOf(solver, self);
  return postLinear(solver, std::move(form), relation, truth);
}

Cell describeLinear(Solver& solver, Propagator self) {
  LinearConstraint constraint = constraintOf(solver, self);
  auto& [form, relation, truth] = constraint;
  if (truth && solver.isFixed(truth)) {
    if (solver.min(std::exchange(truth, {})) == 0) constraint.negate();
  }
  form.simplify(solver);
  if (form.terms.empty() || (!truth && isEntailed(solver, form, relation))) return {};
  const Cell goal = goalOf(solver, form, relation);
  return truth ? reifiedGoal(solver, goal, truth) : goal;
}

bool linearFitsSmall(const Solver& solver, Propagator self) {
  const auto size = [](Cell number) {
    return number.isSmallInteger() ? std::abs(static_cast<double>(number.asInteger())) + 1 : 0x1p61;
  };
  const std::size_t terms = termsOf(solver, self);
  double total = size(solver.data(self, terms));
  for (std::size_t index = 0; index < terms; ++index) {
    const Variable each = solver.variable(self, index);
    total += size(solver.data(self, index)) * std::max(size(solver.field(each, Variable::Min)),
                                                       size(solver.field(each, Variable::Max)));
  }
  return total < 0x1p60;
}

}  // namespace orrery::fd
