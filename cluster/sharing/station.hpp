// One rank's dealings with the others. Home and Guest are its two kinds.
//
// One thread, the *courier*, calls `receive` and `tick`. It does all packing and unpacking, so the
// workers only mark their tasks as Leaving, and go on. A subclass carries the messages, over a
// network or in a simulation.
#pragma once

#include "builtins/common/prolog_system.hpp"
#include "cluster/sharing/border.hpp"
#include "cluster/sharing/messages.hpp"
#include "cluster/sharing/rank_policy.hpp"

namespace orrery::cluster {

class Station : public Ranks {
 public:
  virtual void receive(unsigned from, Envelope envelope) = 0;
  /// Does all that is to be done now. Returns when to be called again, unless it is alerted or gets
  /// a message first.
  Nanoseconds tick();

  SharingPolicy::Decision decide(const SharingPolicy::Offer& offer, double step,
                                 Nanoseconds searchAge, std::size_t bytes) final;
  bool repaysJourney(Nanoseconds worked, std::size_t bytes) const final {
    return worked >= policy_.leastShare(bytes, busyRanks_);
  }

 protected:
  /// See Envelope::engine.
  Station(PrologSystem& prolog, Directory& directory, std::uint64_t engine);

  virtual void transmit(unsigned to, std::string bytes) = 0;
  /// The work of `tick`. It may throw, and the rank then gives up all work for good.
  virtual void attend() = 0;
  virtual void giveUp() = 0;
  virtual void reportServed(Served served) = 0;

  /// It goes out when the tick ends, so this may be called under the lock.
  void send(unsigned to, Envelope::Body body, std::vector<RangeId> ranges = {});
  void wakeAt(Nanoseconds time) { nextTick_ = std::min(nextTick_, time); }
  /// Whether that time has come. If not, it asks for a tick then.
  bool hasCome(Nanoseconds time);
  Nanoseconds now() const { return border_.now(); }

  void takeOrder(Order order);
  /// Asks the workers for gifts while there is an order, and ends that in time.
  void pressOrder(bool mayExpire);
  void noteGift();
  void endOrder();
  /// Whether there are improved bounds to send. It asks for a tick to look again.
  bool hasBetterBounds();

  // These are called under the lock.

  /// Has deferred tasks go on if nothing else can. Returns whether the rank wants more work.
  bool isHungry(Row& row);

  PrologSystem& prolog_;
  Border border_;
  const RankPolicy policy_;
  Bounds bounds_;
  Imager imager_;
  const std::uint64_t engine_;
  std::optional<Order> order_;
  Nanoseconds underusedSince_ = kNever;
  /// Of the latest offer that was accepted.
  std::atomic<bool> isCollecting_{true};

 private:
  void flush();

  bool hasGivenUp_ = false;
  std::vector<std::pair<unsigned, Envelope>> outbox_;
  Nanoseconds nextTick_ = kNever;
  std::uint64_t requests_ = 0;

  // Of the order.
  Nanoseconds orderedAt_ = 0;
  std::atomic<unsigned> busyRanks_{1};
  unsigned gifts_ = 0;
  Nanoseconds firstGiftAt_ = 0;
  std::atomic<double> keptTime_{0};
  std::atomic<double> givenTime_{0};
};

}  // namespace orrery::cluster
