// The part of a task's state that is not terms. The primitives under catch/3, findall/3, retract/1,
// the global variables and the streams reach it through Context::ownTask, which takes
// Effect::Local. The machine implements what needs its stack.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>

#include "engine/task/globals.hpp"
#include "engine/task/incumbent.hpp"
#include "engine/task/ledger.hpp"

namespace orrery {

class Backtrace;
struct Predicate;
class Profile;

enum class ScanMode : std::uint8_t {
  Call,
  Clause,
  Retract,
  /// As Clause, but in the place of the body is v(Module, Body, Reference). The body is qualified
  /// if the predicate is another module's.
  Describe,
};

/// Thrown when the rest of a goal cannot be made a continuation.
struct Uncapturable {
  /// What stands in the way, such as "a cleanup handler"; or empty if no end was found.
  std::string_view obstacle;
};

class OwnTask {
 public:
  /// How far the heap and the trail had got at some moment.
  struct Tops {
    Offset heap;
    Offset trail;
  };

  Ledger ledger;
  std::unordered_map<Atom, Globals::Copy> globalCopies;
  /// Of the searches for an optimum that it is in, outermost first.
  std::vector<std::shared_ptr<Incumbent>> incumbents;

  // Choice points.

  /// Of the newest.
  virtual Level choiceLevel() const = 0;
  /// Shows those of static predicates that lie on this level or above, newest first: the level that
  /// each lies on, and its predicate.
  virtual void forEachChoiceFrom(
      Level level, const std::function<void(Level, const Predicate&)>& visit) const = 0;
  /// Of the newest that is not above a level which the program gives.
  virtual Tops topsAt(Cell level) = 0;
  /// Drops the boundaries on this level and above, and so the tasks that start there.
  virtual void revokeFrom(Level level) = 0;

  // Searches for an optimum.

  /// The boundary at which the task was born, or 0.
  virtual BoundaryId birthPlace() const = 0;
  /// Whether it runs a generator's own code, which another task must run alike to skip its steps.
  virtual bool isBetweenSteps() const = 0;
  /// How many frames each solution of the running builtin passes on its way back to a library
  /// that left this choice point. The builtin cannot be inline. None if some may not get there for
  /// another's sake: under a cut, a condition, findall/3, a table, or a library that may count
  /// solutions.
  virtual std::optional<std::size_t> framesUpTo(Atom library, Level choice) const = 0;

  // Exceptions and races.

  /// Backtracks to the nearest active catch/3 or cleanup handler.
  virtual void raise(Cell ball) = 0;
  /// The ball under way, if any; it is then caught.
  virtual Cell takeBall() = 0;
  /// Adds the calls that lead to the builtin that is running.
  virtual void traceCallers(Backtrace& trace) const = 0;
  /// The newest choice point is a cleanup handler's.
  virtual void guardCleanup() = 0;
  virtual void enterRace() = 0;
  /// Ends the innermost race, if there is one. A task that joined it late is first postponed, until
  /// the scheduler has put it in the leader's place.
  virtual bool winRace() = 0;

  // Continuations. These change where the builtin returns to, so it cannot be inline.

  /// Returns from the nearest reset/3 that takes this ball.
  virtual bool shift(Cell ball) = 0;
  /// Runs one frame of a continuation. False if the term is none.
  virtual bool resumeFrame(Cell term) = 0;
  /// Appends cells that stand for the rest of the goal of the nearest '$table_run'/3, and leaves
  /// the machine as it is. Returns whether that rest has a cut. Throws Uncapturable.
  virtual bool captureRun(std::vector<Cell>& cells) = 0;
  /// Runs a copy of those cells, which lies on the heap, and then returns from the builtin.
  virtual void resumeRun(Offset first, std::size_t count) = 0;
  /// Makes the query stop with an answer.
  virtual void returnToHost() = 0;

  // Clauses.

  /// Database::slot, through a cache.
  virtual Predicate* lookUp(Atom module, Cell functor) = 0;
  /// Unifies the head's arguments and then the body with a clause, and with the next on
  /// backtracking.
  virtual bool scanClauses(Predicate& predicate, ScanMode mode, Cell* arguments) = 0;

  // What backtracking leaves on the heap.

  /// Overwrites a cell with the value, which must be on the heap already.
  virtual void assignPermanently(Offset cell, Cell value) = 0;
  /// The same for a value that is no fresh copy, and so may have bindings in it.
  virtual void linkPermanently(Offset cell, Cell value) = 0;
  /// The value of a global variable; see Globals.
  virtual Cell valueOf(Atom key, const Globals::Variable& variable) = 0;

  // Streams.

  /// Moves the changes of a due task into the engine's table, dropping all speculation first.
  virtual void publishStreams() = 0;
  virtual void stampPath(PathEvent event) = 0;

  // Measuring.

  /// In the stacks and the ledger.
  virtual std::size_t bytesUsed() const = 0;
  /// Asks for a collection at the next call.
  virtual void requestCollection() = 0;
  /// Null for none.
  virtual std::unique_ptr<Profile> exchangeProfile(std::unique_ptr<Profile> profile) = 0;

 protected:
  ~OwnTask() = default;
};

}  // namespace orrery
