#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace orrery {

/// The stack of a walk over a term. Most terms are shallow, and for those it allocates nothing.
template <class Frame>
class WalkStack {
 public:
  WalkStack() {}  // NOLINT(modernize-use-equals-default): leaves the first frames uninitialised
  WalkStack(const WalkStack&) = delete;
  WalkStack& operator=(const WalkStack&) = delete;

  bool empty() const { return size_ == 0; }
  /// True if the next push doubles the capacity.
  bool full() const { return size_ == capacity_; }
  Frame& top() { return frames_[size_ - 1]; }
  std::span<const Frame> frames() const { return {frames_, size_}; }

  void pop() { --size_; }
  void push(const Frame& frame) {
    if (full()) [[unlikely]] {
      grow();
    }
    frames_[size_++] = frame;
  }

 private:
  static constexpr std::size_t kFirstCapacity = 32;

  [[gnu::noinline]] void grow() {
    auto larger = std::make_unique_for_overwrite<Frame[]>(2 * capacity_);
    std::copy_n(frames_, size_, larger.get());
    allocated_ = std::move(larger);
    frames_ = allocated_.get();
    capacity_ *= 2;
  }

  std::array<Frame, kFirstCapacity> first_;
  std::unique_ptr<Frame[]> allocated_;
  Frame* frames_ = first_.data();
  std::size_t size_ = 0;
  std::size_t capacity_ = kFirstCapacity;
};

}  // namespace orrery
