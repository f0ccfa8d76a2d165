// What the Python code on this thread may do with engines, given how Prolog came to call it.
#pragma once

#include <utility>

#include "api/orrery.hpp"
#include "python/native/gil.hpp"

namespace orrery::python {

/// Marks such a call while it lives. A pure one may be running on a worker, or before its turn,
/// where using an engine could mean waiting for itself.
class HostCall {
 public:
  HostCall(const Call& call, Purity purity) : call_(&call), isConfined_(purity == Purity::Pure) {}
  /// For the cleaning up that the engine does wherever it happens to be.
  HostCall() = default;
  ~HostCall() { innermost_ = outer_; }
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;

  static bool isConfined() { return innermost_ != nullptr && innermost_->isConfined_; }

  /// Returns if a sequential run would be here now, on this thread. Otherwise it throws, and the
  /// engine ignores the outcome of a pure call, and makes it again in its turn. Needs the GIL.
  static void claimTurn() {
    if (!isConfined()) return;
    try {
      const WithoutGil released;
      if (innermost_->call_ != nullptr) innermost_->call_->engine();
      innermost_->isConfined_ = innermost_->call_ == nullptr;
    } catch (...) {
      throw std::logic_error("this pure predicate uses an engine, and will be called again");
    }
    if (isConfined()) throw std::logic_error("this cleanup code cannot use an engine");
  }

 private:
  static inline thread_local HostCall* innermost_ = nullptr;

  const Call* call_ = nullptr;
  bool isConfined_ = true;
  HostCall* outer_ = std::exchange(innermost_, this);
};

}  // namespace orrery::python
