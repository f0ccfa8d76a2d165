// The compounds whose arguments nb_setarg/3 may change between one clause of a call and the next.
//
// What is found inside such a compound when a call begins need not hold after backtracking, so no
// clause may be chosen or ruled out by it. By the time of the assignment it is too late: a clause
// that was ruled out has left no choice point. So the program is searched for nb_setarg/3 as its
// clauses arrive. Each assignment still reports its functor, which covers the goals that are put
// together at run time, from then on.
#pragma once

#include <span>
#include <vector>

#include "engine/terms/atom_table.hpp"
#include "engine/terms/known_atoms.hpp"

namespace orrery {

/// A set of functors, by name alone.
class Mutables {
 public:
  bool empty() const { return names_.empty() && !allStructures_; }
  bool contains(Cell functor) const {
    const auto index = static_cast<std::size_t>(functor.name());
    return (allStructures_ && functor != kListFunctor) || (index < names_.size() && names_[index]);
  }

  /// These two return whether the set has grown.
  bool add(Atom name, AtomTable& atoms);
  /// For the cells of a record, or of a whole heap. An assignment whose clause does not show the
  /// functor of its target adds all but the list's.
  bool addTargetsIn(std::span<const Cell> cells, AtomTable& atoms);

  /// A quick test, which never misses what `addTargetsIn` would find.
  static bool mayHaveTargets(std::span<const Cell> cells);

 private:
  std::vector<bool> names_;
  bool allStructures_ = false;
};

}  // namespace orrery
