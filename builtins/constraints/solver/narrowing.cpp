// The ways in which a domain shrinks. Each writes what has changed, and queues the events.
#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {
namespace {

// `X #> Y, Y #> X, X #> 0` would raise two bounds for ever. So in one propagation an infinite
// domain wakes others only so many times, and only once with a bound that is this long.
constexpr int kMostEndlessChanges = 12;
constexpr std::int64_t kLongBoundBits = 1024;

}  // namespace

bool Solver::raiseMin(Variable variable, std::int64_t bound) {
  if (bound > max(variable)) return false;
  if (mayHaveHoles(variable)) {
    if (hasTree(variable)) return atLeast(variable, Integer(bound));
    bound = valueFrom(variable, bound);
  }
  write(variable.at(Variable::Min), Cell::integer(bound));
  note(variable, isFixed(variable) ? kMinEvent | kFixedEvent : kMinEvent);
  return true;
}

bool Solver::lowerMax(Variable variable, std::int64_t bound) {
  if (bound < min(variable)) return false;
  if (mayHaveHoles(variable)) {
    if (hasTree(variable)) return atMost(variable, Integer(bound));
    bound = valueUpTo(variable, bound);
  }
  write(variable.at(Variable::Max), Cell::integer(bound));
  note(variable, isFixed(variable) ? kMaxEvent | kFixedEvent : kMaxEvent);
  return true;
}

bool Solver::fix(Variable variable, std::int64_t value) {
  if (!contains(variable, value)) return false;
  unsigned events = 0;
  if (value != min(variable)) {
    write(variable.at(Variable::Min), Cell::integer(value));
    events |= kMinEvent;
  }
  if (value != max(variable)) {
    write(variable.at(Variable::Max), Cell::integer(value));
    events |= kMaxEvent;
  }
  if (events != 0) note(variable, events | kFixedEvent);
  return true;
}

bool Solver::removeInBounds(Variable variable, std::int64_t value) {
  if (value == min(variable)) return raiseMin(variable, value + 1);
  if (value == max(variable)) return lowerMax(variable, value - 1);
  if (field(variable, Variable::Base) == kNil) {
    if (!fitsBits(variable)) return removeRange(variable, Integer(value), Integer(value));
    giveBits(variable);
  }
  const auto [cell, bit] = placeOf(variable, value);
  const Word word = wordAt(cell);
  if ((word >> bit & 1) == 0) return true;
  write(cell, Cell::natural(word & ~(Word{1} << bit)));
  note(variable, kHoleEvent);
  return true;
}

bool Solver::removeRange(Variable variable, std::int64_t low, std::int64_t high) {
  if (low > high) return true;
  if (low <= min(variable)) return atLeast(variable, high + 1);
  if (high >= max(variable)) return atMost(variable, low - 1);
  if (!fitsBits(variable)) return removeRange(variable, Integer(low), Integer(high));
  if (field(variable, Variable::Base) == kNil) giveBits(variable);
  auto [cell, bit] = placeOf(variable, low);
  for (std::int64_t from = low - bit; from <= high; from += kWordBits, cell += sizeof(Cell)) {
    const Word removed = wordAt(cell) & bitsBetween(low - from, high - from);
    if (removed == 0) continue;
    write(cell, Cell::natural(wordAt(cell) ^ removed));
    note(variable, kHoleEvent);
  }
  return true;
}

/// For a domain that fits bits and has none. A tree never stays with such a domain.
void Solver::giveBits(Variable variable) {
  const auto words = static_cast<std::size_t>(max(variable) - min(variable)) / kWordBits + 1;
  Cell holes = Cell::natural(kFullWord);
  if (words > 1) {
    const Offset start = context.allocate(1 + words);
    context.at(start) = Cell::functor(kSealedName, words);
    std::fill_n(&context.at(start) + 1, words, holes);
    holes = Cell::pointer(Tag::Structure, start);
  }
  write(variable.at(Variable::Holes), holes);
  write(variable.at(Variable::Base), field(variable, Variable::Min));
}

/// `words` are the values that stay, from the present minimum on. They run from `low` to `high`.
bool Solver::keepBits(Variable variable, const Word* words, std::int64_t low, std::int64_t high) {
  const std::int64_t first = min(variable);
  within(variable, low, high);
  for (std::int64_t from = first; from < high; from += kWordBits) {
    const Word lost = window(variable, from) & ~*words++;
    if (lost == 0) continue;
    if (!mayHaveHoles(variable)) giveBits(variable);
    const int skipped = std::countr_zero(lost);
    const auto [cell, bit] = placeOf(variable, from + skipped);
    write(cell, Cell::natural(wordAt(cell) & ~(lost >> skipped << bit)));
    if (const Word spilt = lost >> skipped >> (kWordBits - bit); spilt != 0) {
      write(cell + sizeof(Cell), Cell::natural(wordAt(cell + sizeof(Cell)) & ~spilt));
    }
    note(variable, kHoleEvent);
  }
  return true;
}

bool Solver::keepImage(Variable variable, Variable source, std::int64_t offset, bool isNegated) {
  const auto [low, high] = isNegated ? -bounds(source) : bounds(source);
  if (!within(variable, low + offset, high + offset)) return false;
  if (!mayHaveHoles(source) || low == high) return true;
  if (!fitsBits(variable)) return keep(variable, domain(source).scaled(isNegated ? -1 : 1, offset));
  return keepWords(variable, [&](std::int64_t from) {
    return isNegated ? mirroredWindow(source, offset - from) : window(source, from - offset);
  });
}

