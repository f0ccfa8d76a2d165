#pragma once

#include <atomic>
#include <bitset>
#include <memory>
#include <optional>
#include <vector>

#include "engine/machine/machine.hpp"
#include "engine/parallel/nanoseconds.hpp"

namespace orrery {

struct Query;

/// A stretch of the run that one worker would make, from one boundary to the next.
struct Task {
  /// The Row keeps a list for each of those up to Won.
  enum class State : std::uint8_t {
    Running,
    Ready,
    Deferred,  // it gave way to work further left, and resumes when there is no more of that
    Leaving,   // for another rank; this and the next are explained in ranks.hpp
    Fetching,  // on a guest, it waits for a part of the program
    Won,       // it has solved an any_solution/1, and waits to take over
    ReadyForHost,
    Waiting,   // until the task to its left ends
    Finished,  // it is due, and has the query's outcome
    Away,
    Edge,
  };

  /// Why a task is Leaving, or waits for one that is Away.
  enum class Errand : std::uint8_t {
    None,
    Gift,     // it is new, and for the rank that has asked for work
    Arrived,  // at a boundary
    Won,
    Blocked,  // by anything else that a guest cannot do
  };

  /// What a task leaves to the next when it ends.
  struct EndedTask {
    Ledger ledger;
    std::uint64_t work;
    /// The task itself, with its ledger, if it was due and the next holds text or tables. Should
    /// those fail to be delivered, it goes on past its boundary.
    std::unique_ptr<Task> revivable = nullptr;
  };

  /// How a task that ran out of alternatives while skipping tells its giver how many there are.
  struct Overshoot {
    BoundaryId boundary = 0;
    std::uint64_t lastStep = 0;
  };

  /// Where a task starts. One that ends passes this on to the next. Of an Edge: the tasks on other
  /// ranks all start at boundaries that are no newer than this one.
  struct Start {
    BoundaryId boundary = 0;
    Level level = 0;
    std::uint64_t step = 0;
    std::uint64_t site = 0;
  };

  /// What speculation has cost and gained, until it is entered in the estimates of its site.
  struct Account {
    Nanoseconds cost = 0;
    Nanoseconds gain = 0;
  };

  /// Many choice points of one clause, one upon another.
  struct Pile {
    std::uint64_t site = 0;
    Level bottom = 0;
    /// The stack that each takes.
    Level stride = 0;
    /// The highest that it has been seen.
    Level peak = 0;
    /// Where it was first seen after that, or 0; and when.
    Level sinksFrom = 0;
    Nanoseconds sinksSince = 0;
  };

  /// Its worker's own notes on giving work away.
  struct Giving {
    /// Idle workers that are kept for it to give work to.
    unsigned helpers = 0;
    /// Of the anchor at which it was born.
    Level birthLevel = 0;
    /// When it last began to run, and when it last did so or gave; and Machine::work then.
    Nanoseconds startedAt = 0;
    Nanoseconds gaveAt = 0;
    std::int64_t startedAtWork = 0;
    std::int64_t gaveAtWork = 0;
    /// When it last saw a search end.
    Nanoseconds searchEndedAt = 0;
    /// Readings of Machine::work before which it does not look for work to give, and for workers to
    /// take back.
    std::int64_t nextLook = 0;
    std::int64_t nextRecall = 0;
    /// Of a search for an optimum, as last seen, and when that was first seen.
    std::uint64_t improvements = 0;
    Nanoseconds improvedAt = 0;
    /// Since when it has seen an idle worker, or -1.
    Nanoseconds offeringSince = -1;
    /// Nanoseconds an inference, of the due task that it descends from. It never changes.
    double pace = 0;
    /// The pile that its last look found and left whole.
    std::optional<Pile> pile;
    /// As `nextLook`, for other ranks; and the Ranks::request that it last looked for.
    std::int64_t nextLookAbroad = 0;
    bool hasMetRequest = false;
    std::uint64_t request = 0;
    /// Its last look found nothing, and ended with Machine::pauseAtChoice.
    bool pausesAtChoice = false;
  };

  bool isEdge() const { return state == State::Edge; }
  /// On a guest: whether it is the first of its stretch.
  bool isHead() const { return left != nullptr && left->isEdge(); }

  /// Null if it stands for work on other ranks.
  std::unique_ptr<Machine> machine;
  std::uint64_t id = 0;

  // The Row's.
  Task* left = nullptr;
  Task* right = nullptr;
  State state = State::Ready;
  std::size_t placeInState = 0;
  /// Grows from left to right.
  std::atomic<std::uint64_t> order{0};

  // Guarded by the scheduler's lock.
  Query* query = nullptr;
  Start start;
  bool due = false;
  bool mustGiveWay = false;
  bool mustLeave = false;
  /// It is being packed or read for another rank, and so counts as running if it is dropped.
  bool isHeld = false;
  Errand errand = Errand::None;
  /// A pointer to it that is made null when it is dropped; or null.
  Task** handle = nullptr;
  /// Its ledger has text or tables, which it may fail to deliver.
  bool holdsBack = false;
  BoundaryId won = 0;
  std::vector<EndedTask> endedBefore;
  Overshoot overshoot;
  std::bitset<kWatches> read;
  /// It may read only what was last written in or before this epoch.
  std::uint64_t epoch = 0;
  Account account;

  /// Something above has changed, which its worker must look at.
  std::atomic<bool> hasChanged{false};
  std::atomic<bool> isDropped{false};
  std::atomic<bool> skipping{false};
  /// When it last became ready, began to run, or was credited for running.
  std::atomic<Nanoseconds> since{0};
  /// Inferences since it last began to run, as of its last quantum.
  std::atomic<std::int64_t> worked{0};

  // Its worker's own.
  Giving giving;
  std::int64_t publishedAt = 0;
  std::size_t accountedBytes = 0;
  /// When its heap has grown to this, it asks for MachinePool::lendPages.
  Offset borrowAt = Offset{512} << 10;
};

}  // namespace orrery
