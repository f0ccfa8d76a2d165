#include "api/gate.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>
#include <utility>

#include "api/orrery.hpp"

namespace orrery {

ConcurrentUse::ConcurrentUse()
    : std::logic_error(
          "two threads are using one engine at once; give each thread an engine of its own") {}

namespace api {

/// With a copy of the locale, which the host may free while a worker is still running ahead.
struct Gate::SharedModes : ThreadModes {
  explicit SharedModes(const ThreadModes& modes) : ThreadModes(modes) {
    if (locale != LC_GLOBAL_LOCALE) locale = ::duplocale(locale);
    if (locale == nullptr) throw std::bad_alloc();
  }
  ~SharedModes() {
    if (locale != LC_GLOBAL_LOCALE) ::freelocale(locale);
  }
  SharedModes(const SharedModes&) = delete;
  SharedModes& operator=(const SharedModes&) = delete;
};

constinit thread_local Gate::Entry* Gate::innermost_ = nullptr;
constinit thread_local const Gate::Excursion* Gate::Excursion::innermost_ = nullptr;

Gate::Entry::Entry(Gate& gate, Errand errand) : gate_(gate), outer_(innermost_) {
  if (outer_ != nullptr && &outer_->gate_ == &gate && !outer_->inHostCode_) return;
  if (gate.lost_) {
    throw std::logic_error("another thread was using this engine when the process forked");
  }
  isOutermost_ = !gate.isHeldByThisThread();
  if (isOutermost_) gate.hold(errand);
  ++gate.entries_;
  innermost_ = this;
  hostModes_ = ThreadModes::standard().install();
  // A new locale may have the address of one that was freed.
  if (hostModes_ != gate.latest_ || hostModes_.locale != LC_GLOBAL_LOCALE) {
    gate.shareWithWorkers(hostModes_);
  }
}

Gate::Entry::~Entry() {
  if (innermost_ != this) return;
  innermost_ = outer_;
  hostModes_.install();
  --gate_.entries_;
  if (isOutermost_) gate_.release();
}

Gate::Excursion::Excursion(Gate& gate)
    : gate_(gate), outer_(std::exchange(innermost_, this)), entry_(Gate::innermost_) {
  if (entry_ != nullptr && &entry_->gate_ != &gate) entry_ = nullptr;
  if (entry_ != nullptr) entry_->inHostCode_ = true;
  const ThreadModes& modes = entry_ != nullptr ? entry_->hostModes_ : gate.modesForWorker();
  floatModes_ = modes.floats;
  modes.install();
}

Gate::Excursion::~Excursion() {
  innermost_ = outer_;
  const ThreadModes left = ThreadModes::standard().install();
  if (entry_ == nullptr) return;
  entry_->inHostCode_ = false;
  entry_->hostModes_ = left;
  if (left != entry_->gate_.latest_) entry_->gate_.shareWithWorkers(left);
}

// Never inlined: its callers may change threads between two calls.
[[gnu::noinline]] const Gate::Excursion* Gate::Excursion::innermost() {
  asm volatile("");
  return innermost_;
}

// One thread at a time.

Gate::Holder Gate::thisThread() { return reinterpret_cast<Holder>(&innermost_); }

bool Gate::tryToHold(Holder errand, Holder worthWaitingFor) {
  constexpr int kQuickTries = 100;
  for (int tries = 0;; tries = std::min(tries + 1, kQuickTries)) {
    Holder holder = 0;
    if (holder_.compare_exchange_strong(holder, thisThread() | errand)) return true;
    if ((holder & worthWaitingFor) == 0) return false;
    if (tries < kQuickTries) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  }
}

void Gate::hold(Errand errand) {
  const bool isHeld =
      errand == Errand::Using ? tryToHold(0, kTidying | kForking) : tryToHold(kTidying, ~Holder{0});
  if (!isHeld) throw ConcurrentUse();
}

// A thread that leaves a chore tries the gate afterwards, and one that lets go of the gate looks
// for chores afterwards. So one of the two always sees the other.
void Gate::release() {
  for (holder_ = 0; chores_ != nullptr && tryToHold(kTidying, kForking); holder_ = 0) {
    for (Chore* chore = chores_.exchange(nullptr); chore != nullptr;) {
      delete std::exchange(chore, chore->next_);
    }
  }
}

void Gate::dispose(std::unique_ptr<Chore> chore) {
  if (lost_ || isHeldByThisThread()) return chore.reset();
  if (tryToHold(kTidying, kForking)) {
    chore.reset();
    return release();
  }
  Chore* const left = chore.release();
  left->next_ = chores_;
  while (!chores_.compare_exchange_weak(left->next_, left)) {
  }
  if (tryToHold(kTidying, kForking)) release();
}

// The host's modes.

void Gate::shareWithWorkers(const ThreadModes& modes) try {
  auto shared = std::make_shared<const SharedModes>(modes);
  const std::scoped_lock lock(mutex_);
  shared_.swap(shared);
  sharedAddress_ = shared_.get();
  latest_ = modes;
} catch (const std::bad_alloc&) {
  // They keep the earlier modes until the next crossing.
}

const ThreadModes& Gate::modesForWorker() {
  static const ThreadModes kUnchanged;
  thread_local std::shared_ptr<const SharedModes> held;
  if (held.get() != sharedAddress_) {
    const std::scoped_lock lock(mutex_);
    held = shared_;
  }
  return held ? static_cast<const ThreadModes&>(*held) : kUnchanged;
}

// Forks.

int Gate::excursionsOfThisThread() const {
  int count = 0;
  for (const Entry* entry = innermost_; entry != nullptr; entry = entry->outer_) {
    if (&entry->gate_ == this && entry->inHostCode_) ++count;
  }
  return count;
}

bool Gate::isQuiet() const {
  return holder_ == 0 || (isHeldByThisThread() && entries_ == excursionsOfThisThread());
}

void Gate::ifQuiet(const std::function<void()>& action) {
  if (lost_) return;
  if (isHeldByThisThread()) {
    if (isQuiet()) withStandardModes(action);
  } else if (tryToHold(kForking, 0)) {
    withStandardModes(action);
    holder_ = 0;
  }
}

}  // namespace api
}  // namespace orrery
