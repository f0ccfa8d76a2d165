// The files that a program has loaded, and the rules by which their clauses enter the database.
//
// A static predicate belongs to one file, and a later file that defines it replaces it. Dynamic and
// multifile predicates collect clauses from any file. Loading a file again first removes what it
// gave. The loop that drives all this is in library/consult.pl. Only a due task may come here.
#pragma once

#include <unordered_map>
#include <vector>

#include "builtins/declarations.hpp"

namespace orrery {

class World;

class Sources {
  struct Part;

 public:
  /// A file that is being read. They nest.
  struct Load {
    Atom source;  // what the clauses belong to: this file, or the one that includes it
    SourcePlace place;
    Atom module;
    const Predicate* previous = nullptr;  // of the last clause
    Predicate* target = nullptr;          // where its clauses go; null to drop them
    Part* part = nullptr;                 // where they are noted, if there is a target
  };

  /// A `:- parallel` in a source.
  struct ParallelDeclaration {
    Predicate* slot;
    Atom source;
    SourcePlace place;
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
  /// Those that have yet to be checked against the predicates that they name.
  std::vector<ParallelDeclaration> uncheckedParallel;

 private:
  /// What one source has given one predicate. A file's name would not tell its clauses, since two
  /// sources may include one file. Nor would addresses, since a program may retract them.
  struct Part {
    /// Clauses that were born in a row.
    struct Run {
      Generation first;
      Generation last;
    };

    void note(Generation born);
    bool gave(const Clause& clause) const;

    std::vector<Run> runs;  // in ascending order
    bool reportedScattered = false;
  };
  struct Source {
    std::vector<Predicate*> predicates;  // in order of first mention
    std::unordered_map<const Predicate*, Part> parts;
  };
  /// What the sources have to do with one predicate.
  struct Claims {
    Atom owner = ""_atom;     // while it is neither dynamic nor multifile
    std::size_t count = 0;    // of the sources that have a part in it
    bool madeByLoad = false;  // if not, it outlives them
  };
  struct Claimed {
    Predicate& predicate;
    Part& part;
    Cell warning;
  };

  void forget(Context& context, Atom source);
  void withdraw(Context& context, Predicate& holder, const Part& part);
  Cell turnTo(Context& context, Load& load, PredicateName name);
  Claimed claim(Context& context, PredicateName name, Atom source);
  void moveClauses(Context& context, Predicate& outer, Predicate& holder);
  void abolish(Context& context, Predicate& predicate);

  World& world_;
  std::vector<Load> loads_;
  std::unordered_map<Atom, Source> sources_;
  std::unordered_map<const Predicate*, Claims> claims_;
  std::unordered_map<const Predicate*, Predicate*> wrapped_;
};

}  // namespace orrery
