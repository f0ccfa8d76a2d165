// Records how an engine's workers share a search. `orrery lab` draws its reports from this.
//
//     orrery::Recorder recorder(engine);
//     engine.once("count_queens(10, N)");
//     for (const auto& event : recorder.finish().events) ...
//
// A task is a stretch of the sequential run. It gives the rest of its alternatives to a new task,
// which comes just after it; and it ends either merged into the next task, or dropped.
#pragma once

#include <deque>

#include "orrery.hpp"

namespace orrery {
inline namespace v1 {

struct RecordedEvent {
  enum class Kind : std::uint8_t {
    Resumed,     // the worker takes up the task
    Left,        // the worker leaves it, for any reason
    HandedOver,  // it has copied itself to the new task `other`
    Started,     // it has passed over its giver's alternatives, and begins its own
    Waits,       // it must wait for the tasks before it
    Merged,      // it has ended, and `other` carries on its results
    Dropped,     // its work is wasted, with that of all merged into it; has no worker or inferences
  };

  Kind kind;
  std::uint16_t worker = 0;
  /// Of HandedOver and Waits: an index into Recording::sites.
  std::uint32_t site = 0;
  /// On the steady clock, or the simulator's, where only one worker's events are in order of time.
  std::uint64_t nanoseconds = 0;
  std::uint64_t task = 0;
  /// That this task has itself made so far.
  std::uint64_t inferences = 0;
  std::uint64_t other = 0;

  // Of HandedOver.
  std::uint64_t copyingNanoseconds = 0;
  std::uint64_t bytes = 0;
  /// The giver's share of the alternatives, the current one included. Above 1, Started follows.
  std::uint64_t kept = 0;
};

/// A predicate whose alternatives were shared, or a call that had to wait. Predicates are written
/// as a declaration would name them. Whatever is not known is empty.
struct RecordedSite {
  std::string predicate;
  std::string caller;
  /// Of the caller's first clause that mentions the predicate, or else of its first clause. With
  /// no caller, of the predicate's own first clause. Library clauses have no place.
  std::string file;
  unsigned line = 0;
};

struct Recording {
  /// In the order in which the scheduler acted.
  std::deque<RecordedEvent> events;
  std::vector<RecordedSite> sites;
  /// False if there were more events than were allowed, and the later ones are lost.
  bool complete = true;
};

/// An engine has one recorder at most, made and finished between queries. Only the scheduler's
/// decisions are events: a task that just runs costs nothing to record.
class Recorder {
 public:
  explicit Recorder(Engine& engine, std::size_t mostEvents = 16'000'000);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Stops recording. A second call gives nothing.
  Recording finish();

 private:
  class Log;
  std::unique_ptr<Log> log_;
};

}  // namespace v1
}  // namespace orrery
