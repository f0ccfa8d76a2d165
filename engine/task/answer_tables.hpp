// What the engine knows of tabling. builtins/tabling/ implements both classes, and can be deleted.
// Neither object exists until a program declares a tabled predicate.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/task/places.hpp"
#include "engine/terms/cell.hpp"

namespace orrery {

class Context;
class Database;
struct Predicate;
struct SharedState;

using RecordVisitor = std::function<void(std::span<const Cell>)>;

/// The tables that a sequential run would have by now. Only a due task changes them.
class AnswerTables {
 public:
  virtual ~AnswerTables() = default;

  /// Its complete tables, for a snapshot whose Database has been filled.
  virtual std::unique_ptr<AnswerTables> freeze(SharedState& snapshot, Database& frozen) const = 0;
  /// Of a snapshot's: those of an engine that starts from it.
  virtual std::unique_ptr<AnswerTables> extend(SharedState& engine) const = 0;

  /// A clause, given as its record, is about to be added to an incremental predicate or erased.
  virtual void beforeChange(Context& context, const Predicate& predicate,
                            std::span<const Cell> clause) = 0;
  virtual void abolishAll(Context& context) = 0;
  /// Frees the abolished tables that no query is reading.
  virtual void reclaim(Context& context) = 0;
  /// Shows all that holds atoms, except a snapshot's tables that it has started from.
  virtual void forEachRecord(const RecordVisitor& visit) const = 0;
};

/// The part of a ledger that holds a task's tables: those that it is filling or reading, and those
/// that it has filled ahead of its turn.
class HeldTables {
 public:
  virtual ~HeldTables() = default;

  /// The level of the newest choice point that is older than all tables being filled; 0 if none is
  /// being filled. Newer choice points cannot be shared.
  virtual Level fillingFrom() const = 0;
  /// Gives up the tables that were begun on this level or above, and are not complete.
  virtual void abandonFrom(Level level) = 0;
  /// A call of an incremental predicate, whose arguments are dereferenced.
  virtual void noteCall(const Context& context, const Predicate& predicate,
                        std::span<const Cell> arguments) = 0;

  /// For a task that starts at this choice point.
  virtual std::unique_ptr<HeldTables> forTaker(Level choice) const = 0;
  virtual void prepend(HeldTables&& left) = 0;
  /// Whether a sequential run would have done the same, given the tables that it has by now.
  virtual bool mayPublish() = 0;
  /// The task has become due.
  virtual void publish() = 0;

  /// Those that no budget is charged for.
  virtual std::size_t bytes() const = 0;
  virtual void forEachRecord(const RecordVisitor& visit) const = 0;
};

}  // namespace orrery
