#include "builtins/constraints/domains/domain.hpp"

#include <algorithm>

#include "builtins/terms/variables.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::fd {
namespace {

/// Unions may nest to any depth, but complements only to this.
constexpr int kDeepestComplement = 200;

Domain parseWithin(Store& store, Cell term, Cell whole, int depth) {
  std::vector<Interval> intervals;
  for (std::vector<Cell> pending{term}; !pending.empty();) {
    const Cell part = pending.back();
    pending.pop_back();
    store.claim(intervals.size() * sizeof(Interval));
    if (intervals.size() * sizeof(Interval) > store.memoryLimit()) throw std::bad_alloc();
    if (part.isVariable()) instantiationError(store);
    if (store.isInteger(part)) {
      intervals.push_back({Integer::of(store, part), Integer::of(store, part)});
    } else if (store.hasFunctor(part, "\\/"_atom, 2)) {
      pending.insert(pending.end(), {store.argument(part, 1), store.argument(part, 0)});
    } else if (store.hasFunctor(part, "\\"_atom, 1) && depth < kDeepestComplement) {
      const Domain others = ~parseWithin(store, store.argument(part, 0), whole, depth + 1);
      intervals.insert(intervals.end(), others.intervals().begin(), others.intervals().end());
    } else if (store.hasFunctor(part, ".."_atom, 2)) {
      const auto end = [&](std::size_t index, Cell infinite) {
        const Cell bound = store.argument(part, index);
        if (bound.isVariable()) instantiationError(store);
        if (!store.isInteger(bound) && bound != infinite) domainError(store, "clpfd_domain", whole);
        return Integer::of(store, bound);
      };
      intervals.push_back({end(0, "inf"_cell), end(1, "sup"_cell)});
    } else {
      domainError(store, "clpfd_domain", whole);
    }
  }
  return Domain(std::move(intervals));
}

}  // namespace

Domain::Domain(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::low);
  for (const Interval& interval : intervals) append(interval);
}

Domain Domain::parse(Store& store, Cell term) {
  if (!isAcyclic(store, term)) domainError(store, "clpfd_domain", term);
  return parseWithin(store, term, term, 0);
}

Cell Domain::toTerm(Store& store) const {
  Cell term{};
  for (const auto& [low, high] : intervals_) {
    Cell part = low.toCell(store);
    if (low != high) part = store.compound(".."_atom, {part, high.toCell(store)});
    term = term ? store.compound("\\/"_atom, {term, part}) : part;
  }
  return term ? term : store.compound(".."_atom, {Cell::integer(1), Cell::integer(0)});
}

Integer Domain::size() const {
  Integer total = 0;
  for (const auto& [low, high] : intervals_) total += high - low + 1;
  return total;
}

void Domain::append(const Interval& interval) {
  if (interval.empty() || (interval.low == interval.high && !interval.low.isFinite())) return;
  if (empty() || max() + 1 < interval.low) {
    intervals_.push_back(interval);
  } else if (interval.high > max()) {
    intervals_.back().high = interval.high;
  }
}

Domain operator&(const Domain& left, const Domain& right) {
  Domain common;
  auto first = left.intervals_.begin();
  auto second = right.intervals_.begin();
  while (first != left.intervals_.end() && second != right.intervals_.end()) {
    common.append({std::max(first->low, second->low), std::min(first->high, second->high)});
    ++(first->high < second->high ? first : second);
  }
  return common;
}

Domain operator|(const Domain& left, const Domain& right) {
  std::vector<Interval> both = left.intervals_;
  both.insert(both.end(), right.intervals_.begin(), right.intervals_.end());
  return Domain(std::move(both));
}

Domain Domain::operator~() const {
  Domain others;
  Integer from = -Integer::infinity();
  for (const auto& [low, high] : intervals_) {
    others.append({from, low - 1});
    from = high + 1;
  }
  others.append({from, Integer::infinity()});
  return others;
}

Domain Domain::scaled(const Integer& factor, const Integer& offset) const {
  std::vector<Interval> image;
  for (const Interval& interval : intervals_) {
    const auto [low, high] = factor < 0 ? Interval{interval.high, interval.low} : interval;
    image.push_back({low * factor + offset, high * factor + offset});
  }
  return Domain(std::move(image));
}

Domain Domain::divided(const Integer& factor) const {
  std::vector<Interval> origin;
  for (const Interval& interval : intervals_) {
    const auto [low, high] = factor < 0 ? Interval{interval.high, interval.low} : interval;
    origin.push_back({ceilDivide(low, factor), floorDivide(high, factor)});
  }
  return Domain(std::move(origin));
}

}  // namespace orrery::fd
