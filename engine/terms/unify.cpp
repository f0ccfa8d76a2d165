// Unification and comparison: one walk over two terms, with different rules for the leaves.
#include <algorithm>
#include <cmath>

#include "engine/terms/numbers.hpp"
#include "engine/terms/revisits.hpp"
#include "engine/terms/store.hpp"
#include "engine/terms/strings.hpp"

namespace orrery {
namespace {

constexpr int kSmallCompounds = 200;

template <class Value>
int order(Value left, Value right) {
  return left < right ? -1 : static_cast<int>(right < left);
}

bool equalBoxes(const Store& store, Cell left, Cell right) {
  if (!left.isBox() || !right.isBox()) return false;
  const Cell* first = store.cells(left);
  const Cell* second = store.cells(right);
  return *first == *second && std::equal(first + 1, first + 1 + first->boxWords(), second + 1);
}

/// Fractions rank with integers, and where numbers are ordered by value, so do floats.
enum class Rank : std::uint8_t { Variable, Float, Number, String, ReturnPoint, Atom, Compound };

Rank rankOf(const Store& store, Cell term, DialectId dialect) {
  if (term.isVariable()) return Rank::Variable;
  if (term.isCompound()) return Rank::Compound;
  if (term.isAtom()) return Rank::Atom;
  if (store.isFloat(term) && !traitsOf(dialect).ordersNumbersByValue) return Rank::Float;
  if (store.isNumber(term)) return Rank::Number;
  return store.isString(term) ? Rank::String : Rank::ReturnPoint;
}

// UTF-8 sorts bytewise as its code points do.
[[gnu::always_inline]] inline int orderAtoms(const Store& store, Atom left, Atom right) {
  const std::uint64_t first = store.atoms().initials(left);
  const std::uint64_t second = store.atoms().initials(right);
  if (first != second) return 2 * static_cast<int>(first > second) - 1;
  const int byText = store.text(left).compare(store.text(right));
  return byText != 0 ? order(byText, 0) : order(left, right);  // see kSpelledNil
}

/// The atoms are not the same.
[[gnu::always_inline]] inline int orderNames(const Store& store, Atom left, Atom right,
                                             DialectId dialect) {
  if (!traitsOf(dialect).isNilAnAtom && (left == "[]"_atom || right == "[]"_atom)) {
    return left == "[]"_atom ? -1 : 1;
  }
  return orderAtoms(store, left, right);
}

[[gnu::always_inline]] inline int orderFunctors(const Store& store, Cell left, Cell right) {
  if (left.arity() != right.arity()) return order(left.arity(), right.arity());
  return orderAtoms(store, left.name(), right.name());
}

/// A total order that keeps -0.0 before 0.0.
std::int64_t floatOrdinal(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}

int orderFloats(const Store& store, Cell left, Cell right) {
  return order(floatOrdinal(store.floatOf(left)), floatOrdinal(store.floatOf(right)));
}

/// Of two that have one value, a float comes first.
int orderNumbers(const Store& store, Cell left, Cell right) {
  if (const int byValue = compareNumbers(store, left, right); byValue != 0) return byValue;
  if (store.isFloat(left) && store.isFloat(right)) return orderFloats(store, left, right);
  return order(store.isFloat(right), store.isFloat(left));
}

int orderWords(const Cell* left, const Cell* right) {
  const auto [first, second] = std::mismatch(left, left + 1 + left->boxWords(), right);
  return first == left + 1 + left->boxWords() ? 0 : order(first->bits, second->bits);
}

[[gnu::noinline]] int orderByRank(const Store& store, Cell left, Cell right, DialectId dialect) {
  const Rank rank = rankOf(store, left, dialect);
  if (rank != rankOf(store, right, dialect)) return order(rank, rankOf(store, right, dialect));
  switch (rank) {
    case Rank::Variable: return order(left.offset(), right.offset());
    case Rank::Float: return orderFloats(store, left, right);
    case Rank::Number: return orderNumbers(store, left, right);
    case Rank::String: return order(stringText(store, left).compare(stringText(store, right)), 0);
    case Rank::ReturnPoint: return orderWords(store.cells(left), store.cells(right));
    case Rank::Atom: return orderNames(store, left.asAtom(), right.asAtom(), dialect);
    case Rank::Compound: break;
  }
  const int result = orderFunctors(store, shownFunctor(store.functorOf(left), dialect),
                                   shownFunctor(store.functorOf(right), dialect));
  return result != 0 ? result : order(left.tag(), right.tag());
}

[[gnu::always_inline]] inline int orderLeaves(const Store& store, Cell left, Cell right,
                                              DialectId dialect) {
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return order(left.asInteger(), right.asInteger());
  }
  if (left.isAtom() && right.isAtom()) {
    return orderNames(store, left.asAtom(), right.asAtom(), dialect);
  }
  return orderByRank(store, left, right, dialect);
}

/// The same idea as Store::unifySmall. The terms are dereferenced, and not the same cell.
template <DialectId kDialect>
int compareSmall(const Store& store, Cell left, Cell right, int& budget) {
  while (true) {
    if (!left.isCompound() || left.tag() != right.tag())
      return orderLeaves(store, left, right, kDialect);
    const Cell* first = store.cells(left);
    const Cell* second = store.cells(right);
    const Cell* last = first + 1;
    if (left.isStructure()) {
      if (*first != *second) return orderFunctors(store, *first, *second);
      ++second;
      last = first + first->arity();
      if (first++ == last) return 0;
    }
    if (--budget < 0) return 1;
    for (;; ++first, ++second) {
      left = store.deref(*first);
      right = store.deref(*second);
      if (left != right) {
        if (first == last || left.isImmediate()) break;
        if (const int result = compareSmall<kDialect>(store, left, right, budget); result != 0)
          return result;
      }
      if (first == last) return 0;
    }
  }
}

/// Of two variables, the plain one is bound, and else the younger.
bool yieldsTo(Cell variable, Cell other) {
  if (!other.isVariable()) return true;
  return variable.tag() == other.tag() ? variable.offset() > other.offset() : other.isAttributed();
}

}  // namespace

