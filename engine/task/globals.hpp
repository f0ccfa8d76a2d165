// The values given by nb_setval/2.
//
// Each is kept as a record. A task that reads a compound value copies it to its heap, once, where
// backtracking leaves it. From then on that copy is the value for the query: nb_setarg/3 changes it
// as it would any other term, and later tasks inherit it with the heap. The changes go back into
// the record when the query ends or another one runs.
#pragma once

#include <unordered_map>

#include "engine/task/places.hpp"
#include "engine/terms/budget.hpp"
#include "engine/terms/record.hpp"

namespace orrery {

/// A key is added only when no speculative task runs.
class Globals {
 public:
  struct Variable {
    /// Roughly, with its place in the table.
    static std::size_t bytesFor(const Record& record) { return 128 + record.cells().size_bytes(); }

    explicit Variable(Budget& budget) : charge(budget) {}
    void set(Record record) {
      charge.set(bytesFor(record));
      own = std::move(record);
      inherited = nullptr;
      ++revision;
    }
    const Record& value() const { return inherited != nullptr ? *inherited : own; }

    Record own;
    /// A snapshot's, until it is first set.
    const Record* inherited = nullptr;
    /// Count the calls of nb_setval/2, and all changes to the record.
    std::int64_t version = 0;
    std::int64_t revision = 0;
    Charge charge;
  };

  /// On the heap of a task.
  struct Copy {
    std::int64_t revision = 0;
    Cell value = kNil;
  };

  static Watch watchOf(Atom key) { return static_cast<Watch>(scatter(Cell::atom(key).bits) >> 56); }

  std::unordered_map<Atom, Variable> variables;
};

}  // namespace orrery
