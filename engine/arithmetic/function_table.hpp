// Finds the row of an arithmetic function by its name and arity.
#pragma once

#include <array>
#include <span>

#include "engine/arithmetic/evaluables.hpp"

namespace orrery {

/// Two indexes, both built by the compiler. Each slot holds a row's number plus one.
class FunctionTable {
 public:
  template <std::size_t kCount>
  constexpr explicit FunctionTable(const Evaluable (&rows)[kCount]) : rows_(rows) {
    static_assert(kCount < 128);
    std::uint8_t number = 0;
    for (const Evaluable& row : rows) {
      ++number;
      if (row.name.size() == 1) byAtom_[row.name[0]][row.arity] = number;
      for (std::size_t known = 0; known < kKnownAtoms.size(); ++known) {
        if (kKnownAtoms[known] == row.name) byAtom_[kAsciiAtoms + known][row.arity] = number;
      }
      std::uint8_t slot = firstSlotOf(row.name);
      while (byText_[slot] != 0) ++slot;
      byText_[slot] = number;
    }
  }

  std::span<const Evaluable> rows() const { return rows_; }

  /// Null if there is none.
  const Evaluable* find(const AtomTable& atoms, Cell functor) const {
    if (functor.arity() > kMostOperands) return nullptr;
    if (const auto atom = static_cast<std::size_t>(functor.name()); atom < byAtom_.size()) {
      const std::uint8_t number = byAtom_[atom][functor.arity()];
      return number == 0 ? nullptr : &rows_[number - 1];
    }
    const std::string_view name = atoms.text(functor.name());
    for (std::uint8_t slot = firstSlotOf(name); byText_[slot] != 0; ++slot) {
      const Evaluable& row = rows_[byText_[slot] - 1];
      if (row.arity == functor.arity() && row.name == name) return &row;
    }
    return nullptr;
  }

 private:
  static constexpr std::size_t kMostOperands = 3;

  static constexpr std::uint8_t firstSlotOf(std::string_view name) {
    return static_cast<std::uint8_t>(name.front() * 31 + name.back() * 7 + name.size() * 53);
  }

  std::span<const Evaluable> rows_;
  /// For names that are known atoms, which all the operators are.
  std::array<std::array<std::uint8_t, kMostOperands + 1>, kAsciiAtoms + kKnownAtoms.size()>
      byAtom_{};
  /// For the rest: a hash table with linear probing.
  std::array<std::uint8_t, 256> byText_{};
};

/// What a dialect evaluates in its own way.
struct DialectArithmetic {
  const FunctionTable& functions;
  /// Gives the value of a list or a string, or raises the error for a term that is no function.
  Number (*valueOfOther)(Store& store, Cell term);
  /// If not, a NaN equals itself and is below all other numbers.
  bool isNanUnordered = false;
};

/// The standard functions, which every dialect has unless it has others of their names.
extern const DialectArithmetic kIsoArithmetic;
extern const DialectArithmetic kSwiArithmetic;

}  // namespace orrery
