// Predicates that are written in Python.
#pragma once

#include "python/native/driver.hpp"

namespace orrery::python {

/// A function, and how its arguments and results make a predicate's.
struct Definition {
  /// Borrowed, and null once its owner has gone. Guarded by the GIL.
  py::handle function;
  std::string name;
  std::size_t inputs;
  std::size_t outputs;
  /// The function gives an iterable, of one result for each solution.
  bool isMany;
  Purity purity;
};

/// Engines do not own their functions, or Python's collector could not see a cycle through one.
/// Whoever holds a function for them holds this too, and drops it first.
struct Lease {
  explicit Lease(Definition lent) : definition(std::make_shared<Definition>(std::move(lent))) {}
  ~Lease() { definition->function = {}; }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  const std::shared_ptr<Definition> definition;
};

void definePredicate(Driver& driver, const std::shared_ptr<const Definition>& definition,
                     std::string_view module);

}  // namespace orrery::python
