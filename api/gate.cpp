#include "api/gate.hpp"

#include <stdexcept>
#include <thread>

namespace orrery::api {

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

Gate::Entry::Entry(Gate& gate) : gate_(gate), outer_(innermost_) {
  if (outer_ != nullptr && &outer_->gate_ == &gate && !outer_->inHostCode_) return;
  if (gate.lost_) {
    throw std::logic_error("another thread was using this engine when the process forked");
  }
  for (int inside = 0; !gate.entries_.compare_exchange_weak(inside, inside + 1);) {
    if (inside != kShut) continue;
    std::this_thread::yield();
    inside = 0;
  }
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
}

Gate::Excursion::Excursion(Gate& gate)
    : entry_(innermost_ != nullptr && &innermost_->gate_ == &gate ? innermost_ : nullptr) {
  if (entry_ != nullptr) entry_->inHostCode_ = true;
  (entry_ != nullptr ? entry_->hostModes_ : gate.modesForWorker()).install();
}

Gate::Excursion::~Excursion() {
  const ThreadModes left = ThreadModes::standard().install();
  if (entry_ == nullptr) return;
  entry_->inHostCode_ = false;
  entry_->hostModes_ = left;
  if (left != entry_->gate_.latest_) entry_->gate_.shareWithWorkers(left);
}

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

int Gate::excursionsOfThisThread() const {
  int count = 0;
  for (const Entry* entry = innermost_; entry != nullptr; entry = entry->outer_) {
    if (&entry->gate_ == this && entry->inHostCode_) ++count;
  }
  return count;
}

void Gate::ifQuiet(const std::function<void()>& action) {
  int inside = excursionsOfThisThread();
  if (lost_ || !entries_.compare_exchange_strong(inside, kShut)) return;
  withStandardModes(action);
  entries_ = inside;
}

}  // namespace orrery::api
