#include "builtins/tabling/store/answer_log.hpp"

namespace orrery::tabling {
namespace {

constexpr std::size_t kLeastWaste = 8;

}  // namespace

void AnswerLog::enter(std::uint32_t answer, std::optional<double> rank) {
  if (answer == latest_.size()) latest_.push(kNone);
  std::uint32_t& latest = latest_[answer];
  if (latest != kNone && latest >= read_) return;
  if (firstRanked_ == kNone && entries_.size() > 2 * latest_.size() + kLeastWaste) {
    firstRanked_ = static_cast<std::uint32_t>(entries_.size());
  }
  if (firstRanked_ == kNone || hasGivenUpRanks_) return append(answer);
  if (rank && (latest == kNone || latest < firstRanked_)) {
    waiting_.push({*rank, answer});
    latest = kNone;
    return std::push_heap(waiting_.begin(), waiting_.end());
  }
  hasGivenUpRanks_ = true;
  append(answer);
  while (!waiting_.empty()) releaseLeast();
}

void AnswerLog::append(std::uint32_t answer) {
  if (entries_.size() == kNone) throw std::bad_alloc();
  entries_.push(answer);
  latest_[answer] = static_cast<std::uint32_t>(entries_.size() - 1);
}

/// An answer that has improved while it waited is in the heap more than once.
bool AnswerLog::releaseLeast() {
  while (!waiting_.empty()) {
    const bool isReleased = latest_[waiting_[0].answer] == kNone;
    if (isReleased) append(waiting_[0].answer);
    std::pop_heap(waiting_.begin(), waiting_.end());
    waiting_.pop();
    if (isReleased) return true;
  }
  return false;
}

std::uint32_t AnswerLog::next(std::uint32_t& cursor) {
  while (cursor < entries_.size() && latest_[entries_[cursor]] != cursor) ++cursor;
  if (cursor == entries_.size() && !releaseLeast()) return kNone;
  read_ = std::max(read_, cursor + 1);
  return entries_[cursor];
}

void AnswerLog::clear() {
  entries_.clear();
  latest_.clear();
  waiting_.clear();
  read_ = 0;
  firstRanked_ = kNone;
  hasGivenUpRanks_ = false;
}

}  // namespace orrery::tabling
