// One query, as its host sees it.
//
// An engine is driven by one host thread at a time. Any number of searches may be open, and a Host
// builtin may open and run another.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/parallel/outcome.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/task/context.hpp"

namespace orrery {

struct Query;

class Search {
 public:
  explicit Search(Runtime& runtime, SearchLimits limits = {});
  /// Closes the search.
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Where to build the goal, and where to read an answer. It is due. It may be another object
  /// after each next(), and cells read from it mean nothing after that.
  Context& context();

  /// Sets the goal, to be run in `user` as by call/1.
  void start(Cell goal);
  /// Runs to the next answer. After any other outcome it gives NoMore.
  Outcome next();

  /// As `next`. If another search is running, it also ends when the time of that one is up.
  Outcome nextWithinOuterTime();
  /// For one that a builtin runs: as `next`, under the limits of the search that called that.
  Outcome nextWithinOuterLimits();
  /// Whether this is its due task's.
  bool runsOn(const Context& context) const;

  Cell goal();
  Cell ball();
  int haltStatus() const;
  /// After an answer: whether any choice point remains.
  bool mayHaveMore() const;
  /// What is left of the time limit, if there is one.
  std::optional<double> secondsLeft() const;

  /// Discards the remaining choice points, and runs their cleanup handlers.
  void close();

 private:
  void giveUp();

  Runtime& runtime_;
  std::unique_ptr<Query> query_;
};

/// Makes the innermost search that is running end as Cancelled. Does nothing if none is running.
/// Safe from any thread and from a signal handler.
void cancelSearch(Runtime& runtime);
/// Whether a cancellation or a time limit is about to strike. Only for the task that is due.
bool isSearchStopping(const Runtime& runtime);

}  // namespace orrery
