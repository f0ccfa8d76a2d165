// A function that runs on a stack of its own, and may stop half-way. This is the only place where
// stacks are switched.
//
// A fiber may go on on another thread than it stopped on, so each switch sorts out whose state is
// whose. The exceptions that are being thrown or handled are the fiber's, which makes it safe to
// switch inside a handler. So are its floating-point modes. Nothing that a thread_local points to
// may be on the fiber's stack when it stops.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <type_traits>

#include "api/gate.hpp"
#include "api/host/stack.hpp"

namespace orrery::api {

class Fiber {
 public:
  /// Throws std::bad_alloc if there is no stack to be had.
  Fiber(std::size_t stackBytes, std::function<void()> body);
  /// If the body has stopped half-way, its stack and all that is on it are leaked.
  ~Fiber();
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  /// Runs the body until it stops or ends, and throws what it throws.
  void resume();
  /// From the body: returns to the caller of `resume`.
  void suspend();
  bool isHalfWay() const { return stage_ == Stage::HalfWay; }

  /// The one that the calling code runs on, or null.
  static Fiber* current();
  /// From the body: the bytes of stack that are left.
  std::size_t room() const;

 private:
  enum class Stage : std::uint8_t { New, HalfWay, Ended };
  /// The __cxa_eh_globals of the Itanium ABI.
  struct Exceptions {
    void* handled = nullptr;
    unsigned uncaught = 0;
  };
  /// One side of a switch.
  struct Side {
    void* context = nullptr;
    // For the sanitizers.
    const void* bottom = nullptr;
    std::size_t size = 0;
    void* fakeFrames = nullptr;
    void* thread = nullptr;
  };
  struct Switches;

  GuardedStack stack_;
  std::function<void()> body_;
  Side inside_;
  Side outside_;
  Exceptions exceptions_;
  std::exception_ptr failure_;
  Stage stage_ = Stage::New;
};

/// Calls a function on a stack with megabytes to spare, however little the thread has.
void runWithRoom(const std::function<void()>& action);

/// The same if the caller is host code that an engine has called. Otherwise it is a plain call.
template <class Action>
auto withRoom(Action action) {
  if (Gate::Excursion::innermost() == nullptr) return action();
  if constexpr (std::is_void_v<decltype(action())>) {
    runWithRoom(std::ref(action));
  } else {
    std::optional<decltype(action())> result;
    runWithRoom([&] { result.emplace(action()); });
    return std::move(*result);
  }
}

}  // namespace orrery::api