// ---- Domains of any size ----

unsigned Solver::writeBounds(Variable variable, const Integer& low, const Integer& high) {
  unsigned events = low == high ? kFixedEvent : 0;
  if (low != min<Integer>(variable)) {
    write(variable.at(Variable::Min), low.toCell(context));
    events |= kMinEvent;
  }
  if (high != max<Integer>(variable)) events |= kMaxEvent;
  if ((events & (kMaxEvent | kFixedEvent)) != 0) {
    write(variable.at(Variable::Max),
          low == high ? field(variable, Variable::Min) : high.toCell(context));
  }
  return events;
}

void Solver::noteWide(Variable variable, unsigned events, bool wasFinite) {
  if (isFinite(variable)) {
    // Earlier changes may have woken nothing.
    return note(variable, wasFinite ? events : events | kMinEvent | kMaxEvent);
  }
  const Integer bound = (events & kMinEvent) != 0 ? min<Integer>(variable) : max<Integer>(variable);
  int& changes = repeatsOf(variable.record);
  if (changes >= kMostEndlessChanges) return;
  changes += bound.isFinite() && bound.bits() > kLongBoundBits ? kMostEndlessChanges : 1;
  note(variable, events);
}

bool Solver::within(Variable variable, const Integer& low, const Integer& high) {
  if (isSmall(variable) && !hasTree(variable)) {
    // A bound that is not small has a rank beyond all that are.
    return within(variable, low.small(), high.small());
  }
  const Interval before = bounds<Integer>(variable);
  Interval after{std::max(low, before.low), std::min(high, before.high)};
  if (after == before) return true;
  if (after.empty() || (after.low == after.high && !after.low.isFinite())) return false;
  after = {valueFrom(variable, after.low), valueUpTo(variable, after.high)};
  if (after.empty()) return false;
  const bool wasFinite = isFinite(variable);
  noteWide(variable, writeBounds(variable, after.low, after.high), wasFinite);
  if (hasTree(variable) && fitsBits(variable)) writeHoles(variable, domain(variable));
  return true;
}

bool Solver::removeRange(Variable variable, const Integer& low, const Integer& high) {
  if (low > high) return true;
  if (low <= min<Integer>(variable)) return atLeast(variable, high + 1);
  if (high >= max<Integer>(variable)) return atMost(variable, low - 1);
  if (fitsBits(variable)) return removeRange(variable, low.small(), high.small());
  HoleTree tree = treeOf(variable);
  bool hasChanged = false;
  for (Integer from = valueFrom(variable, low); from <= high; from = valueFrom(variable, from)) {
    const std::optional<Interval> next = tree.firstFrom(from);
    tree.insert({from, next ? std::min(high, next->low - 1) : high});
    hasChanged = true;
  }
  if (hasChanged) noteWide(variable, kHoleEvent, isFinite(variable));
  return true;
}

bool Solver::keepImage(Variable variable, Variable source, const Integer& offset, bool isNegated) {
  if (isSmall(variable) && isSmall(source) && offset.isSmall()) {
    return keepImage(variable, source, offset.small(), isNegated);
  }
  if (mayHaveHoles(source))
    return keep(variable, domain(source).scaled(isNegated ? -1 : 1, offset));
  const auto [low, high] = isNegated ? -bounds<Integer>(source) : bounds<Integer>(source);
  return within(variable, low + offset, high + offset);
}

/// In the form that suits the bounds, which are those of the domain already.
void Solver::writeHoles(Variable variable, const Domain& values) {
  const std::vector<Interval>& intervals = values.intervals();
  if (intervals.size() == 1 || !fitsBits(variable)) {
    write(variable.at(Variable::Holes), HoleTree::between(context, intervals));
    write(variable.at(Variable::Base), kNil);
    return;
  }
  giveBits(variable);
  for (std::size_t index = 1; index < intervals.size(); ++index) {
    const std::int64_t low = intervals[index - 1].high.small() + 1;
    const std::int64_t high = intervals[index].low.small() - 1;
    auto [cell, bit] = placeOf(variable, low);
    // The words are new, so these changes need no trail.
    for (std::int64_t from = low - bit; from <= high; from += kWordBits, cell += sizeof(Cell)) {
      context.at(cell) = Cell::natural(wordAt(cell) & ~bitsBetween(low - from, high - from));
    }
  }
}

bool Solver::keep(Variable variable, const Domain& allowed) {
  if (allowed.intervals().size() == 1) return within(variable, allowed.min(), allowed.max());
  const Domain before = domain(variable);
  const Domain after = before & allowed;
  spend(before.intervals().size() + allowed.intervals().size());
  if (after.empty() || after == before) return !after.empty();
  if (after == (before & Domain(after.min(), after.max()))) {
    return within(variable, after.min(), after.max());
  }
  const bool wasFinite = isFinite(variable);
  const unsigned events = writeBounds(variable, after.min(), after.max());
  writeHoles(variable, after);
  noteWide(variable, events | kHoleEvent, wasFinite);
  return true;
}

}  // namespace orrery::fd
