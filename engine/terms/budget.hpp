// Counts memory that outlives a query, and so is no part of any task's stacks.
#pragma once

#include <atomic>
#include <cstddef>

namespace orrery {

/// It only counts. Whoever is about to take memory asks `hasRoom` first, so that nothing fails
/// half-way through a change.
class Budget {
 public:
  explicit Budget(std::size_t limit) : limit_(limit) {}

  std::size_t limit() const { return limit_; }
  std::size_t used() const { return used_.load(std::memory_order_relaxed); }
  bool hasRoom(std::size_t bytes) const { return used() + bytes <= limit_; }
  /// The same with an eighth more, for what a program needs to deal with a full budget.
  bool hasReserve(std::size_t bytes) const { return used() + bytes <= limit_ + limit_ / 8; }

 private:
  friend class Charge;

  std::size_t limit_;
  std::atomic<std::size_t> used_{0};
};

/// One owner's share of a budget, which it gives back when it is destroyed.
class Charge {
 public:
  explicit Charge(Budget& budget) : budget_(budget) {}
  ~Charge() { set(0); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

  const Budget& budget() const { return budget_; }
  std::size_t bytes() const { return bytes_; }
  void set(std::size_t bytes) {
    if (bytes != bytes_) budget_.used_.fetch_add(bytes - bytes_, std::memory_order_relaxed);
    bytes_ = bytes;
  }
  void add(std::size_t bytes) { set(bytes_ + bytes); }
  void subtract(std::size_t bytes) { set(bytes_ - bytes); }

 private:
  Budget& budget_;
  std::size_t bytes_ = 0;
};

}  // namespace orrery
