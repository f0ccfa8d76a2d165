#include "builtins/constraints/expressions.hpp"

#include "builtins/common/flags.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/constraints/propagators/linear.hpp"
#include "builtins/constraints/propagators/posting.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::fd {
namespace {

/// Sums nest to any depth. Other functions that lie deeper than this are put off, for the C++
/// stack.
constexpr int kDeepest = 100;
/// A shift by a constant up to this is a product or a quotient.
constexpr std::int64_t kLongestPlainShift = 1024;

LinearForm formOf(Variable variable) { return {{{1, variable}}}; }

class Translator {
 public:
  Translator(Solver& solver, bool isReified)
      : solver_(solver), store_(solver.context), isReified_(isReified) {}

  /// If the term is a function that needs a variable for its result, it takes `result`, if any.
  void add(LinearForm& form, Cell term, const Integer& factor, Cell result = {}) {
    std::vector<std::pair<Cell, Integer>> pending;
    for (Integer times = factor;; result = {}) {
      term = store_.deref(term);
      solver_.spend(1);
      if (const Cell next = term.isStructure() ? enterLinear(form, term, times, pending) : Cell{}) {
        term = next;
        continue;
      }
      addLeaf(form, term, times, result);
      if (pending.empty()) return;
      std::tie(term, times) = std::move(pending.back());
      pending.pop_back();
    }
  }

  LinearForm translate(Cell term) {
    LinearForm form;
    add(form, term, 1);
    form.simplify(solver_);
    return form;
  }

  bool post(LinearForm form, Relation relation, Variable truth) {
    while (!postponed_.empty()) {
      const auto [variable, term] = postponed_.back();
      postponed_.pop_back();
      define(variable, translate(term));
    }
    if (!holds_) return false;
    if (defined_.terms.empty()) return postLinear(solver_, std::move(form), relation, truth);
    const Variable ifDefined = truthOf(std::move(form), relation);
    addCondition(ifDefined);
    return holds_ && postLinear(solver_, defined_, Relation::AtMost, truth);
  }

 private:
  /// If the term is a sum or the like, returns the part to go on with, and sets its factor.
  Cell enterLinear(LinearForm& form, Cell term, Integer& factor,
                   std::vector<std::pair<Cell, Integer>>& pending) {
    const Cell functor = store_.functorOf(term);
    const auto operand = [&](std::size_t index) { return store_.argument(term, index); };
    if (functor == Cell::functor("+"_atom, 2) || functor == Cell::functor("-"_atom, 2)) {
      pending.emplace_back(operand(1), functor.name() == "+"_atom ? factor : -factor);
      solver_.claim(pending.size() * sizeof(pending.front()));
      return operand(0);
    }
    if (functor == Cell::functor("-"_atom, 1) || functor == Cell::functor("\\"_atom, 1)) {
      factor = -factor;
      if (functor.name() == "\\"_atom) form.constant += factor;
      return operand(0);
    }
    for (std::size_t side = 0; side < 2 && functor == Cell::functor("*"_atom, 2); ++side) {
      if (!store_.isInteger(operand(side))) continue;
      factor = product(factor, Integer::of(store_, operand(side)));
      return operand(1 - side);
    }
    return {};
  }

  void addLeaf(LinearForm& form, Cell term, const Integer& factor, Cell result) {
    if (store_.hasFunctor(term, "#"_atom, 1) || store_.hasFunctor(term, "?"_atom, 1)) {
      term = store_.argument(term, 0);
      if (!term.isVariable() && !store_.isInteger(term)) typeError(store_, "integer", term);
    } else if (term.isVariable() && isMonotonic_) {
      instantiationError(store_);
    }
    if (term.isVariable()) {
      form.terms.push_back({factor, solver_.variableFor(term)});
      solver_.claim(form.terms.size() * sizeof(form.terms.front()));
    } else if (store_.isInteger(term)) {
      form.constant += product(factor, Integer::of(store_, term));
    } else if (depth_ == kDeepest) {
      form.terms.push_back({factor, postponed_.emplace_back(solver_.auxiliary(), term).first});
    } else {
      ++depth_;
      form.add(call(term, result), factor);
      --depth_;
    }
  }

  Integer product(const Integer& left, const Integer& right) const {
    if (!left.isSmall() || !right.isSmall()) requireIntegerRoom(store_, left.bits() + right.bits());
    return left * right;
  }

