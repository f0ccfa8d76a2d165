#include "builtins/constraints/domains/variable.hpp"

namespace orrery::fd {
namespace {

Word reversed(Word word) {
  word = __builtin_bswap64(word);
  word = (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
  word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
  word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
  return word >> (64 - kWordBits);
}

}  // namespace

bool DomainReader::meets(Variable variable, const Interval& interval) const {
  const auto [low, high] = bounds<Integer>(variable);
  if (interval.empty() || interval.high < low || interval.low > high) return false;
  return interval.low <= low || valueFrom(variable, interval.low) <= interval.high;
}

bool DomainReader::meet(Variable first, Variable second) const {
  if (isFixed(first)) return contains(second, min<Integer>(first));
  if (isFixed(second)) return contains(first, min<Integer>(second));
  if (!fitsBits(first)) std::swap(first, second);
  if (!fitsBits(first) || !isSmall(second)) return !(domain(first) & domain(second)).empty();
  const std::int64_t last = std::min(max(first), max(second));
  for (std::int64_t from = std::max(min(first), min(second)); from <= last; from += kWordBits) {
    if ((window(first, from) & window(second, from)) != 0) return true;
  }
  return false;
}

/// Some of the window is within the bounds.
Word DomainReader::wideWindow(Variable variable, std::int64_t from) const {
  if (hasTree(variable)) {
    Word word = kFullWord;
    const HoleTree tree = treeOf(variable);
    for (auto hole = tree.firstFrom(from); hole && hole->low < from + kWordBits;
         hole = tree.firstFrom(hole->high + 1)) {
      word &= ~bitsBetween(std::max(hole->low - from, Integer(0)).small(),
                           std::min(hole->high - from, Integer(kWordBits)).small());
    }
    return word;
  }
  const std::int64_t first = std::max(from, min(variable));
  const auto [cell, bit] = placeOf(variable, first);
  Word word = wordAt(cell) >> bit;
  if (first + kWordBits - bit <= max(variable)) {
    word |= wordAt(cell + sizeof(Cell)) << (kWordBits - bit);
  }
  return word << (first - from);
}

Word DomainReader::mirroredWindow(Variable variable, std::int64_t from) const {
  return reversed(window(variable, from - (kWordBits - 1)));
}

std::int64_t DomainReader::valueFrom(Variable variable, std::int64_t value) const {
  if (!mayHaveHoles(variable)) return value;
  if (hasTree(variable)) return valueFrom(variable, Integer(value)).small();
  auto [cell, bit] = placeOf(variable, value);
  Word word = wordAt(cell) >> bit;
  for (; word == 0; word = wordAt(cell += sizeof(Cell))) value += kWordBits - std::exchange(bit, 0);
  return value + std::countr_zero(word);
}

std::int64_t DomainReader::valueUpTo(Variable variable, std::int64_t value) const {
  if (!mayHaveHoles(variable)) return value;
  if (hasTree(variable)) return valueUpTo(variable, Integer(value)).small();
  auto [cell, bit] = placeOf(variable, value);
  Word word = wordAt(cell) & bitsBetween(0, bit);
  for (value -= bit; word == 0; value -= kWordBits) word = wordAt(cell -= sizeof(Cell));
  return value + highestBit(word);
}

Integer DomainReader::valueFrom(Variable variable, const Integer& value) const {
  if (!hasTree(variable))
    return mayHaveHoles(variable) ? valueFrom(variable, value.small()) : value;
  const HoleTree tree = treeOf(variable);
  Integer next = value;
  for (auto hole = tree.firstFrom(next); hole && hole->low <= next; hole = tree.firstFrom(next)) {
    next = hole->high + 1;
  }
  return next;
}

Integer DomainReader::valueUpTo(Variable variable, const Integer& value) const {
  if (!hasTree(variable))
    return mayHaveHoles(variable) ? valueUpTo(variable, value.small()) : value;
  const HoleTree tree = treeOf(variable);
  Integer next = value;
  for (auto hole = tree.lastUpTo(next); hole && hole->high >= next; hole = tree.lastUpTo(next)) {
    next = hole->low - 1;
  }
  return next;
}

std::int64_t DomainReader::wideSize(Variable variable) const {
  if (hasTree(variable)) {
    std::int64_t total = 0;
    const Domain whole = domain(variable);
    for (const auto& [low, high] : whole.intervals()) total += high.small() - low.small() + 1;
    return total;
  }
  const BitPlace first = placeOf(variable, min(variable));
  const BitPlace last = placeOf(variable, max(variable));
  std::int64_t total = 0;
  Word word = wordAt(first.word) & kFullWord << first.bit;
  for (Offset cell = first.word; cell != last.word; word = wordAt(cell += sizeof(Cell))) {
    total += countBits(word);
  }
  return total + countBits(word & bitsBetween(0, last.bit));
}

Domain DomainReader::domain(Variable variable) const {
  auto [from, last] = bounds<Integer>(variable);
  Domain whole;
  if (mayHaveHoles(variable) && !hasTree(variable)) {
    for (std::int64_t start = from.small(); start <= last.small(); start += kWordBits) {
      for (Word rest = window(variable, start); rest != 0;) {
        const int first = std::countr_zero(rest);
        const int end = first + std::countr_one(rest >> first);
        whole.append({start + first, start + end - 1});
        rest &= ~bitsBetween(first, end - 1);
      }
    }
    return whole;
  }
  const HoleTree tree = treeOf(variable);
  for (auto hole = tree.firstFrom(from); hole && hole->low < last; hole = tree.firstFrom(from)) {
    whole.append({from, hole->low - 1});
    from = hole->high + 1;
  }
  whole.append({from, last});
  return whole;
}

}  // namespace orrery::fd
