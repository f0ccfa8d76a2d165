#include "cluster/sharing/home.hpp"

#include <algorithm>

#include "engine/machine/sharing/races.hpp"

namespace orrery::cluster {
namespace {

/// Between two looks at the limits of a due task that waits.
constexpr Nanoseconds kLimitsGap = 10'000'000;
/// See Border::fullness. What is left is for the results that are on their way.
constexpr double kCrowded = 0.5;

}  // namespace

Home::Home(PrologSystem& prolog, std::uint64_t engine)
    : Station(prolog, lender_, engine),
      lender_(prolog),
      matchmaker_(prolog.settings.ranks, border_.capacity()),
      peers_(prolog.settings.ranks) {}

void Home::attend() {
  readInboxes();
  sendGifts();
  spreadBounds();
  bool wantsWork = false;
  bool isCrowded = false;
  {
    const Border::Lock lock = border_.lock();
    watchRanges();
    if (Row* row = border_.row()) {
      attendToDueTask(*row);
      recallRanks(*row);
      wantsWork = isHungry(*row) && !ranges_.empty();
      isCrowded = border_.fullness() > kCrowded;
    }
  }
  if (order_ && wantsWork) endOrder();
  pressOrder(!ranges_.empty());
  makeMatches(wantsWork, isCrowded);
  pressOrder(!ranges_.empty());
}

void Home::giveUp() {
  const Border::Lock lock = border_.lock();
  for (auto& [id, range] : ranges_) {
    if (range.standIn != nullptr) border_.drop(*range.standIn);
  }
  if (Row* row = border_.row()) {
    while (Task* gift = row->leftmost(Task::State::Leaving)) border_.keepHere(*gift);
    attendToDueTask(*row);
  }
  isEngaged = false;
}

// Sending work.

void Home::reportServed(Served served) {
  matchmaker_.noteServed(kHome, served, now(), policy_.journey());
}

void Home::sendGifts() {
  Border::Lock lock = border_.lock();
  while (Row* row = border_.row()) {
    Task* task = row->leftmost(Task::State::Leaving);
    if (task == nullptr) return;
    order_ ? sendGift(*task, lock) : border_.keepHere(*task);
  }
}

bool Home::admit(Task& reader, Watch watch) {
  if (!border_.admitReader(reader, watch)) return false;
  const Border::Lock lock = border_.lock();
  lent.set(static_cast<std::size_t>(watch));
  return true;
}

void Home::sendGift(Task& task, Border::Lock& lock) {
  if (hasChanged.exchange(false)) {
    lender_.beginVersion();
    lent.reset();
  }
  const auto behind = std::make_shared<LeftBehind>();
  border_.hold(task, lock);
  lock.unlock();
  std::optional<Image> image =
      imager_.pack(task, now(), [&](Watch watch) { return admit(task, watch); });
  lock.lock();
  if (!border_.release(task)) return;
  if (!image) {
    border_.keepHere(task);
    endOrder();
    restsUntil_ = now() + (rest_ = policy_.nextRest(rest_, 0));
    return;
  }
  Ledger& ledger = task.machine->ledger;
  *behind = {std::exchange(ledger.streams.list, {}), std::move(ledger.tables)};
  border_.makeStandIn(task);
  task.errand = Task::Errand::None;
  task.skipping = false;
  if (ranges_.empty()) spreadAt_ = now();
  const Order order = *order_;
  const RangeId id = peers_[kHome].announced = border_.uniqueId();
  addRange(id, order.thief, task, {0, nullptr, behind, image->bytes(), now(), 0});
  ++prolog_.statistics.remoteTasks;
  noteGift();
  frontSince_ = now();
  send(order.thief, Gift{id, lender_.version(), order.isUrgent, std::move(*image)});
}

Home::Range& Home::addRange(RangeId id, unsigned rank, Task& standIn, Range like) {
  Range& range = ranges_.emplace(id, std::move(like)).first->second;
  range.rank = rank;
  range.standIn = &standIn;
  range.heardAt = now();
  range.isAwaited = false;
  standIn.id = id;
  standIn.handle = &range.standIn;
  isEngaged = true;
  return range;
}

/// Its stand-in must be gone.
void Home::endRange(RangeId id, bool gotToItsEnd) {
  const Range range = std::move(ranges_.extract(id).mapped());
  if (prolog_.settings.grain) return;
  if (gotToItsEnd) matchmaker_.noteFinished(range.rank);
  if (!policy_.wasFutile(now() - range.sentAt, range.bytes)) {
    rest_ = 0;
  } else if (!gotToItsEnd) {
    restsUntil_ = now() + (rest_ = policy_.nextRest(rest_, range.bytes));
  }
}

// Keeping watch.

void Home::watchRanges() {
  for (auto& [id, range] : ranges_) {
    if (range.standIn == nullptr || isBehind_ ||
        !hasCome(range.heardAt + policy_.stalledAfter(range.bytes)))
      continue;
    border_.drop(*range.standIn);
    matchmaker_.setHungry(range.rank, false);
  }
  for (unsigned rank = 1; rank < peers_.size(); ++rank) matchmaker_.noteHasWork(rank, false);
  for (auto next = ranges_.begin(); next != ranges_.end();) {
    const auto& [id, range] = *next++;
    if (range.standIn != nullptr) {
      matchmaker_.noteHasWork(range.rank, true);
    } else {
      send(range.rank, Drop{id});
      endRange(id, false);
    }
  }
  if (!ranges_.empty() || !isEngaged.exchange(false)) return;
  if (order_) endOrder();
  matchmaker_.restart();
}

/// The due task may be waiting for a range, or for a worker.
void Home::attendToDueTask(Row& row) {
  using enum Task::State;
  Task& due = row.first();
  if (due.state == Waiting && border_.isStopping()) {
    border_.drop(*due.right);
  } else if (due.state == Waiting && due.right->state == Away) {
    wakeAt(now() + kLimitsGap);
    Range& range = ranges_.at(due.right->id);
    if (!std::exchange(range.isAwaited, true)) {
      send(range.rank, Awaited{due.right->id, isRacing(*due.machine)});
    }
  }
  const std::span running = row.inState(Running);
  if (due.state != Ready || running.size() < border_.capacity()) return;
  Task* last =
      *std::ranges::max_element(running, {}, [](const Task* task) { return task->order.load(); });
  last->hasChanged = last->mustGiveWay = true;
}

/// A search that may yet be cut has stood still at its left end. So the ranks whose work is
/// furthest right are to help there.
void Home::recallRanks(const Row& row) {
  if (ranges_.empty() || isCollecting_ || prolog_.settings.grain) return;
  const Task* task = &row.first();
  while (task != nullptr && task->state != Task::State::Away) task = task->right;
  if (task == nullptr) return;
  if (std::exchange(front_, task->id) != task->id) frontSince_ = now();
  if (!hasCome(frontSince_ + policy_.recallAfter(frontSince_ - spreadAt_))) return;
  frontSince_ = now();
  wakeAt(now());

  std::vector<unsigned> leftmost;
  if (row.first().state != Task::State::Waiting) leftmost.push_back(kHome);
  for (; task != nullptr; task = task->right) {
    if (task->state != Task::State::Away) continue;
    const unsigned rank = ranges_.at(task->id).rank;
    if (std::ranges::count(leftmost, rank) == 0) leftmost.push_back(rank);
  }
  const std::vector<unsigned> right(leftmost.begin() + (std::ssize(leftmost) + 1) / 2,
                                    leftmost.end());
  leftmost.resize(leftmost.size() - right.size());
  for (const unsigned rank : right) matchmaker_.recall(rank, leftmost);
}

void Home::makeMatches(bool isHungry, bool isCrowded) {
  for (unsigned rank = 1; rank < peers_.size(); ++rank) {
    const Nanoseconds orderedAt = matchmaker_.orderedAt(rank);
    if (orderedAt != kNever && hasCome(orderedAt + policy_.stalledAfter(0))) {
      matchmaker_.noteServed(rank, {}, now(), policy_.stalledAfter(0));
    }
    if (std::exchange(peers_[rank].isHeldBack, isCrowded) != isCrowded)
      send(rank, Crowded{isCrowded});
  }
  matchmaker_.setHungry(kHome, isHungry && !matchmaker_.isPromised(kHome));
  if (isCrowded) return wakeAt(now() + kLimitsGap);
  if (!hasCome(restsUntil_)) return;
  while (const std::optional<Matchmaker::Match> match = matchmaker_.match(now())) {
    if (match->victim == kHome) {
      takeOrder(match->order);
    } else {
      send(match->victim, match->order);
      wakeAt(now() + policy_.stalledAfter(0));
    }
  }
  wakeAt(matchmaker_.nextChance(now()));
}

void Home::spreadBounds() {
  if (ranges_.empty() || !hasBetterBounds()) return;
  std::vector<RangeId> all;
  std::vector<bool> hasRange(peers_.size());
  for (const auto& [id, range] : ranges_) {
    all.push_back(id);
    hasRange[range.rank] = true;
  }
  const Visit visit(*this, all);
  if (!visit) return;
  try {
    const std::string states = packed(bounds_.takeNews(), &prolog_.atoms);
    for (unsigned rank = 1; rank < peers_.size(); ++rank) {
      if (hasRange[rank]) send(rank, BetterBounds{states});
    }
  } catch (const Unportable&) {
    // The guests prune by the bounds that they have.
  }
}

// Visits.

Home::Visit::Visit(Home& home, std::span<const RangeId> ranges) : border_(home.border_) {
  Border::Lock lock = border_.lock();
  for (const RangeId id : ranges) {
    const auto found = home.ranges_.find(id);
    if (found == home.ranges_.end() || found->second.standIn == nullptr) continue;
    standIn_ = found->second.standIn;
    border_.hold(*standIn_, lock);
    return;
  }
}

bool Home::Visit::end(Border::Lock& /*lock*/) {
  return border_.release(*std::exchange(standIn_, nullptr));
}

void Home::Visit::end() {
  if (standIn_ == nullptr) return;
  Border::Lock lock = border_.lock();
  end(lock);
}

}  // namespace orrery::cluster
