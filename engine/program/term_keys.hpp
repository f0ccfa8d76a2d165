// What a table needs to know of a call and a clause short of unifying them: whether they clash, and
// their hash keys.
//
// If the keys of a call and a clause differ, under any shape, then the two clash. So an index only
// hastens the search for the clauses that do not clash, and no program can tell which indexes
// there are. That lets any task build one at any moment.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/program/mutables.hpp"

namespace orrery {

/// Shows each cell of a record or a heap, but for the raw words of numbers.
template <class Cells, class Visit>
void forEachTaggedCell(Cells&& cells, Visit visit) {
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::size_t words = cells[index].isBoxHeader() ? cells[index].boxWords() : 0;
    visit(cells[index]);
    index += words;
  }
}

/// Reads terms alike on a heap and in a record.
class TermCells {
 public:
  explicit TermCells(const Cell* base) : base_(base) {}

  const Cell* cellsOf(Cell pointer) const { return base_ + pointer.offset() / sizeof(Cell); }
  std::span<const Cell> argumentsOf(Cell compound) const {
    const Cell* cells = cellsOf(compound);
    return compound.isList() ? std::span(cells, 2) : std::span(cells + 1, cells->arity());
  }
  Cell deref(Cell term) const {
    while (term.isVariable() && *cellsOf(term) != term) term = *cellsOf(term);
    return term;
  }

  /// What two dereferenced terms must have in common to unify; none for a variable.
  Cell key(Cell term) const {
    if (term.isImmediate()) return term;
    if (term.isVariable()) return {};
    if (term.isList()) return kListFunctor;
    return term.isStructure() ? *cellsOf(term) : keyOfBox(term);
  }

 private:
  Cell keyOfBox(Cell box) const;

  const Cell* base_;
};

/// The arguments of a call or of a clause's head.
struct Arguments {
  TermCells terms;
  std::span<const Cell> row;
};

/// Whether the two have different keys in some place where both are bound. It does not look inside
/// the compounds in `opaque`, which may be null. The head must be a tree.
bool clash(Arguments call, Arguments head, const FunctorSet* opaque);

/// The parts of the arguments that an index takes its keys from.
class KeyShape {
 public:
  /// The constant or functor of one argument.
  explicit KeyShape(std::uint32_t argument) : argument_(argument) {}
  /// All that is bound both in the call and in the head, which must be a tree. From this depth on,
  /// a subterm that is ground in both is taken whole. That suits keys of many forms, and entering
  /// suits a table that has other keys with variables in them.
  KeyShape(Arguments call, Arguments head, int wholeFrom);

  bool isSimple() const { return steps_.empty(); }
  /// Of a simple shape.
  std::uint32_t argument() const { return argument_; }

  /// None if a part is unbound. Each subterm that is read is
  /// taken off the allowance. Arguments that pass it get a key that no smaller ones have.
  Cell keyOf(Arguments arguments, std::size_t& allowance) const {
    return isSimple() ? arguments.terms.key(arguments.row[argument_])
                      : digestOf(arguments, allowance);
  }

  friend bool operator==(const KeyShape&, const KeyShape&) = default;

 private:
  /// One for each argument, and after an Enter one for each argument of that.
  struct Step {
    enum Kind : std::uint8_t { Skip, Principal, Whole, Enter };

    Kind kind;
    /// For Enter: the arity of the compounds that are entered, and the first step after theirs.
    std::size_t arity = 0;
    std::size_t end = 0;

    friend bool operator==(const Step&, const Step&) = default;
  };

  Cell digestOf(Arguments arguments, std::size_t& allowance) const;
  void addSteps(Arguments call, Arguments head, int wholeFrom, int depth);

  std::uint32_t argument_ = 0;
  std::vector<Step> steps_;
};

}  // namespace orrery
