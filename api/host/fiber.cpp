// This uses the layer below boost::context::fiber. That class switches stacks in its constructor
// and destructor, where no sanitizer can be told, and it crashes if its unwinding is swallowed.
#include "api/host/fiber.hpp"

#include <cxxabi.h>

#include <boost/context/detail/fcontext.hpp>
#include <cstring>
#include <utility>

#include "api/orrery.hpp"

// Weak, so that they serve a host that has a sanitizer even if the library was built without.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fakeFrames, const void* bottom,
                                                  std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fakeFrames, const void** bottomBefore,
                                                   std::size_t* sizeBefore);
[[gnu::weak]] void __asan_handle_no_return();
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void* fiber);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}

namespace orrery::api {
namespace {

namespace contexts = boost::context::detail;

constinit thread_local Fiber* currentFiber = nullptr;

}  // namespace

struct Fiber::Switches {
  /// Tells the sanitizers, and gives the context to go to.
  static contexts::fcontext_t leave(const Fiber& fiber, Side& from, const Side& to) {
    if (__sanitizer_start_switch_fiber != nullptr) {
      const bool isLast = fiber.stage_ == Stage::Ended;
      if (isLast && __asan_handle_no_return != nullptr) __asan_handle_no_return();
      __sanitizer_start_switch_fiber(isLast ? nullptr : &from.fakeFrames, to.bottom, to.size);
    }
    if (__tsan_switch_to_fiber != nullptr) from.thread = __tsan_get_current_fiber();
    return to.context;
  }

  /// Runs on the stack that has been switched to, and returns to the code that stopped there.
  template <Side Fiber::*kFrom, Side Fiber::*kAt>
  static contexts::transfer_t arrive(contexts::transfer_t transfer) {
    Fiber& fiber = *static_cast<Fiber*>(transfer.data);
    Side& from = fiber.*kFrom;
    if (__sanitizer_finish_switch_fiber != nullptr) {
      __sanitizer_finish_switch_fiber((fiber.*kAt).fakeFrames, &from.bottom, &from.size);
    }
    from.context = transfer.fctx;
    return transfer;
  }

  /// A processor predicts returns by pairing them with calls. jump_fcontext is a call that has no
  /// return, and so spoils the prediction in every frame below. With ontop_fcontext only as many
  /// are spoilt as the body leaves before it yields again.
  template <Side Fiber::*kFrom, Side Fiber::*kTo>
  [[gnu::always_inline]] static void jump(Fiber& fiber) {
    const contexts::fcontext_t target = leave(fiber, fiber.*kFrom, fiber.*kTo);
    const bool isFirst = fiber.stage_ == Stage::New;
    if (isFirst) fiber.stage_ = Stage::HalfWay;
    if (__tsan_switch_to_fiber != nullptr) __tsan_switch_to_fiber((fiber.*kTo).thread, 0);
    if (isFirst) {
      contexts::jump_fcontext(target, &fiber);
    } else {
      contexts::ontop_fcontext(target, &fiber, arrive<kFrom, kTo>);
    }
  }

  static void start(contexts::transfer_t transfer) noexcept {
    arrive<&Fiber::outside_, &Fiber::inside_>(transfer);
    Fiber& fiber = *static_cast<Fiber*>(transfer.data);
    try {
      fiber.body_();
    } catch (...) {
      fiber.failure_ = std::current_exception();
    }
    fiber.stage_ = Stage::Ended;
    fiber.suspend();
  }

  static void exchangeExceptions(void* ofThread, Exceptions& kept) {
    const Exceptions incoming = kept;
    std::memcpy(static_cast<void*>(&kept), ofThread, sizeof kept);
    std::memcpy(ofThread, &incoming, sizeof incoming);
  }
};

Fiber::Fiber(std::size_t stackBytes, std::function<void()> body)
    : stack_(stackBytes), body_(std::move(body)) {
  inside_.bottom = stack_.bottom();
  inside_.size = stack_.size();
  inside_.context =
      contexts::make_fcontext(stack_.bottom() + stack_.size(), stack_.size(), Switches::start);
  if (__tsan_create_fiber != nullptr) inside_.thread = __tsan_create_fiber(0);
}

Fiber::~Fiber() {
  if (__tsan_destroy_fiber != nullptr) __tsan_destroy_fiber(inside_.thread);
  if (isHalfWay()) stack_.abandon();
}

// This and `current` are never inlined, since a compiler may keep the address of a thread_local
// across a call of `suspend`. Here that is sound: a body returns to the thread that resumed it.
[[gnu::noinline]] void Fiber::resume() {
  Fiber* const outer = std::exchange(currentFiber, this);
  void* const ofThread = abi::__cxa_get_globals();
  Switches::exchangeExceptions(ofThread, exceptions_);
  Switches::jump<&Fiber::outside_, &Fiber::inside_>(*this);
  Switches::exchangeExceptions(ofThread, exceptions_);
  currentFiber = outer;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Fiber::suspend() { Switches::jump<&Fiber::inside_, &Fiber::outside_>(*this); }

[[gnu::noinline]] Fiber* Fiber::current() {
  asm volatile("");
  return currentFiber;
}

std::size_t Fiber::room() const {
  // The host may have stacks of its own, and have switched to one of those.
  const std::size_t room = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) -
                           reinterpret_cast<std::uintptr_t>(stack_.bottom());
  return room <= stack_.size() ? room : 0;
}

void runWithRoom(const std::function<void()>& action) {
  const Fiber* const present = Fiber::current();
  if (present != nullptr && present->room() >= kStackBytes / 2) return action();
  std::optional<Fiber> fiber;
  try {
    fiber.emplace(kStackBytes, std::ref(action));
  } catch (const std::bad_alloc&) {
    // The caller may be a destructor, which has to make do.
  }
  fiber ? fiber->resume() : action();
}

}  // namespace orrery::api
