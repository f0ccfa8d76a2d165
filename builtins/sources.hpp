// The files that a program has loaded, and the rules by which their clauses enter the database.
//
// A static predicate belongs to one file, and a later file that defines it replaces it. Dynamic and
// multifile predicates collect clauses from any file. Loading a file again first removes what it
// gave. The loop that drives all this is in library/consult.pl. Only a due task may come here.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "builtins/declarations.hpp"

namespace orrery {

class World;

class Sources {
 public:
  /// A file that is being read. They nest.
  struct Load {
    Atom source;  // what the clauses belong to: this file, or the one that includes it
    SourcePlace place;
    Atom module;
    const Predicate* previous = nullptr;  // of the last clause
    Predicate* target = nullptr;          // where its clauses go; null to drop them
  };

  explicit Sources(World& world) : world_(world) {}

  /// Removes what the source gave before, unless `file` is only included in it.
  void begin(Context& context, Atom source, Atom file, Atom module);
  void end() { loads_.pop_back(); }
  /// Null outside any load.
  Load* current() { return loads_.empty() ? nullptr : &loads_.back(); }

  /// Adds a clause of the current load. Returns a message term if it deserves a warning.
  Cell addClause(Context& context, Cell clause);
  /// Defines a predicate that a declaration names.
  Predicate& declare(Context& context, PredicateName name);
  /// Whether the host asked to keep the library's definition.
  bool isKept(PredicateName name) const;

  /// Makes `head :- body` the only clause of a predicate. The clauses that it has, and those that
  /// files give it later, go to the predicate `inner` instead.
  void wrap(Context& context, Qualified head, Cell body, Atom inner);
  /// The predicate that holds the clauses: itself, unless it is wrapped.
  Predicate& unwrapped(Predicate& predicate) const;

  /// Errors reported by all loads so far.
  std::int64_t errorCount = 0;

 private:
  struct Source {
    std::unordered_set<Atom> files;
    std::vector<Predicate*> predicates;
    std::unordered_set<const Predicate*> withClauses;
    std::unordered_set<const Predicate*> reportedScattered;
  };

  void forget(Context& context, Atom source);
  Cell turnTo(Context& context, Load& load, PredicateName name);
  Cell claim(Context& context, Predicate& predicate, Atom source);
  void abolish(Context& context, Predicate& predicate);

  World& world_;
  std::vector<Load> loads_;
  std::unordered_map<Atom, Source> sources_;
  std::unordered_map<const Predicate*, Atom> owners_;
  std::unordered_map<const Predicate*, Predicate*> wrapped_;
};

}  // namespace orrery
