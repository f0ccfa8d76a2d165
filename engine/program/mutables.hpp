// The compounds whose arguments nb_setarg/3 may change between one clause of a call and the next.
//
// What is found inside such a compound when a call begins need not hold after backtracking, so no
// clause may be chosen or ruled out by it. By the time of the assignment it is too late: a clause
// that was ruled out has left no choice point. So the program is searched for nb_setarg/3 as its
// clauses arrive, and each assignment reports its functor as well.
#pragma once

#include <span>
#include <vector>

#include "engine/terms/atoms/atom_table.hpp"
#include "engine/terms/known_atoms.hpp"

namespace orrery {

/// By name alone.
class FunctorSet {
 public:
  bool empty() const { return names_.empty() && !allStructures_; }
  bool contains(Cell functor) const {
    const auto index = static_cast<std::size_t>(functor.name());
    return (allStructures_ && functor != kListFunctor) || (index < names_.size() && names_[index]);
  }

 private:
  friend class Mutables;

  bool insert(Atom name);

  std::vector<bool> names_;
  bool allStructures_ = false;
};

class Mutables {
 public:
  /// Whether the program mentions nb_setarg/3, or has called it.
  bool isInUse() const { return suspected_.allStructures_; }
  /// What a predicate must not look into. The caller of any may change the functors that a clause
  /// names beside an assignment, or that one has changed before. A predicate whose own clauses may
  /// come to an assignment can also change any other but the list's.
  const FunctorSet& forPredicate(bool mayAssign) const { return mayAssign ? suspected_ : known_; }

  /// Whether some clause passes the target of its assignment to a predicate of this name, which is
  /// then as good as one that may assign.
  bool isGivenTarget(Cell functor) const { return givenTargets_.contains(functor); }

  /// Those of `forPredicate(false)`.
  std::vector<Atom> knownNames() const;

  /// These two return whether a set has grown.
  bool add(Atom name, AtomTable& atoms);
  /// For the cells of a record or of a whole heap, which must mention nb_setarg/3.
  bool addTargetsIn(std::span<const Cell> cells, AtomTable& atoms);

 private:
  FunctorSet known_;
  FunctorSet suspected_;
  FunctorSet givenTargets_;
};

}  // namespace orrery
