// The arguments of declarations, as both programs and libraries write them.
#pragma once

#include <vector>

#include "engine/program/database.hpp"

namespace orrery {

struct PredicateName {
  Atom module;
  Cell functor;
};

/// The items of a conjunction or a list, nested in any way, each with the module it is in.
std::vector<Qualified> declaredItems(Store& store, Cell items, Atom module);

/// Reads Name/Arity or Name//Arity, raising ISO's errors. The name may have a module.
PredicateName expectIndicator(Store& store, Qualified indicator);

/// The predicate of a goal or a clause head.
PredicateName expectHead(Store& store, Qualified head);

/// The arguments of a meta_predicate/1 head, as Predicate::metaArguments holds them.
std::vector<Cell> expectMetaArguments(Store& store, Cell head);

/// Name/Arity, with its module unless that is `user`.
Cell qualifiedIndicator(Store& store, PredicateName name);

}  // namespace orrery