  LinearForm call(Cell term, Cell result) {
    const Cell functor = term.isStructure() ? store_.functorOf(term) : Cell::functor("[]"_atom, 0);
    const Atom name = functor.name();
    const bool isKnown = isGeneralFunction(functor) || functor == Cell::functor("abs"_atom, 1) ||
                         (functor.arity() == 2 && (name == "*"_atom || name == "min"_atom ||
                                                   name == "max"_atom || name == "rdiv"_atom));
    if (!isKnown) domainError(store_, "clpfd_expression", term);
    const LinearForm x = translate(store_.argument(term, 0));
    if (name == "*"_atom && store_.identical(store_.argument(term, 0), store_.argument(term, 1))) {
      return square(x, result);
    }
    const LinearForm y = functor.arity() == 2 ? translate(store_.argument(term, 1)) : LinearForm{};
    if (name == "*"_atom) return times(x, y, result);
    if (name == "rdiv"_atom) return exactQuotient(x, y);
    return isGeneralFunction(functor) ? general(name, x, y, result) : select(name, x, y, result);
  }

  LinearForm square(const LinearForm& x, Cell result) {
    if (x.terms.empty()) return {{}, product(x.constant, x.constant)};
    const Variable operand = variableOf(x);
    const Variable z = resultVariable(result);
    postTimes(solver_, operand, operand, z);
    return formOf(z);
  }

  LinearForm times(const LinearForm& x, const LinearForm& y, Cell result) {
    if (x.terms.empty() || y.terms.empty()) {
      product(x.constant, y.constant);
      LinearForm scaled;
      scaled.add(x.terms.empty() ? y : x, x.terms.empty() ? x.constant : y.constant);
      return scaled;
    }
    const Variable first = variableOf(x);
    const Variable second = variableOf(y);
    const Variable z = resultVariable(result);
    postTimes(solver_, first, second, z);
    return formOf(z);
  }

  /// For abs, min and max.
  LinearForm select(Atom name, const LinearForm& x, const LinearForm& y, Cell result) {
    if (x.terms.empty() && y.terms.empty()) {
      if (name == "abs"_atom) return {{}, magnitude(x.constant)};
      return (name == "max"_atom) == (x.constant > y.constant) ? x : y;
    }
    const Variable first = variableOf(x);
    const Variable z = resultVariable(result);
    if (name == "abs"_atom) {
      postAbsolute(solver_, first, z);
    } else {
      postExtreme(solver_, name == "max"_atom, first, variableOf(y), z);
    }
    return formOf(z);
  }

  LinearForm general(Atom name, const LinearForm& x, const LinearForm& y, Cell result) {
    if (x.terms.empty() && y.terms.empty()) {
      const std::optional<Integer> value = applyFunction(store_, name, x.constant, y.constant);
      if (!value) require({{}, 1}, Relation::AtMost);
      return {{}, value.value_or(0)};
    }
    if (y.terms.empty()) {
      if (y.constant == 1 && (name == "^"_atom || name == "//"_atom || name == "div"_atom))
        return x;
      if (y.constant == 2 && name == "^"_atom) return square(x, result);
      if ((name == "<<"_atom || name == ">>"_atom) && magnitude(y.constant) <= kLongestPlainShift) {
        const LinearForm factor{{}, power(Integer(2), magnitude(y.constant).small())};
        return (name == "<<"_atom) == (y.constant >= 0) ? times(x, factor, result)
                                                        : general("div"_atom, x, factor, result);
      }
    }
    Variable first = variableOf(x);
    Variable second = variableOf(y);
    if (isReified_) makeHarmless(name, first, second);
    const Variable z = resultVariable(result);
    holds_ = holds_ && postFunction(solver_, name, first, second, z);
    return formOf(z);
  }

  LinearForm exactQuotient(const LinearForm& x, const LinearForm& y) {
    if (isReified_ || (x.terms.empty() && y.terms.empty())) {
      require(general("mod"_atom, x, y, {}), Relation::Equal);
      return general("div"_atom, x, y, {});
    }
    LinearForm quotient = formOf(solver_.auxiliary());
    LinearForm difference = times(quotient, y, {});
    difference.add(x, -1);
    require(difference, Relation::Equal);
    require(y, Relation::Unequal);
    return quotient;
  }

  /// Replaces an operand with one that equals it wherever the function is defined.
  void makeHarmless(Atom name, Variable& x, Variable& y) {
    const auto keptIf = [this](Variable operand, Variable isDefined, std::int64_t otherwise) {
      addCondition(isDefined);
      const Variable kept = solver_.auxiliary();
      const Variable choice = variableOf({{{1, isDefined}}, 1});
      holds_ = holds_ &&
               postElement(solver_, choice, std::array{solver_.constant(otherwise), operand}, kept);
      return kept;
    };
    if (hasOneOperand(name)) {
      const std::int64_t least = name == "popcount"_atom ? 0 : 1;
      if (solver_.min<Integer>(x) >= least) return;
      x = keptIf(x, truthOf({{{-1, x}}, least}, Relation::AtMost), 1);
    } else if (name == "^"_atom) {
      if (solver_.min<Integer>(y) >= 0) return;
      const Variable isUnit = solver_.auxiliary(0, 1);
      postWhetherIn(solver_, x, Domain({{-1, -1}, {1, 1}}), isUnit);
      const Variable isNatural = truthOf({{{-1, y}}}, Relation::AtMost);
      y = keptIf(y, truthOf({{{-1, isUnit}, {-1, isNatural}}, 1}, Relation::AtMost), 0);
    } else if (isDivision(name) && solver_.contains(y, Integer(0))) {
      y = keptIf(y, truthOf(formOf(y), Relation::Unequal), 1);
    }
  }

