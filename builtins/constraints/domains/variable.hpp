// A constrained variable's record on the heap, and how to read its domain.
//
// The record is the variable's attribute. Propagators point straight at it, so it stays when the
// variable is bound, and an integer in a constraint gets one too. A domain is its two bounds, which
// are always in it, and its holes in one of these forms:
//
//     Holes          Base          The values are
//     []                           all between the bounds
//     an integer     an integer    Base + i for each bit i that is set, of 60
//     a structure    an integer    the same, with one such word in each argument
//     a structure    []            those in no hole of this HoleTree
//
// What the holes say of values outside the bounds means nothing, so a bound moves with one write.
// A domain is *small* if both bounds fit a cell. The functions on std::int64_t need that.
#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>

#include "builtins/constraints/domains/domain.hpp"
#include "builtins/constraints/domains/hole_tree.hpp"
#include "engine/task/context.hpp"

namespace orrery::fd {

struct Variable {
  enum Field : std::uint8_t {
    Min = 1,  // an integer or `inf`
    Max,      // an integer or `sup`; the same cell as Min if one value is left
    Holes,
    Base,
    Pending,  // these two are for the Solver's queue, and are kIdle outside a propagation
    Next,
    Owner,        // the Prolog variable, or []
    IsAuxiliary,  // it stands for a part of an expression
    Watchers,     // one cell for each Trigger
  };

  Offset at(Field field, std::size_t index = 0) const {
    return record + (field + index) * sizeof(Cell);
  }
  Cell cell() const { return Cell::pointer(Tag::Structure, record); }
  explicit operator bool() const { return record != 0; }
  friend bool operator==(Variable, Variable) = default;

