// Rank 0, which has the program and the row. Each range that a guest runs has a stand-in there.
#pragma once

#include <deque>
#include <map>

#include "cluster/program/lender.hpp"
#include "cluster/sharing/matchmaker.hpp"
#include "cluster/sharing/station.hpp"

namespace orrery::cluster {

class Home : public Station {
 public:
  void receive(unsigned from, Envelope envelope) final;

 protected:
  /// A subclass attaches the border once it can be alerted, and detaches it before it goes.
  Home(PrologSystem& prolog, std::uint64_t engine);
  void noteReceived(std::string_view bytes);
  /// For a clock that is modelled.
  virtual void noteUnpacking(const Image& /*image*/) {}

 private:
  struct Range {
    unsigned rank;
    /// Null once it has been dropped. Guarded by the scheduler's lock.
    Task* standIn;
    std::shared_ptr<const LeftBehind> behind;
    std::size_t bytes;
    Nanoseconds sentAt;
    Nanoseconds heardAt;
    bool isAwaited = false;
  };
  struct Peer {
    std::deque<Envelope> inbox;
    /// The newest range that it has told of.
    RangeId announced = 0;
    Tally tally{};
    bool isHeldBack = false;
  };
  /// Keeps a range's stand-in from being freed, and so the program from changing.
  class Visit;

  void attend() final;
  void giveUp() final;
  void reportServed(Served served) final;

  // home.cpp: the ranges as a whole.
  void sendGifts();
  void sendGift(Task& task, Border::Lock& lock);
  Range& addRange(RangeId id, unsigned rank, Task& standIn, Range like);
  void endRange(RangeId id, bool gotToItsEnd);
  void watchRanges();
  void attendToDueTask(Row& row);
  void recallRanks(const Row& row);
  void makeMatches(bool isHungry, bool isCrowded);
  void spreadBounds();
  bool admit(Task& reader, Watch watch);

  // home_inbox.cpp: what guests say.
  void readInboxes();
  bool isAnnounced(RangeId range) const;
  void count(Peer& peer, const Tally& tally);
  void read(unsigned from, Envelope& envelope);
  void supply(unsigned from, const Fetch& fetch, std::span<const RangeId> ranges);
  void goOnDuringSupply(unsigned rank, Nanoseconds time);
  void applyReport(unsigned from, RangeId id, const Report& report);
  std::unique_ptr<Task> unpackReturned(const Report& report, const Range& range);
  void cutRange(RangeId id, const Report& report, std::unique_ptr<Task> returned);

  Lender lender_;
  Matchmaker matchmaker_;
  std::vector<Peer> peers_;
  unsigned lastRead_ = 0;
  /// It has messages to read, and so cannot tell who has been silent.
  bool isBehind_ = false;
  std::map<RangeId, Range> ranges_;
  /// See RankPolicy::nextRest.
  Nanoseconds rest_ = 0;
  Nanoseconds restsUntil_ = 0;
  /// When the first of the present ranges was sent.
  Nanoseconds spreadAt_ = 0;
  /// The leftmost range, and since when it has been that with no recall.
  RangeId front_ = 0;
  Nanoseconds frontSince_ = 0;
};

class Home::Visit {
 public:
  /// Of the first of the ranges that is still there, if any is.
  Visit(Home& home, std::span<const RangeId> ranges);
  ~Visit() { end(); }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;

  explicit operator bool() const { return standIn_ != nullptr; }
  Task& standIn() const { return *standIn_; }
  /// Under the lock. False if the range has been dropped meanwhile.
  bool end(Border::Lock& lock);

 private:
  void end();

  Border& border_;
  Task* standIn_ = nullptr;
};

}  // namespace orrery::cluster
