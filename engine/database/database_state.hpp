// What the Database keeps out of its header. database.cpp has its modules and links, clauses.cpp
// its clauses and garbage, and entries.cpp the code that calls go to.
#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <unordered_set>

#include "engine/database/database.hpp"
#include "engine/terms/mutex.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

constexpr bool isMetaCall(Cell functor) {
  return functor.name() == "call"_atom && functor.arity() > 0;
}

struct Database::State {
  struct Module {
    bool internal = false;
    /// By rank. One that is abolished leaves a null, until half are null.
    std::vector<Predicate*> definitions;
    std::size_t gaps = 0;
    std::uint32_t highestArity = 0;

    void add(Predicate& predicate) {
      highestArity = std::max(highestArity, predicate.arity());
      predicate.rank = definitions.size();
      definitions.push_back(&predicate);
    }
    void remove(const Predicate& predicate) {
      definitions[predicate.rank] = nullptr;
      if (2 * ++gaps <= definitions.size()) return;
      gaps = 0;
      std::erase(definitions, nullptr);
      for (std::size_t rank = 0; Predicate * kept : definitions) kept->rank = rank++;
    }
  };
  using SlotName = std::pair<Atom, std::uint64_t>;

  explicit State(Budget& storage) : charge(storage) {}

  Predicate* existing(Atom module, Cell functor) const {
    const auto found = slots.find(SlotName(module, functor.bits));
    return found == slots.end() ? nullptr : found->second;
  }

  RecursiveMutex mutex;
  /// Shared while native code is made, which looks at the code of the predicates that it calls.
  std::shared_mutex translating;
  std::deque<Predicate> predicates;
  /// For the predicates and modules themselves.
  Charge charge;
  FlatMap<SlotName, Predicate*> slots;
  /// The newest slot of each functor, which leads to the others by Predicate::namesake.
  FlatMap<std::uint64_t, Predicate*> byFunctor;
  /// For a slot, those whose `imported` it is.
  std::unordered_map<const Predicate*, std::unordered_set<Predicate*>> importers;
  std::unordered_map<Atom, Module> modules;
  std::vector<Atom> moduleOrder;
  std::unordered_set<Predicate*> withGarbage;
  /// Those whose code has Code::looksInside.
  std::unordered_set<Predicate*> lookingInside;
  /// Those that are called through their tables only because they keep growing.
  std::unordered_set<Predicate*> growing;
  std::uint32_t loadsEnded = 0;
  std::vector<std::unique_ptr<Code>> retired;
};

}  // namespace orrery
