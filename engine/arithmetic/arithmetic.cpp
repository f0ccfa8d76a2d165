// Evaluates expressions that were built at run time, left to right, with an explicit stack.
#include "engine/arithmetic/arithmetic.hpp"

#include <unordered_map>

#include "engine/arithmetic/evaluables.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/small_stack.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

class Evaluation {
 public:
  explicit Evaluation(Context& context) : context_(context), unsharedSteps_(context.H / 16) {}

  Number valueOf(Cell expression) {
    Number value = descend(expression);
    while (!waiting_.empty()) {
      Application& innermost = waiting_.top();
      if (innermost.function->arity == 2 && !innermost.hasLeft) {
        innermost.left = value;
        innermost.hasLeft = true;
        value = descend(context_.argument(innermost.term, 1));
        continue;
      }
      value = apply(*innermost.function, innermost.hasLeft ? innermost.left : value, value);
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
    bool hasLeft;
  };

  /// Follows first operands down to a value, and leaves the functions on the way waiting.
  Number descend(Cell term) {
    for (; !term.isNumber(); term = context_.argument(term, 0)) {
      if (term.isVariable()) instantiationError(context_);
      if (term.isList()) return valueOfList(term);
      const Cell functor = context_.functorOf(term);
      const Evaluable* const function = findEvaluable(context_.atoms(), functor);
      if (function == nullptr) typeError(context_, "evaluable", context_.indicator(functor));
      if (function->arity == 0) return apply(*function, 0.0, 0.0);
      if (known_) [[unlikely]] {
        if (const auto found = known_->find(term.bits); found != known_->end())
          return found->second;
      }
      if (waiting_.full()) rejectCycle(term);
      Application& added = waiting_.extend();
      added.term = term;
      added.function = function;
      added.hasLeft = false;
      --unsharedSteps_;
    }
    return Number::of(context_, term);
  }

  Number apply(const Evaluable& function, Number left, Number right) {
    pure_ &= function.pure;
    return function(context_, left, right);
  }

  /// "a" is the code of a, whether it was read as codes or as characters.
  Number valueOfList(Cell list) {
    const Cell element = context_.argument(list, 0);
    const Cell tail = context_.argument(list, 1);
    if (tail == kNil && element.isNumber()) return Number::of(context_, element);
    if (tail == kNil && element.isAtom() && context_.atoms().length(element.asAtom()) == 1) {
      return Cell::integer(syntax::firstCharacter(context_.text(element)).code);
    }
    if (tail == kNil && element.isVariable()) instantiationError(context_);
    typeError(context_, "evaluable", context_.indicator(kListFunctor));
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

[[gnu::noinline]] Cell valueOfExpression(Context& context, Cell expression) {
  constexpr int kQuickDepth = 4;
  const Cell value = quickValue(context, expression, kQuickDepth);
  return value ? value : Evaluation(context).valueOf(expression).toCell(context);
}

}  // namespace

Cell evaluate(Context& context, Cell expression) {
  expression = context.deref(expression);
  return expression.isNumber() ? expression : valueOfExpression(context, expression);
}

Cell applyEvaluable(Context& context, const Evaluable& function, Cell left, Cell right) {
  const Number first = function.arity > 0 ? Number::of(context, left) : Number(0.0);
  const Number second = function.arity > 1 ? Number::of(context, right) : Number(0.0);
  return function(context, first, second).toCell(context);
}

}  // namespace orrery
