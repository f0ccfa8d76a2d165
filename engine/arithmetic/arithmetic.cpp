// Evaluates expressions that were built at run time, left to right, with an explicit stack.
#include "engine/arithmetic/arithmetic.hpp"

#include <cmath>
#include <unordered_map>

#include "engine/arithmetic/function_table.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

const DialectArithmetic& arithmeticOf(DialectId dialect) {
  constexpr std::array kAll = {&kIsoArithmetic, &kSwiArithmetic};
  static_assert(kAll.size() == kDialects.size());
  return *kAll[static_cast<std::size_t>(dialect)];
}

class Evaluation {
 public:
  Evaluation(Context& context, DialectId dialect)
      : context_(context), dialect_(dialect), unsharedSteps_(context.H / 16) {}

  Number valueOf(Cell expression) {
    Number value = descend(expression);
    while (!waiting_.empty()) {
      Application& innermost = waiting_.top();
      if (innermost.known + 1 < innermost.function->arity) {
        innermost.left = innermost.known == 0 ? value : paired(innermost.left, value);
        value = descend(context_.argument(innermost.term, ++innermost.known));
        continue;
      }
      value = apply(*innermost.function, innermost.known != 0 ? innermost.left : value, value);
      if (meetsSharing() && pure_) [[unlikely]] {
        remember(innermost.term, value);
      }
      waiting_.pop();
    }
    return value;
  }

 private:
  /// A function that waits for an operand.
  struct Application {
    Cell term;
    const Evaluable* function;
    Number left;
    std::uint32_t known;  // operands
  };

  [[gnu::noinline]] Number paired(Number first, Number second) {
    const Cell head = first.toCell(context_);
    return context_.cons(head, second.toCell(context_));
  }

  /// Follows first operands down to a value, and leaves the functions on the way waiting.
  Number descend(Cell term) {
    for (; !context_.isNumber(term); term = context_.argument(term, 0)) {
      if (term.isVariable()) instantiationError(context_);
      const Evaluable* const function =
          term.isBox() ? nullptr
                       : findEvaluable(context_.atoms(), context_.functorOf(term), dialect_);
      if (function == nullptr) return arithmeticOf(dialect_).valueOfOther(context_, term);
      if (function->arity == 0) return apply(*function, 0.0, 0.0);
      if (known_) [[unlikely]] {
        if (const auto found = known_->find(term.bits); found != known_->end())
          return found->second;
      }
      if (waiting_.full()) rejectCycle(term);
      Application& added = waiting_.extend();
      added.term = term;
      added.function = function;
      added.known = 0;
      --unsharedSteps_;
    }
    return Number::of(context_, term);
  }

  Number apply(const Evaluable& function, Number left, Number right) {
    pure_ &= function.pure;
    return function(context_, left, right);
  }

  /// The descent into a cycle repeats itself, so looking whenever the stack doubles is enough.
  void rejectCycle(Cell term) {
    for (const Application& outer : waiting_.items()) {
      if (outer.term == term) typeError(context_, "acyclic_term", waiting_.items().front().term);
    }
  }

  /// True after more steps than the heap has room for compounds. Values are remembered from then
  /// on, since an expression with shared parts may take exponentially many.
  bool meetsSharing() const { return unsharedSteps_ < 0; }

  [[gnu::noinline]] void remember(Cell term, Number value) {
    if (!known_) known_ = std::make_unique<std::unordered_map<std::uint64_t, Number>>();
    known_->emplace(term.bits, value);
  }

  Context& context_;
  DialectId dialect_;
  SmallStack<Application> waiting_;
  std::int64_t unsharedSteps_;
  bool pure_ = true;
  std::unique_ptr<std::unordered_map<std::uint64_t, Number>> known_;
};

/// Most expressions that are built at run time are short sums and products of small integers.
/// Gives none for all others.
Cell quickValue(const Store& store, Cell term, int depth) {
  if (term.isSmallInteger()) return term;
  if (!term.isStructure() || store.cells(term)->arity() != 2 || depth == 0) return {};
  const Cell left = quickValue(store, store.argument(term, 0), depth - 1);
  const Cell right = left ? quickValue(store, store.argument(term, 1), depth - 1) : left;
  if (!right) return {};
  std::int64_t result = 0;
  switch (store.cells(term)->name()) {
    case "+"_atom: result = left.asInteger() + right.asInteger(); break;
    case "-"_atom: result = left.asInteger() - right.asInteger(); break;
    case "*"_atom:
      if (__builtin_mul_overflow(left.asInteger(), right.asInteger(), &result)) return {};
      break;
    default: return {};
  }
  return Cell::fits(result) ? Cell::integer(result) : Cell{};
}

[[gnu::noinline]] Cell valueOfExpression(Context& context, Cell expression, DialectId dialect) {
  constexpr int kQuickDepth = 4;
  const Cell value = quickValue(context, expression, kQuickDepth);
  return value ? value : Evaluation(context, dialect).valueOf(expression).toCell(context);
}

}  // namespace

const Evaluable* findEvaluable(const AtomTable& atoms, Cell functor, DialectId dialect) {
  const Evaluable* own = arithmeticOf(dialect).functions.find(atoms, functor);
  return own != nullptr ? own : kIsoArithmetic.functions.find(atoms, functor);
}

std::span<const Evaluable> standardEvaluables() { return kIsoArithmetic.functions.rows(); }

bool areUnordered(const Store& store, Cell left, Cell right, DialectId dialect) {
  const auto isNan = [&](Cell number) {
    return store.isFloat(number) && std::isnan(store.floatOf(number));
  };
  return (isNan(left) || isNan(right)) && arithmeticOf(dialect).isNanUnordered;
}

Cell evaluate(Context& context, Cell expression, DialectId dialect) {
  expression = context.deref(expression);
  return context.isNumber(expression) ? expression
                                      : valueOfExpression(context, expression, dialect);
}

Cell applyEvaluable(Context& context, const Evaluable& function, Cell left, Cell right) {
  const Number first = function.arity > 0 ? Number::of(context, left) : Number(0.0);
  const Number second = function.arity > 1 ? Number::of(context, right) : first;
  return function(context, first, second).toCell(context);
}

}  // namespace orrery
