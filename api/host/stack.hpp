// Stacks for fibers. Mapping one takes several system calls, so the process keeps a pool of them.
#pragma once

#include <cstddef>

namespace orrery::api {

/// Takes memory only as it is used. Below it is a guard, where an overflow faults.
class GuardedStack {
 public:
  /// Of at least that size. Throws std::bad_alloc.
  explicit GuardedStack(std::size_t bytes);
  ~GuardedStack();
  GuardedStack(const GuardedStack&) = delete;
  GuardedStack& operator=(const GuardedStack&) = delete;

  /// The lowest address. It grows down towards this.
  std::byte* bottom() const;
  std::size_t size() const;

  /// Leaves it mapped for ever, because there are live objects on it.
  void abandon() { mapping_ = nullptr; }

 private:
  struct Mapping;
  class Pool;

  Mapping* mapping_;
};

}  // namespace orrery::api
