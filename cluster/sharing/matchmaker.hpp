// Says which rank is to take work from which. It is the home's, and has no clock and no lock.
//
// A rank that has too little to do is a *thief*. It is paired with the *victim* that seems to have
// most work left, and each victim has one order at a time. So an idle cluster sends no messages,
// and no rank probes for work where there is none.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "cluster/sharing/messages.hpp"

namespace orrery::cluster {

class Matchmaker {
 public:
  struct Match {
    unsigned victim;
    Order order;
  };

  /// All guests start hungry, and the home starts with all the work.
  Matchmaker(unsigned ranks, unsigned workers);

  void setHungry(unsigned rank, bool isHungry);
  bool isPromised(unsigned rank) const { return peers_[rank].isPromised; }
  /// The rank is to take work from one of these, the first if it can, though it has some.
  void recall(unsigned rank, const std::vector<unsigned>& leftmost);
  void noteHasWork(unsigned rank, bool hasWork) { peers_[rank].hasWork = hasWork; }
  /// The rank is being sent a large part of the program, which takes so long. Those that lack it
  /// are *newcomers*, and are taken on one by one. So a short search gets few, and a long one all.
  void noteLongSupply(unsigned rank, Nanoseconds now, Nanoseconds time);
  bool isNewcomer(unsigned rank) const { return peers_[rank].isNewcomer; }
  /// It has finished some work, and so has what the search needs.
  void noteFinished(unsigned rank) { peers_[rank].isNewcomer = false; }
  /// No work is away any more.
  void restart();

  /// The next order to send, if any.
  std::optional<Match> match(Nanoseconds now);
  /// The victim is done with its order. If it gave nothing, it is left alone for so long.
  void noteServed(unsigned victim, Served served, Nanoseconds now, Nanoseconds rest);
  /// When the victim was given the order that it has, or kNever.
  Nanoseconds orderedAt(unsigned victim) const { return peers_[victim].orderedAt; }
  /// When `match` may next find something, with no news; or kNever.
  Nanoseconds nextChance(Nanoseconds now) const;

 private:
  struct Peer {
    bool wantsWork() const { return (isHungry || isRecalled) && !isPromised; }
    /// What it was told is only a lower bound, since few long steps have been seen to their ends.
    /// Work that has lasted for long is taken to last as long again.
    double timeLeft(Nanoseconds now) const {
      return std::max(busyUntil - static_cast<double>(now), static_cast<double>(now - fedAt));
    }

    bool isHungry = true;
    /// It was hungry when it was last matched, and has not said otherwise since.
    bool wasHungry = false;
    bool isRecalled = false;
    /// Some victim has an order for it.
    bool isPromised = false;
    bool hasWork = false;
    bool isNewcomer = false;
    /// When it would run out of work, by what it was last told to have.
    double busyUntil = 0;
    /// When it last took work. Giving half of that away moves this half-way to the present.
    Nanoseconds fedAt = 0;
    Nanoseconds barrenUntil = 0;
    Nanoseconds orderedAt = kNever;
    Order order{};
  };

  bool mayGive(unsigned rank, Nanoseconds now) const;
  std::optional<unsigned> victimFor(unsigned thief, Nanoseconds now) const;

  unsigned workers_;
  std::vector<Peer> peers_;
  std::vector<unsigned> leftmost_;
  Nanoseconds supplyTime_ = 0;
  Nanoseconds nextNewcomerAt_ = 0;
};

}  // namespace orrery::cluster