  /// The expression has a value only if this holds.
  void require(LinearForm form, Relation relation) {
    if (isReified_) return addCondition(truthOf(std::move(form), relation));
    holds_ = holds_ && postLinear(solver_, std::move(form), relation);
  }
  void addCondition(Variable truth) { defined_.add({{{-1, truth}}, 1}, 1); }
  Variable truthOf(LinearForm form, Relation relation) {
    const Variable truth = solver_.auxiliary(0, 1);
    holds_ = holds_ && postLinear(solver_, std::move(form), relation, truth);
    return truth;
  }

  Variable resultVariable(Cell result) {
    return result ? solver_.variableFor(store_.deref(result)) : solver_.auxiliary();
  }
  Variable variableOf(const LinearForm& form) {
    if (form.terms.empty()) return solver_.constant(form.constant);
    if (form.terms.size() == 1 && form.terms[0].coefficient == 1 && form.constant == 0) {
      return form.terms[0].variable;
    }
    const Variable variable = solver_.auxiliary();
    define(variable, form);
    return variable;
  }
  void define(Variable variable, LinearForm form) {
    form.terms.push_back({-1, variable});
    holds_ = holds_ && postLinear(solver_, std::move(form), Relation::Equal);
  }

  Solver& solver_;
  Store& store_;
  const bool isReified_;
  const bool isMonotonic_ = isMonotonic(solver_.context);
  /// False once a domain has become empty. The rest is still read, for its errors.
  bool holds_ = true;
  int depth_ = 0;
  /// The number of conditions that are false.
  LinearForm defined_;
  std::vector<std::pair<Variable, Cell>> postponed_;
};

bool postEquation(Solver& solver, Cell left, Cell right) {
  Store& store = solver.context;
  if (left.isCompound() || (right.isVariable() && !left.isVariable())) std::swap(left, right);
  Translator translator(solver, false);
  LinearForm form;
  translator.add(form, right, -1, left.isVariable() || store.isInteger(left) ? left : Cell{});
  left = store.deref(left);
  if (form.terms.empty() && left.tag() == Tag::Reference && !isMonotonic(solver.context)) {
    // As is/2: the variable needs no record.
    store.bind(left, (-form.constant).toCell(store));
    return translator.post({}, Relation::Equal, {});
  }
  translator.add(form, left, 1);
  return translator.post(std::move(form), Relation::Equal, {});
}

/// abs(X) #\= C needs no variable for the absolute value.
bool postUnequalDistance(Solver& solver, Cell operand, const Integer& distance) {
  Translator translator(solver, false);
  LinearForm above = translator.translate(operand);
  if (distance < 0) return translator.post({}, Relation::Equal, {});
  LinearForm below = above;
  above.constant -= distance;
  below.constant += distance;
  return translator.post(std::move(above), Relation::Unequal, {}) &&
         (distance == 0 || postLinear(solver, std::move(below), Relation::Unequal));
}

}  // namespace

bool isMonotonic(const Context& context) {
  const auto& flags = context.prolog().flags().created;
  const auto flag = flags.find(std::string_view("clpfd_monotonic"));
  return flag != flags.end() && flag->second.value.cells().front() == "true"_cell;
}

bool postComparison(Solver& solver, Atom comparison, Cell left, Cell right, Variable truth) {
  Store& store = solver.context;
  for (const Cell side : {left, right}) {
    if (!isAcyclic(store, side)) domainError(store, "clpfd_expression", side);
  }
  if (truth && solver.min(truth) == 1) truth = {};
  if (comparison == "=:="_atom && !truth) return postEquation(solver, left, right);
  if (comparison == "=\\="_atom && !truth) {
    if (store.isInteger(left)) std::swap(left, right);
    if (store.hasFunctor(left, "abs"_atom, 1) && store.isInteger(right)) {
      return postUnequalDistance(solver, store.argument(left, 0), Integer::of(store, right));
    }
  }
  const int sign = comparison == ">"_atom || comparison == ">="_atom ? -1 : 1;
  Translator translator(solver, static_cast<bool>(truth));
  LinearForm form{.constant = comparison == ">"_atom || comparison == "<"_atom ? 1 : 0};
  translator.add(form, left, sign);
  translator.add(form, right, -sign);
  const Relation relation = comparison == "=:="_atom    ? Relation::Equal
                            : comparison == "=\\="_atom ? Relation::Unequal
                                                        : Relation::AtMost;
  return translator.post(std::move(form), relation, truth);
}

}  // namespace orrery::fd
