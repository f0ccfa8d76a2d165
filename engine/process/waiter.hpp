// Waits for other processes, in a way that a time limit or a cancellation can end.
#pragma once

#include <functional>
#include <utility>

namespace orrery {

/// Thrown out of a builtin whose wait was given up. The machine then acts on the reason.
struct WaitGivenUp {};

/// A wait is cut into slices, and a condition is tested between them. Waking the thread instead
/// would take a descriptor for each engine, which a fork would share.
class Waiter {
 public:
  using Condition = std::function<bool()>;

  /// What ends a slice early: poll() events on a descriptor.
  struct Readiness {
    int descriptor;
    short events;
  };
  static constexpr Readiness kNothing{-1, 0};

  explicit Waiter(Condition mustGiveUp) : mustGiveUp_(std::move(mustGiveUp)) {}
  /// Gives up after so many seconds from now.
  static Waiter patientFor(double seconds);

  bool mustGiveUp() const { return mustGiveUp_() || (extra_ && extra_()); }
  void throwIfGivenUp() const {
    if (mustGiveUp()) throw WaitGivenUp{};
  }

  /// Waits for the events, or until `done` holds if it is given. False if the wait was given up.
  [[nodiscard]] bool wait(Readiness readiness, const Condition& done = {}) const;

  /// One more reason to give up, while it lives.
  class Limit {
   public:
    Limit(Waiter& waiter, Condition condition)
        : waiter_(waiter), outer_(std::exchange(waiter.extra_, std::move(condition))) {}
    ~Limit() { waiter_.extra_ = std::move(outer_); }
    Limit(const Limit&) = delete;
    Limit& operator=(const Limit&) = delete;

   private:
    Waiter& waiter_;
    Condition outer_;
  };

 private:
  Condition mustGiveUp_;
  Condition extra_;
};

}  // namespace orrery
