#pragma once

#include <map>

#include "engine/machine/context.hpp"
#include "engine/terms/record.hpp"

namespace orrery {

/// The values given by nb_setval/2. A key is added only when no speculative task runs.
class Globals {
 public:
  struct Variable {
    Record value;
    /// Counts the assignments, so that a copy on some heap can be known for stale.
    std::int64_t version = 0;
  };

  static Watch watchOf(Atom key) { return static_cast<Watch>(scatter(Cell::atom(key).bits) >> 56); }

  std::map<Atom, Variable> variables;
};

}  // namespace orrery
