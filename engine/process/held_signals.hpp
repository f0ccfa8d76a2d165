// The library installs no signal handler, yet the system answers some failed writes with a signal
// that kills: SIGPIPE for a pipe with no reader, and SIGXFSZ for a file past `ulimit -f`.
#pragma once

#include <csignal>
#include <initializer_list>

namespace orrery {

/// Blocks signals on this thread while it lives.
class HeldSignals {
 public:
  explicit HeldSignals(std::initializer_list<int> numbers) {
    sigemptyset(&held_);
    for (const int number : numbers) sigaddset(&held_, number);
    ::pthread_sigmask(SIG_BLOCK, &held_, &before_);
  }
  ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  /// Call after a failure, to take the signal that came with it, if one did.
  void discard() const {
    const timespec noWait{};
    ::sigtimedwait(&held_, nullptr, &noWait);
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

}  // namespace orrery
