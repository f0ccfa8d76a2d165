// The sum of a linear propagator, read from the heap, and the ways in which one is narrowed.
#pragma once

#include "builtins/constraints/propagators/linear.hpp"

namespace orrery::fd {

/// `kTerms` is their number, if that is known when the code is compiled.
template <class Number, std::size_t kTerms = 0, bool kIsReified = false>
class Sum {
 public:
  static constexpr bool kIsSmall = std::is_same_v<Number, std::int64_t>;

  Sum(Solver& solver, Propagator self)
      : solver_(solver),
        self_(self),
        size_(kTerms != 0 ? kTerms : solver.count(self) - kIsReified) {}

  std::size_t size() const { return kTerms != 0 ? kTerms : size_; }
  Variable variable(std::size_t index) const { return solver_.variable(self_, index); }
  Number coefficient(std::size_t index) const { return solver_.number<Number>(datum(index)); }
  /// What the sum is compared with.
  Number target() const { return coefficient(size()); }
  Variable truth() const { return variable(size()); }
  /// The value that the truth variable has when the sum equals its target.
  std::int64_t truthOfEquality() const {
    return static_cast<Relation>(datum(size() + 1).asInteger()) == Relation::Equal ? 1 : 0;
  }

  Range<Number> rangeOf(std::size_t index) const {
    const Number factor = coefficient(index);
    const Number first = factor * solver_.min<Number>(variable(index));
    const Number last = factor * solver_.max<Number>(variable(index));
    return {std::min(first, last), std::max(first, last)};
  }
  Range<Number> range() const {
    Range<Number> total{0, 0};
    for (std::size_t index = 0; index < size(); ++index) {
      const auto [low, high] = rangeOf(index);
      total.low += low;
      total.high += high;
    }
    return total;
  }

  /// The terms that are not fixed, up to the third, and what is left of the target for them.
  struct Open {
    std::size_t count = 0;
    std::array<std::size_t, 3> terms = {};
    Number rest;
  };
  Open open(std::size_t enough = 3) const {
    Open open{.rest = target()};
    for (std::size_t index = 0; index < size() && open.count < enough; ++index) {
      if (solver_.isFixed(variable(index))) {
        open.rest -= coefficient(index) * solver_.min<Number>(variable(index));
      } else {
        open.terms[open.count++] = index;
      }
    }
    return open;
  }

  /// While posting, a sum that has lost terms is worth a propagator of its new size.
  bool hasShrunk() const {
    if (solver_.isLabeling()) return false;
    std::size_t unfixed = 0;
    for (std::size_t index = 0; index < size() && unfixed <= 3; ++index) {
      unfixed += solver_.isFixed(variable(index)) ? 0 : 1;
    }
    return unfixed <= 3 && unfixed < size();
  }

  /// Makes `kSign` times the sum at most `limit`.
  template <int kSign>
  Status atMost(const Number& limit) const {
    if constexpr (kIsSmall) {
      const auto [low, high] = kSign > 0 ? range() : -range();
      if (high <= limit || low > limit) return retireIf(low <= limit);
      for (std::size_t index = 0; index < size(); ++index) {
        shorten(variable(index), kSign * coefficient(index), limit - low);
      }
      return Status::Waiting;
    } else {
      return atMostWide(kSign, limit);
    }
  }

  Status equal() const {
    if constexpr (kIsSmall) {
      return equalSmall();
    } else {
      const bool wasFixed = open(1).count == 0;
      if (atMostWide(1, target()) == Status::Failed) return Status::Failed;
      if (atMostWide(-1, -target()) == Status::Failed) return Status::Failed;
      return wasFixed ? Status::Entailed : Status::Waiting;
    }
  }

  Status unequal() const {
    const auto [count, terms, rest] = open(2);
    if (count != 1) return count == 0 ? retireIf(rest != 0) : Status::Waiting;
    const Number factor = coefficient(terms[0]);
    if (magnitude(factor) == 1) return retireIf(solver_.remove(variable(terms[0]), rest * factor));
    return retireIf(!divides(factor, rest) ||
                    solver_.remove(variable(terms[0]), floorDivide(rest, factor)));
  }

