// A rank other than the home. It has an engine with no program of its own, and runs ranges of the
// home's row on its workers.
//
// Its row holds each range as a *stretch* of tasks, closed by an Edge whose id is the range's.
#pragma once

#include <deque>
#include <map>

#include "cluster/program/mirror.hpp"
#include "cluster/sharing/station.hpp"

namespace orrery::cluster {

/// What must be there before a Station is.
struct GuestEngine {
  explicit GuestEngine(const Settings& settings);

  PrologSystem engine;
  Mirror mirror{engine};
};

class Guest : private GuestEngine, public Station {
 public:
  void receive(unsigned from, Envelope envelope) final;
  Scheduler& scheduler() const { return engine.scheduler(); }

 protected:
  /// A subclass opens it once it can be alerted, and closes it before it goes.
  Guest(const Settings& settings, std::uint64_t engine);
  void open();
  void close();

 private:
  struct Stretch {
    Task* edge;
    /// Where its first task starts, as far as the home knows.
    BoundaryId start;
    /// Since when the due task has waited for it, or kNever.
    Nanoseconds awaitedSince = kNever;
    bool isRacing = false;
    /// Its first task is not called home before then.
    Nanoseconds leftAloneUntil = 0;
  };
  /// A gift that waits for parts of the program.
  struct Parked {
    Gift gift;
    /// What it needs is in the request that is out.
    bool hasAsked = false;
  };

  void attend() final;
  void giveUp() final;
  void reportServed(Served served) final { send(kHome, served); }

  // guest.cpp: what comes in.
  void read(Envelope& envelope);
  void install(const Supplied& supplied);
  void noteAwaited(Awaited awaited);
  void startParked();
  void start(const Gift& gift);
  void dropRange(RangeId range);
  void dropStretches();
  void fetch();
  void keepInTouch();
  void tellHunger();
  std::vector<RangeId> ranges() const;

  // guest_outbox.cpp: the tasks that leave.
  static Task& edgeOf(Task& task);
  static Task* headOf(const Stretch& stretch);
  void reportLostHead(RangeId range);
  void callHeadsHome();
  bool isWantedHome(const Stretch& stretch, RangeId range, const Task& head);
  void sendLeavers(Border::Lock& lock);
  bool mayLeave(Task& task) const;
  void sendAway(Task& task, Border::Lock& lock);
  void cutOut(Task& task, Report report);
  Report::Piece rename(RangeId range, const Task& head);

  Query query_;
  std::deque<Envelope> inbox_;
  std::map<RangeId, Stretch> stretches_;
  std::deque<Parked> parked_;
  std::optional<Awaited> awaitedEarly_;
  /// The home has been told that it is hungry, and has sent nothing since.
  bool hasSaidHungry_ = true;
  bool isHeldBack_ = false;
  Nanoseconds nextHeartbeat_ = kNever;
};

}  // namespace orrery::cluster