/// Descends, left to right, wherever both terms have the same functor. Other pairs that are not the
/// same cell go to `leaves`, whose first result other than 0 ends the walk.
template <class Leaves>
[[gnu::always_inline]] inline int Store::walkPairs(Cell left, Cell right, Leaves leaves) {
  Revisits revisits;
  PendingPairs next{0, 0, 0};
  pending_.clear();
  while (true) {
    left = deref(left);
    right = deref(right);
    if (left != right) {
      std::size_t arity = 0;
      if (left.isList() && right.isList()) {
        arity = 2;
      } else if (left.isStructure() && right.isStructure() && *cells(left) == *cells(right)) {
        arity = cells(left)->arity();
      } else if (const int result = leaves(left, right); result != 0) {
        return result;
      }
      if (arity != 0 && !revisits.seen(left, right)) {
        if (next.count != 0) pending_.push_back(next);
        next = {argumentsOf(left), argumentsOf(right), arity};
      }
    }
    if (next.count == 0) {
      if (pending_.empty()) return 0;
      next = pending_.back();
      pending_.pop_back();
    }
    left = at(next.left);
    right = at(next.right);
    next = {next.left + sizeof(Cell), next.right + sizeof(Cell), next.count - 1};
  }
}

[[gnu::always_inline]] inline void Store::bindEither(Cell left, Cell right) {
  const bool leftYields = left.isVariable() && yieldsTo(left, right);
  bind(leftYields ? left : right, leftYields ? right : left);
}

/// Most terms are small, and recursion is the fastest walk. It spends `budget` on each compound,
/// which bounds its depth too, and gives up when that runs out.
bool Store::unifySmall(Cell left, Cell right, int& budget) {
  while (true) {
    if (left.tag() != right.tag()) return false;
    if (left.isBox()) return equalBoxes(*this, left, right);
    const Cell* first = cells(left);
    const Cell* second = cells(right);
    const Cell* last = first + 1;
    if (left.isStructure()) {
      if (*first != *second++) return false;
      last = first + first->arity();
      if (first++ == last) return true;
    }
    if (--budget < 0) return false;
    for (;; ++first, ++second) {
      left = deref(*first);
      right = deref(*second);
      if (left.isVariable() || right.isVariable()) {
        if (left != right) bindEither(left, right);
      } else if (left != right) {
        if (left.isImmediate()) return false;
        if (first == last) break;
        if (!unifySmall(left, right, budget)) return false;
      }
      if (first == last) return true;
    }
  }
}

bool Store::unify(Cell left, Cell right) {
  left = deref(left);
  right = deref(right);
  if (left == right) return true;
  if (left.isVariable() || right.isVariable()) {
    bindEither(left, right);
    return true;
  }
  int budget = kSmallCompounds;
  if (left.isImmediate()) return false;
  return unifySmall(left, right, budget) || (budget < 0 && unifyLarge(left, right));
}

bool Store::unifyLarge(Cell left, Cell right) {
  return 0 == walkPairs(left, right, [this](Cell first, Cell second) {
           if (!first.isVariable() && !second.isVariable())
             return equalBoxes(*this, first, second) ? 0 : 1;
           bindEither(first, second);
           return 0;
         });
}

bool Store::identical(Cell left, Cell right) {
  return 0 == walkPairs(left, right, [this](Cell first, Cell second) {
           return equalBoxes(*this, first, second) ? 0 : 1;
         });
}

template <DialectId kDialect>
[[gnu::always_inline]] inline int Store::compareIn(Cell left, Cell right) {
  left = deref(left);
  right = deref(right);
  int budget = kSmallCompounds;
  const int result = left == right ? 0 : compareSmall<kDialect>(*this, left, right, budget);
  if (budget >= 0) return result;
  return walkPairs(left, right, [this](Cell first, Cell second) {
    return orderLeaves(*this, first, second, kDialect);
  });
}

int Store::compare(Cell left, Cell right, DialectId dialect) {
  return dialect == DialectId::Iso ? compareIn<DialectId::Iso>(left, right)
                                   : compareIn<DialectId::Swi>(left, right);
}

}  // namespace orrery
