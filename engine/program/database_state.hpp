// What the Database keeps out of its header. database.cpp has its predicates and declarations,
// modules.cpp the dialects of its modules, clauses.cpp its clauses and garbage, and inheritance.cpp
// what it takes from a snapshot.
#pragma once

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "engine/program/database.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

/// Of a module that is not as the settings say.
struct Database::Traits {
  DialectId dialect;
  /// Itself, unless it is a view.
  Atom home;
  bool isBuiltIn = false;
  bool hasViews = false;
  std::optional<OnUnknown> onUnknown{};
};

struct Database::State {
  struct Module {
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
    const auto first = firstSlots.find(functor.bits);
    if (first == firstSlots.end()) return nullptr;
    if (first->second->module == module) return first->second;
    if (first->second->namesake == nullptr) return nullptr;
    const auto later = laterSlots.find(SlotName(module, functor.bits));
    return later == laterSlots.end() ? nullptr : later->second;
  }
  void enter(Predicate& slot) {
    const auto [first, isNew] = firstSlots.try_emplace(slot.functor.bits, &slot);
    if (isNew) return;
    laterSlots.try_emplace(SlotName(slot.module, slot.functor.bits), &slot);
    slot.namesake = std::exchange(first->second->namesake, &slot);
  }

  RecursiveMutex mutex;
  std::deque<Predicate> predicates;
  /// For the predicates and modules themselves.
  Charge charge;
  /// By functor. Most have only one slot; Predicate::namesake leads from it to any others.
  FlatMap<std::uint64_t, Predicate*> firstSlots;
  FlatMap<SlotName, Predicate*> laterSlots;
  /// For a slot, those whose `imported` it is.
  std::unordered_map<const Predicate*, std::unordered_set<Predicate*>> importers;
  std::unordered_map<const Predicate*, std::vector<Predicate*>> helpers;
  FlatMap<Atom, Module> modules;
  /// Apart, since they are few and asked for often.
  std::unordered_set<Atom> internalModules;
  FlatMap<Atom, Traits> traits;
  std::vector<Atom> moduleOrder;
  std::unordered_set<Predicate*> withGarbage;

  /// What a frozen Database has for the engines that start from it.
  struct Heirs {
    SpreadLock lock;
    /// What the libraries have answered so far, by dialect and functor.
    FlatMap<std::pair<DialectId, std::uint64_t>, Predicate*> loaded;
  };
  std::unique_ptr<Heirs> heirs;
};

}  // namespace orrery