  /// Whether just two terms are open, and each of their values has one partner in the other.
  bool isPair(const Open& open) const {
    return open.count == 2 &&
           magnitude(coefficient(open.terms[0])) == magnitude(coefficient(open.terms[1]));
  }
  /// Makes such a sum equal to its target, holes and all.
  Status equalPair(const Open& open) const {
    const Variable first = variable(open.terms[0]);
    const Variable second = variable(open.terms[1]);
    const Number factor = coefficient(open.terms[0]);
    const bool isNegated = factor == coefficient(open.terms[1]);
    const Number offset =
        magnitude(factor) == 1 ? open.rest * factor : floorDivide(open.rest, factor);
    if (offset * factor != open.rest) return Status::Failed;
    if (offset == 0 && !isNegated && !solver_.isLabeling()) return solver_.equate(first, second);
    if (!solver_.keepImage(first, second, offset, isNegated) ||
        !solver_.keepImage(second, first, isNegated ? offset : -offset, isNegated)) {
      return Status::Failed;
    }
    return solver_.isFixed(first) ? Status::Entailed : Status::Waiting;
  }

 private:
  Cell datum(std::size_t index) const {
    return solver_.context.at(self_.at(Propagator::Variables, size() + kIsReified + index));
  }

  /// Lets a term rise no more than `slack` above its least value. That cannot fail.
  void shorten(Variable variable, std::int64_t factor, std::int64_t slack) const {
    const auto [low, high] = solver_.bounds(variable);
    const std::int64_t step = std::abs(factor);
    if ((high - low) * step <= slack) return;
    const std::int64_t steps = step == 1 ? slack : slack / step;
    factor > 0 ? solver_.atMost(variable, low + steps) : solver_.atLeast(variable, high - steps);
  }

  Status equalSmall() const {
    // How far the sum may rise from its least value, and fall from its greatest.
    std::int64_t rise = target();
    std::int64_t fall = -target();
    std::int64_t widest = 0;
    for (std::size_t index = 0; index < size(); ++index) {
      const auto [low, high] = rangeOf(index);
      rise -= low;
      fall += high;
      widest = std::max(widest, high - low);
    }
    while (widest > std::min(rise, fall)) {
      solver_.spend(size());
      widest = 0;
      for (std::size_t index = 0; index < size(); ++index) {
        if (rise < 0 || fall < 0) return Status::Failed;
        Range<std::int64_t> term = rangeOf(index);
        if (term.high - term.low > rise) {
          shorten(variable(index), coefficient(index), rise);
          const std::int64_t high = rangeOf(index).high;
          fall -= std::exchange(term.high, high) - high;
          if (fall < 0) return Status::Failed;
        }
        if (term.high - term.low > fall) {
          shorten(variable(index), -coefficient(index), fall);
          const std::int64_t low = rangeOf(index).low;
          rise -= low - std::exchange(term.low, low);
        }
        widest = std::max(widest, term.high - term.low);
      }
    }
    return widest == 0 ? Status::Entailed : Status::Waiting;
  }

  /// A term with no least value cannot be taken out of the total again, so those are counted apart.
  Status atMostWide(int sign, const Integer& limit) const {
    std::vector<Interval> ranges;
    ranges.reserve(size());
    // Its ends are the other way round for a negative sign.
    Interval total{0, 0};
    std::size_t endless = 0;
    for (std::size_t index = 0; index < size(); ++index) {
      const auto& [low, high] = ranges.emplace_back(rangeOf(index));
      const Integer& near = sign > 0 ? low : high;
      total.high += sign > 0 ? high : low;
      if (near.isFinite()) {
        total.low += near;
      } else {
        ++endless;
      }
    }
    if (total.high * sign <= limit) return Status::Entailed;
    const Integer slack = limit - total.low * sign;
    if (endless == 0 && slack < 0) return Status::Failed;
    for (std::size_t index = 0; index < size() && endless <= 1; ++index) {
      const auto& [first, last] = ranges[index];
      if (first == last || (endless == 0 && last <= first + slack)) continue;
      const Integer low = sign > 0 ? first : -last;
      if (endless == 1 && low.isFinite()) continue;
      const Integer room = low.isFinite() ? slack + low : slack;
      const Integer factor = coefficient(index) * sign;
      if (!(factor > 0 ? solver_.atMost(variable(index), floorDivide(room, factor))
                       : solver_.atLeast(variable(index), ceilDivide(room, factor)))) {
        return Status::Failed;
      }
    }
    return Status::Waiting;
  }

  Solver& solver_;
  Propagator self_;
  std::size_t size_;
};

constexpr KindTraits linearKind(KindTraits::Run run, KindTraits::Run runSmall, Queue queue,
                                bool isIdempotent) {
  return {run, runSmall, describeLinear, queue, isIdempotent, linearFitsSmall, restateLinear};
}

}  // namespace orrery::fd