  Offset record = 0;
};

/// The change of a domain that wakes a propagator.
enum class Trigger : std::uint8_t { Fixed, Min, Max, Bounds, Any };
inline constexpr std::size_t kTriggers = 5;

inline constexpr Cell kRecordFunctor =
    Cell::functor(kSealedName, Variable::Watchers + kTriggers - 1);
inline constexpr Cell kIdle = Cell::integer(0);

/// Sixty values of a domain, the least in the lowest bit.
using Word = std::uint64_t;
inline constexpr int kWordBits = 60;
inline constexpr Word kFullWord = (Word{1} << kWordBits) - 1;
/// A domain that spans more than this has a tree.
inline constexpr std::int64_t kMostWords = 64;
inline constexpr std::int64_t kWidestBitSet = kMostWords * kWordBits;

/// The bits from `first` to `last`, which may lie outside the word.
constexpr Word bitsBetween(std::int64_t first, std::int64_t last) {
  if (last < 0 || first >= kWordBits) return 0;
  const Word upToLast = kFullWord >> (kWordBits - 1 - std::min<std::int64_t>(last, kWordBits - 1));
  return upToLast & kFullWord << std::max<std::int64_t>(first, 0);
}

/// The plain x86-64 has no instruction for this, and the compiler would call a function.
constexpr int countBits(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

constexpr int highestBit(Word word) { return 63 - std::countl_zero(word); }

class DomainReader {
 public:
  explicit DomainReader(Context& task) : context(task) {}

  Cell field(Variable variable, Variable::Field which) const {
    return context.at(variable.at(which));
  }
  template <class Number>
  Number number(Cell integer) const {
    if constexpr (std::is_same_v<Number, Integer>) {
      return Integer::of(context, integer);
    } else {
      check(integer.isSmallInteger(), "a bound is taken to be small, and is not");
      return integer.asInteger();
    }
  }
  template <class Number = std::int64_t>
  Number min(Variable variable) const {
    return number<Number>(field(variable, Variable::Min));
  }
  template <class Number = std::int64_t>
  Number max(Variable variable) const {
    return number<Number>(field(variable, Variable::Max));
  }
  template <class Number = std::int64_t>
  Range<Number> bounds(Variable variable) const {
    return {min<Number>(variable), max<Number>(variable)};
  }

  bool isFixed(Variable variable) const {
    return field(variable, Variable::Min) == field(variable, Variable::Max);
  }
  bool isSmall(Variable variable) const {
    return field(variable, Variable::Min).isSmallInteger() &&
           field(variable, Variable::Max).isSmallInteger();
  }
  bool isFinite(Variable variable) const {
    return !field(variable, Variable::Min).isAtom() && !field(variable, Variable::Max).isAtom();
  }
  /// Whether it is small, and spans no more than a bit set can.
  bool fitsBits(Variable variable) const {
    return isSmall(variable) && max(variable) - min(variable) < kWidestBitSet;
  }
  bool mayHaveHoles(Variable variable) const { return field(variable, Variable::Holes) != kNil; }

  /// Exact for a domain of one word or none, and with no branch that is hard to guess.
  bool mayContain(Variable variable, std::int64_t value) const {
    const std::int64_t low = min(variable);
    const bool isInBounds =
        static_cast<std::uint64_t>(value - low) <= static_cast<std::uint64_t>(max(variable) - low);
    const Cell holes = field(variable, Variable::Holes);
    const Word word = holes.bits >> 3 | -static_cast<Word>(!holes.isSmallInteger());
    const auto bit =
        static_cast<unsigned>(value - field(variable, Variable::Base).asInteger()) % 64;
    return (static_cast<Word>(isInBounds) & word >> bit) != 0;
  }
  bool contains(Variable variable, std::int64_t value) const {
    if (!field(variable, Variable::Holes).isStructure()) return mayContain(variable, value);
    if (!mayContain(variable, value)) return false;
    if (hasTree(variable)) return meets(variable, {value, value});
    const BitPlace place = placeOf(variable, value);
    return (wordAt(place.word) >> place.bit & 1) != 0;
  }
  bool contains(Variable variable, const Integer& value) const {
    if (!isSmall(variable)) return meets(variable, {value, value});
    return value.isSmall() && contains(variable, value.small());
  }
  bool meets(Variable variable, const Interval& interval) const;
  bool meet(Variable first, Variable second) const;

  /// The values from `from` on, of a small domain.
  Word window(Variable variable, std::int64_t from) const {
    const Word inBounds = bitsBetween(min(variable) - from, max(variable) - from);
    const Cell holes = field(variable, Variable::Holes);
    if (holes == kNil || inBounds == 0) return inBounds;
    if (!holes.isSmallInteger()) return inBounds & wideWindow(variable, from);
    const std::int64_t shift = from - field(variable, Variable::Base).asInteger();
    const auto word = static_cast<Word>(holes.asInteger());
    return inBounds & (shift >= 0 ? word >> shift : word << -shift);
  }
  /// The values from `from` downwards: bit i is `from - i`.
  Word mirroredWindow(Variable variable, std::int64_t from) const;

  /// The least value from this one on, and the greatest up to it. It must be within the bounds.
  std::int64_t valueFrom(Variable variable, std::int64_t value) const;
  std::int64_t valueUpTo(Variable variable, std::int64_t value) const;
  Integer valueFrom(Variable variable, const Integer& value) const;
  Integer valueUpTo(Variable variable, const Integer& value) const;

  /// In rising order, of a small domain. `visit` may narrow it.
  template <class Visit>
  void forEachValue(Variable variable, Visit visit) const {
    for (std::int64_t from = min(variable); from <= max(variable); from += kWordBits) {
      if (hasTree(variable)) from = valueFrom(variable, std::max(from, min(variable)));
      for (Word rest = window(variable, from); rest != 0; rest &= rest - 1) {
        visit(from + std::countr_zero(rest));
      }
    }
  }

  /// Of a small domain.
  std::int64_t size(Variable variable) const {
    const Cell holes = field(variable, Variable::Holes);
    if (holes == kNil) return max(variable) - min(variable) + 1;
    return holes.isSmallInteger() ? countBits(window(variable, min(variable))) : wideSize(variable);
  }
  /// Of any.
  Integer exactSize(Variable variable) const {
    return isSmall(variable) ? size(variable) : domain(variable).size();
  }
  Domain domain(Variable variable) const;

  Context& context;

 protected:
  struct BitPlace {
    Offset word;
    int bit;
  };

  bool hasTree(Variable variable) const {
    return field(variable, Variable::Base) == kNil && mayHaveHoles(variable);
  }
  HoleTree treeOf(Variable variable) const { return {context, variable.at(Variable::Holes)}; }
  /// Of a value within the bounds, in a domain that has bits.
  BitPlace placeOf(Variable variable, std::int64_t value) const {
    const auto index = static_cast<unsigned>(value - field(variable, Variable::Base).asInteger());
    const Cell holes = field(variable, Variable::Holes);
    if (holes.isSmallInteger()) return {variable.at(Variable::Holes), static_cast<int>(index)};
    return {Store::argumentsOf(holes) + index / kWordBits * sizeof(Cell),
            static_cast<int>(index % kWordBits)};
  }
  Word wordAt(Offset cell) const { return context.at(cell).bits >> 3; }

 private:
  Word wideWindow(Variable variable, std::int64_t from) const;
  std::int64_t wideSize(Variable variable) const;
};

}  // namespace orrery::fd
