// Quotients, remainders, powers and the operations on bits, all by one method.
//
// Each function says only what its results can be over a box of operands, in which neither changes
// its sign. That narrows the result. An operand is narrowed by searching, with bisection, for its
// first and last values at which a result is still possible. This is box consistency (Benhamou,
// McAllester and Van Hentenryck, 1994).
#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/posting.hpp"
#include "engine/arithmetic/integers.hpp"

namespace orrery::fd {
namespace {

/// A run stops after so many rounds, since a remainder can lose one value in each.
constexpr int kMostRounds = 64;
/// While the result is unbounded, a power that is longer than this counts as infinite.
constexpr std::int64_t kLongPowerBits = 1 << 16;

bool isPoint(const Interval& interval) { return interval.low == interval.high; }
bool isOdd(const Integer& value) { return !divides(Integer(2), value); }
Integer twoTo(std::int64_t exponent) { return power(Integer(2), exponent); }

Interval nothing() { return {1, 0}; }
Interval hull(const Interval& first, const Interval& second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

/// The results of one function over a box. x is negative or else not, and y has one sign or is 0.
class Estimate {
 public:
  /// A result of more than `longBits` bits need not be worked out.
  Estimate(Store& store, Atom name, std::int64_t longBits)
      : store_(store), name_(name), longBits_(longBits) {}

  Interval operator()(const Interval& x, const Interval& y) const {
    if (isDivision(name_) && y.low == 0) return nothing();
    switch (name_) {
      case "//"_atom: return quotients(x, y, true);
      case "div"_atom: return quotients(x, y, false);
      case "rem"_atom: return remainders(x, y, true);
      case "mod"_atom: return remainders(x, y, false);
      case "^"_atom: return powers(x, y);
      case "<<"_atom: return shifts(x, y);
      case ">>"_atom: return shifts(x, -y);
      default: break;
    }
    if (isPoint(x) && isPoint(y)) {
      const std::optional<Integer> result = applyFunction(store_, name_, x.low, y.low);
      return result ? Interval{*result, *result} : nothing();
    }
    return hasOneOperand(name_) ? bitCounts(x) : bitwise(x, y);
  }

 private:
  /// For a function that only rises or only falls with each operand.
  template <class Corner>
  static Interval overCorners(const Interval& x, const Interval& y, Corner corner) {
    const auto along = [&](const Integer& second) {
      return isPoint(x) ? corner(x.low, second)
                        : hull(corner(x.low, second), corner(x.high, second));
    };
    return isPoint(y) ? along(y.low) : hull(along(y.low), along(y.high));
  }

  static Interval quotients(const Interval& x, const Interval& y, bool truncates) {
    const bool roundsUp = truncates && (x.low < 0) != (y.low < 0);
    return overCorners(x, y, [&](const Integer& dividend, const Integer& divisor) {
      const Integer quotient =
          roundsUp ? ceilDivide(dividend, divisor) : floorDivide(dividend, divisor);
      return Interval{quotient, quotient};
    });
  }

  static Interval remainders(const Interval& x, const Interval& y, bool truncates) {
    const Integer largest = std::max(-y.low, y.high) - 1;
    Interval all = (truncates ? x.low : y.low) < 0 ? Interval{-largest, 0} : Interval{0, largest};
    if (truncates || (x.low < 0) == (y.low < 0)) {
      all = {std::max(all.low, std::min<Integer>(x.low, 0)),
             std::min(all.high, std::max<Integer>(x.high, 0))};
    }
    const Interval quotient = quotients(x, y, truncates);
    if (!isPoint(quotient)) return all;
    const auto [least, most] = std::minmax({quotient.low * y.low, quotient.low * y.high});
    return {std::max(all.low, x.low - most), std::min(all.high, x.high - least)};
  }

  /// Of a base that is not negative, and a positive exponent.
  Interval onePower(const Integer& base, const Integer& exponent) const {
    if (base <= 1) return {base, base};
    if (!base.isFinite() || exponent * (base.bits() - 1) > longBits_) {
      return {twoTo(longBits_), Integer::infinity()};
    }
    const Integer result = power(base, exponent.small());
    return {result, result};
  }

  Interval powers(const Interval& x, const Interval& y) const {
    if (y.low == 0) return {1, 1};
    const Interval base = x.low < 0 ? -x : x;
    Interval sizes = base.low <= 1 && base.high >= 1 ? Interval{1, 1} : nothing();
    if (y.low > 0) {
      sizes = overCorners(base, y, [this](const Integer& first, const Integer& second) {
        return onePower(first, second);
      });
    }
    if (x.low >= 0 || sizes.empty()) return sizes;
    if (!isPoint(y)) return hull(-sizes, sizes);
    return isOdd(y.low) ? -sizes : sizes;
  }

  Interval shifts(const Interval& x, const Interval& y) const {
    return overCorners(x, y, [this](const Integer& value, const Integer& count) -> Interval {
      if (value == 0 || !value.isFinite()) return {value, value};
      if (count > 0) {
        const Interval factor = onePower(2, count);
        const auto [low, high] = std::minmax({value * factor.low, value * factor.high});
        return {low, high};
      }
      const Integer result =
          floorDivide(value, twoTo(std::min<Integer>(-count, value.bits()).small()));
      return {result, result};
    });
  }

  Interval bitCounts(const Interval& x) const {
    if (x.high < 1) return nothing();
    const Integer length = x.high.isFinite() ? Integer(x.high.bits()) : x.high;
    if (name_ == "popcount"_atom) return {std::min<Integer>(x.low, 1), length};
    return {name_ == "msb"_atom ? std::max<std::int64_t>(x.low.bits() - 1, 0) : 0, length - 1};
  }

  Interval bitwise(const Interval& x, const Interval& y) const {
    const Integer largest = std::max({-x.low - 1, x.high, -y.low - 1, y.high});
    const Integer ones = largest.isFinite() ? twoTo(largest.bits()) - 1 : largest;
    const bool xIsNegative = x.low < 0;
    const bool yIsNegative = y.low < 0;
    if (name_ == "xor"_atom)
      return xIsNegative == yIsNegative ? Interval{0, ones} : Interval{-ones - 1, -1};
    if (name_ == "/\\"_atom) {
      if (xIsNegative != yIsNegative) return {0, std::max(x.high, y.high)};
      return {xIsNegative ? -ones - 1 : 0, std::min(x.high, y.high)};
    }
    if (xIsNegative != yIsNegative) return {std::min(x.low, y.low), -1};
    return {std::max(x.low, y.low), xIsNegative ? -1 : ones};
  }

  Store& store_;
  Atom name_;
  std::int64_t longBits_;
};

class Narrowing {
 public:
  Narrowing(Solver& solver, Propagator self)
      : solver_(solver),
        name_(solver.data(self, 0).asAtom()),
        x_(solver.variable(self, 0)),
        y_(solver.variable(self, 1)),
        z_(solver.variable(self, 2)),
        bits_(longestBound()),
        estimate_(solver.context, name_, bits_ + 2 + (solver.isFinite(z_) ? 0 : kLongPowerBits)) {}

  Status run() {
    if (x_ == y_) {
      if (isDivision(name_) || name_ == "xor"_atom) {
        return retireIf(solver_.fix(z_, Integer(isQuotient() ? 1 : 0)));
      }
      if (name_ == "/\\"_atom || name_ == "\\/"_atom) return solver_.equate(z_, x_);
    }
    const Status status = narrowBounds();
    if (status == Status::Waiting && isOwnRemainder()) return solver_.equate(z_, x_);
    const bool hasGaps = solver_.mayHaveHoles(x_) || solver_.mayHaveHoles(z_);
    if (status != Status::Waiting || !isQuotient() || !solver_.isFixed(y_) || !hasGaps)
      return status;
    return carryGaps() ? narrowBounds() : Status::Failed;
  }

 private:
  bool isQuotient() const { return name_ == "//"_atom || name_ == "div"_atom; }

  /// Whether every quotient is zero. Then, while posting, the remainder can become the dividend.
  bool isOwnRemainder() const {
    if (solver_.isLabeling() || (name_ != "mod"_atom && name_ != "rem"_atom)) return false;
    const auto [xLow, xHigh] = solver_.bounds<Integer>(x_);
    const auto [yLow, yHigh] = solver_.bounds<Integer>(y_);
    if (name_ == "rem"_atom) return std::max(-xLow, xHigh) < std::max(yLow, -yHigh);
    return (xLow >= 0 && xHigh < yLow) || (xHigh <= 0 && xLow > yHigh);
  }

  /// By a fixed divisor, each interval of dividends has an interval of quotients, and the reverse.
  bool carryGaps() {
    const Interval y = solver_.bounds<Integer>(y_);
    if (solver_.mayHaveHoles(x_)) {
      const Domain dividends = solver_.domain(x_);
      std::vector<Interval> quotients;
      for (const Interval& part : dividends.intervals()) {
        forEachEstimate(part, y, [&](const Interval& each) { quotients.push_back(each); });
      }
      if (!solver_.keep(z_, Domain(std::move(quotients)))) return false;
    }
    if (!solver_.mayHaveHoles(z_)) return true;
    // With a positive divisor. Only division towards zero has remainders below zero.
    const Integer size = magnitude(y.low);
    const Domain quotients = solver_.domain(z_);
    std::vector<Interval> dividends;
    for (const auto& [low, high] : quotients.intervals()) {
      const bool truncates = name_ == "//"_atom;
      const Interval part{low * size - (truncates && low <= 0 ? size - 1 : 0),
                          high * size + (truncates && high < 0 ? 0 : size - 1)};
      dividends.push_back(y.low < 0 ? -part : part);
    }
    return solver_.keep(x_, Domain(std::move(dividends)));
  }

  Status narrowBounds() {
    for (int round = 0;; ++round) {
      const Interval x = solver_.bounds<Integer>(x_);
      const Interval y = solver_.bounds<Integer>(y_);
      Interval results = nothing();
      forEachEstimate(x, y, [&](const Interval& each) { results = hull(results, each); });
      if (!solver_.within(z_, results.low, results.high)) return Status::Failed;
      if (isPoint(x) && isPoint(y)) {
        const std::optional<Integer> exact =
            isPoint(results) ? results.low : applyFunction(solver_.context, name_, x.low, y.low);
        return retireIf(exact && solver_.fix(z_, *exact));
      }
      const bool isTotal = name_ != "^"_atom || y.low >= 0;
      if (isTotal && isPoint(results)) return Status::Entailed;
      const bool allowsAll =
          isTotal && results == solver_.bounds<Integer>(z_) && !solver_.mayHaveHoles(z_);
      if (!allowsAll && round < kMostRounds && !(shave(x_, true) && shave(y_, false))) {
        return Status::Failed;
      }
      const bool isFixed = solver_.isFixed(x_) && solver_.isFixed(y_);
      const bool hasChanged = x != solver_.bounds<Integer>(x_) || y != solver_.bounds<Integer>(y_);
      if (!isFixed && (!hasChanged || round >= kMostRounds)) return Status::Waiting;
    }
  }

  std::int64_t longestBound() const {
    std::int64_t bits = 1;
    for (const Variable each : {x_, y_, z_}) {
      for (const Integer& bound : {solver_.min<Integer>(each), solver_.max<Integer>(each)}) {
        if (bound.isFinite()) bits = std::max(bits, bound.bits());
      }
    }
    return bits;
  }

  static std::array<Interval, 2> halvesOf(const Interval& all) {
    return {
        {{all.low, std::min<Integer>(all.high, -1)}, {std::max<Integer>(all.low, 0), all.high}}};
  }

  template <class Visit>
  void forEachEstimate(const Interval& x, const Interval& y, Visit visit) {
    solver_.spend(16 + bits_ / 8);
    for (const Interval& first : halvesOf(x)) {
      if (first.empty()) continue;
      if (y.low < 0) visit(estimate_(first, {y.low, std::min<Integer>(y.high, -1)}));
      if (y.low <= 0 && y.high >= 0) visit(estimate_(first, {0, 0}));
      if (y.high > 0) visit(estimate_(first, {std::max<Integer>(y.low, 1), y.high}));
    }
  }

  /// Narrows the negative values of an operand, and the others, each from both ends.
  bool shave(Variable operand, bool isFirst) {
    if (solver_.isFixed(operand)) return true;
    const Interval other = solver_.bounds<Integer>(isFirst ? y_ : x_);
    const auto allows = [&](const Interval& part) {
      bool found = false;
      forEachEstimate(isFirst ? part : other, isFirst ? other : part, [&](const Interval& results) {
        found = found || solver_.meets(z_, results);
      });
      return found;
    };
    for (const Interval& half : halvesOf(solver_.bounds<Integer>(operand))) {
      if (half.empty()) continue;
      if (!allows(half)) {
        if (!solver_.removeRange(operand, half.low, half.high)) return false;
        continue;
      }
      const Integer low = firstAllowed(half, allows);
      const Integer high =
          -firstAllowed(-half, [&](const Interval& part) { return allows(-part); });
      if (low > half.low && !solver_.removeRange(operand, half.low, low - 1)) return false;
      if (high < half.high && !solver_.removeRange(operand, high + 1, half.high)) return false;
    }
    return true;
  }

  /// A value below which none is allowed. The whole range is, and one of its ends is finite.
  template <class Allows>
  Integer firstAllowed(const Interval& range, Allows allows) const {
    if (range.low.isFinite() && allows({range.low, range.low})) return range.low;
    // Nothing up to `refused` is allowed, and something up to `allowed` may be.
    Integer refused = range.low;
    Integer allowed = range.high;
    // The answer is usually near, so the search gallops out from the finite end before it bisects.
    for (Integer reach = 2; refused + reach < allowed; reach = reach * reach) {
      if (reach.bits() > 4 * bits_ + 64) return range.low;
      const Integer probe = refused.isFinite() ? refused + reach : allowed - reach;
      (allows({range.low, probe}) ? allowed : refused) = probe;
    }
    while (refused + 1 < allowed) {
      const Integer middle = floorDivide(refused + allowed, Integer(2));
      (allows({refused + 1, middle}) ? allowed : refused) = middle;
    }
    return allowed;
  }

  Solver& solver_;
  const Atom name_;
  const Variable x_, y_, z_;
  const std::int64_t bits_;
  const Estimate estimate_;
};

Status runFunction(Solver& solver, Propagator self, Variable /*cause*/) {
  const bool isKnown =
      solver.isFixed(solver.variable(self, 0)) && solver.isFixed(solver.variable(self, 1));
  return !isKnown && solver.isTired(self) ? Status::Waiting : Narrowing(solver, self).run();
}

Cell describeFunction(Solver& solver, Propagator self) {
  const Atom name = solver.data(self, 0).asAtom();
  const std::array operands{termAt(solver, self, 0), termAt(solver, self, 1)};
  const Cell call =
      solver.context.compound(name, std::span(operands).first(hasOneOperand(name) ? 1 : 2));
  const Cell result = termAt(solver, self, 2);
  const bool isCallFirst = isDivision(name) || name == "^"_atom;
  return solver.context.compound("#=", {isCallFirst ? call : result, isCallFirst ? result : call});
}

}  // namespace

const KindTraits kFunction{
    .run = runFunction, .describe = describeFunction, .queue = Queue::Global, .isIdempotent = true};

bool isGeneralFunction(Cell functor) {
  const Atom name = functor.name();
  if (hasOneOperand(name)) return functor.arity() == 1;
  return functor.arity() == 2 &&
         (isDivision(name) || name == "^"_atom || name == "<<"_atom || name == ">>"_atom ||
          name == "/\\"_atom || name == "\\/"_atom || name == "xor"_atom);
}

bool postFunction(Solver& solver, Atom name, Variable x, Variable y, Variable z) {
  const Propagator added =
      solver.add(Kind::Function, std::array{x, y, z}, std::array{Cell::atom(name)});
  solver.watch(added, x, name == "//"_atom || name == "div"_atom ? Trigger::Any : Trigger::Bounds);
  solver.watch(added, y, Trigger::Bounds);
  solver.watch(added, z, Trigger::Any);
  if (hasOneOperand(name)) return solver.atLeast(x, Integer(name == "popcount"_atom ? 0 : 1));
  return !isDivision(name) || solver.remove(y, Integer(0));
}

std::optional<Integer> applyFunction(Store& store, Atom name, const Integer& x, const Integer& y) {
  if (isDivision(name) && y == 0) return {};
  if (hasOneOperand(name) && x < (name == "popcount"_atom ? 0 : 1)) return {};
  if (name == "^"_atom && y < 0 && magnitude(x) != 1) return {};
  const Cell first = x.toCell(store);
  const Cell second = y.toCell(store);
  const auto apply = [&] {
    switch (name) {
      case "//"_atom: return integers::quotient(store, first, second);
      case "div"_atom: return integers::floorQuotient(store, first, second);
      case "rem"_atom: return integers::remainder(store, first, second);
      case "mod"_atom: return integers::modulo(store, first, second);
      case "^"_atom: return integers::power(store, first, second);
      case "<<"_atom: return integers::shiftLeft(store, first, second);
      case ">>"_atom: return integers::shiftRight(store, first, second);
      case "/\\"_atom: return integers::bitwiseAnd(store, first, second);
      case "\\/"_atom: return integers::bitwiseOr(store, first, second);
      case "xor"_atom: return integers::bitwiseXor(store, first, second);
      case "msb"_atom: return integers::highestBit(store, first);
      case "lsb"_atom: return integers::lowestBit(store, first);
      default: return integers::countBits(store, first);
    }
  };
  return Integer::of(store, apply());
}

}  // namespace orrery::fd
