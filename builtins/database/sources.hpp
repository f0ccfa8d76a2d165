// The files that a program has loaded, and the rules by which their clauses enter the database.
//
// A static predicate belongs to one file, and a later file that defines it replaces it. Dynamic and
// multifile predicates collect clauses from any file. Loading a file again first removes what it
// gave. The loop that drives all this is in consult.pl. Only a due task may come here.
#pragma once

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "builtins/database/declarations.hpp"

namespace orrery {

class PrologSystem;

class Sources {
  struct Claims;

 public:
  /// A file that is being read. They nest.
  struct Load {
    Atom source;  // what the clauses belong to: this file, or the one that includes it
    SourcePlace place;
    Atom module;
    DialectId dialect;
    const Predicate* previous = nullptr;  // of the last clause
    Predicate* target = nullptr;          // where its clauses go; null to drop them
    Claims* claims = nullptr;             // on that predicate, if there is a target
  };

  /// A `:- parallel` in a source.
  struct ParallelDeclaration {
    Predicate* slot;
    Atom source;
    SourcePlace place;
    bool isChecked = false;  // against the predicate that it names
  };

  explicit Sources(PrologSystem& prolog) : prolog_(prolog) {}
  /// It knows which files the other has loaded, but is reading none.
  Sources(PrologSystem& prolog, Kinship kinship, Sources& other);

  /// Removes what the source gave before, unless `file` is only included in it.
  void begin(Context& context, Atom source, Atom file, Atom module);
  void end();
  /// Of the current load.
  void setModule(Atom module);
  /// Null outside any load.
  Load* current() { return loads_.empty() ? nullptr : &loads_.back(); }

  /// Adds a clause of the current load. Returns a message term if it deserves a warning.
  Cell addClause(Context& context, Cell clause);
  /// Defines a predicate that a declaration names.
  Predicate& declare(Context& context, PredicateName name);
  /// Whether the host asked to keep the library's definition.
  bool isKept(PredicateName name) const;

  /// Makes `head :- body` the only clause of a predicate. The clauses that it has, and those that
  /// files give it later, go to the predicate `inner` instead, which it returns. If the one was
  /// dynamic, the other is.
  Predicate& wrap(Context& context, Qualified head, Cell body, Atom inner);
  /// The predicate that holds the clauses: itself, unless it is wrapped.
  Predicate& unwrapped(Predicate& predicate);

  /// Errors reported by all loads so far.
  std::int64_t errorCount = 0;
  std::vector<ParallelDeclaration>& parallelDeclarations() {
    inheritDeclarations();
    return parallelDeclarations_;
  }

  /// Even one that is static, or is being loaded.
  void abolish(Context& context, Predicate& predicate);

 private:
  /// A source's mention of a predicate, with the clauses that it then gave in a row, by their
  /// birth. A file's name would not tell its clauses, since two sources may include one file. Nor
  /// would addresses, since a program may retract them.
  struct Part {
    Claims* claims;
    Generation first = 0;
    Generation last = 0;  // 0 if it has no clauses
  };
  /// What the sources have to do with one predicate.
  struct Claims {
    Predicate* predicate = nullptr;
    /// The last source to mention it, which owns it unless it is dynamic or multifile.
    Atom owner = ""_atom;
    Part* newest = nullptr;  // the owner's
    std::size_t parts = 0;
    bool madeByLoad = false;  // if not, it outlives the sources
    bool reportedScattered = false;
  };

  // Each of these copies from the base what has not been copied yet.
  void inheritDeclarations();
  void inheritAll();
  Claims& adopt(const Claims& theirs);
  Claims& claimsOn(Predicate& predicate);
  std::deque<Part>& partsOf(Atom source);

  void abolishTables(Context& context);
  void forget(Context& context, Atom source);
  void withdraw(Context& context, Predicate& holder, std::span<const Part> parts);
  Cell turnTo(Context& context, Load& load, PredicateName name);
  Claims& claim(Context& context, PredicateName name, Atom source, Cell& warning);
  void addPart(Claims& claims);
  void noteClause(Claims& claims, Generation born);
  void moveClauses(Context& context, Predicate& outer, Predicate& holder);

  PrologSystem& prolog_;
  /// A snapshot's, until all of them have been copied.
  const Sources* base_ = nullptr;
  bool hasInheritedDeclarations_ = false;
  std::vector<ParallelDeclaration> parallelDeclarations_;
  std::vector<Load> loads_;
  std::unordered_map<Atom, std::deque<Part>> sources_;
  std::unordered_map<const Predicate*, Claims> claims_;
  std::unordered_map<const Predicate*, Predicate*> wrapped_;
};

}  // namespace orrery
