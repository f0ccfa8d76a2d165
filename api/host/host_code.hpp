// Crossing from a builtin into the host's code, and back.
#pragma once

#include "api/engine_body.hpp"
#include "engine/process/waiter.hpp"

namespace orrery::api {

/// Each level of host code that calls Prolog that calls host code takes C++ stack, and a heap.
inline constexpr std::size_t kMostNestedCalls = 200;

/// The host code that this thread is running. A lambda reaches its engine through a capture, so
/// this is the only way for the engine to learn which task is calling.
class HostFrame {
 public:
  HostFrame(const HostPredicates& owner, Context& context)
      : owner_(owner), context_(context), outer_(std::exchange(innermost_, this)) {}
  ~HostFrame() { innermost_ = outer_; }
  HostFrame(const HostFrame&) = delete;
  HostFrame& operator=(const HostFrame&) = delete;

  static void claim(const HostPredicates& owner) {
    HostFrame* frame = innermost_;
    while (frame != nullptr && &frame->owner_ != &owner) frame = frame->outer_;
    if (frame == nullptr) return;
    frame->claimed_ = true;
    frame->context_.requireHostThread();
  }

  std::size_t depth() const { return depth_; }

  /// Host code may have swallowed the exception that puts the call off.
  void repeatClaim() const {
    if (claimed_) context_.requireHostThread();
  }

 private:
  static inline thread_local HostFrame* innermost_ = nullptr;

  const HostPredicates& owner_;
  Context& context_;
  HostFrame* outer_;
  std::size_t depth_ = outer_ == nullptr ? 1 : outer_->depth_ + 1;
  bool claimed_ = false;
};

template <class Action>
auto HostPredicates::runHostCode(Context& context, TermBridge& bridge, const Row& row,
                                 Action action) {
  const HostFrame frame(*this, context);
  if (frame.depth() > kMostNestedCalls) resourceError(context, "nested_queries");
  const auto heedEngine = [&] {
    frame.repeatClaim();
    if (!context.takeTurnIfDue() || !toldToStop_) return;
    if (isSearchStopping(body_.prolog)) throw WaitGivenUp{};
    toldToStop_ = false;
  };
  try {
    auto result = [&] {
      const Gate::Excursion excursion(body_.gate);
      return action();
    }();
    heedEngine();
    return result;
  } catch (...) {
    heedEngine();
    raiseInProlog(context, bridge, row);
  }
}

}  // namespace orrery::api
