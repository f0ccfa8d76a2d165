#include "cluster/sharing/guest.hpp"

#include <algorithm>

namespace orrery::cluster {
namespace {

/// See Border::fullness. With more results that wait for the home, it asks for no more work.
constexpr double kMostHeld = 0.5;

}  // namespace

GuestEngine::GuestEngine(const Settings& settings)
    : engine(settings, {.systemAccess = false, .arguments = {}, .kept = {}}) {}

Guest::Guest(const Settings& settings, std::uint64_t engine)
    : GuestEngine(settings), Station(this->engine, mirror, engine) {
  isEngaged = true;
}

void Guest::open() {
  border_.openForGuest(query_);
  border_.attach(*this);
}

void Guest::close() {
  border_.detach();
  border_.closeForGuest(query_);
}

void Guest::receive(unsigned /*from*/, Envelope envelope) { inbox_.push_back(std::move(envelope)); }

void Guest::attend() {
  for (; !inbox_.empty(); inbox_.pop_front()) read(inbox_.front());
  {
    Border::Lock lock = border_.lock();
    for (const RangeId range : ranges()) reportLostHead(range);
    callHeadsHome();
    sendLeavers(lock);
  }
  if (stretches_.empty() && !mirror.isAsking() && border_.hasGarbage()) {
    dropStretches();
    mirror.forgetQuestions();
    bounds_.clear();
    border_.reclaim();
  }
  startParked();
  fetch();
  pressOrder(true);
  keepInTouch();
  tellHunger();
}

/// The home takes the silence for a stall.
void Guest::giveUp() { dropStretches(); }

/// The newest first.
std::vector<RangeId> Guest::ranges() const {
  std::vector<RangeId> all;
  for (const auto& [range, stretch] : stretches_) all.push_back(range);
  for (const Parked& parked : parked_) all.push_back(parked.gift.range);
  std::ranges::sort(all, std::greater());
  return all;
}

void Guest::read(Envelope& envelope) {
  Envelope::Body& body = envelope.body;
  if (auto* gift = std::get_if<Gift>(&body)) {
    parked_.push_back({std::move(*gift)});
    hasSaidHungry_ = false;
  } else if (const auto* order = std::get_if<Order>(&body)) {
    takeOrder(*order);
  } else if (const auto* drop = std::get_if<Drop>(&body)) {
    dropRange(drop->range);
    // The home may think that it has a gift which has never come.
    hasSaidHungry_ = false;
  } else if (const auto* awaited = std::get_if<Awaited>(&body)) {
    noteAwaited(*awaited);
  } else if (const auto* crowded = std::get_if<Crowded>(&body)) {
    isHeldBack_ = crowded->isSo;
  } else if (const auto* supplied = std::get_if<Supplied>(&body)) {
    install(*supplied);
  } else if (const auto* better = std::get_if<BetterBounds>(&body)) {
    bounds_.hear(unpacked<std::vector<BoundState>>(better->states, &engine.atoms));
  }
}

void Guest::noteAwaited(Awaited awaited) {
  if (const auto found = stretches_.find(awaited.range); found != stretches_.end()) {
    found->second.awaitedSince = std::min(found->second.awaitedSince, now());
    found->second.isRacing = awaited.isRacing;
  } else {
    // Its gift may be parked, or still on its way.
    awaitedEarly_ = awaited;
  }
}

// The program.

void Guest::fetch() {
  if (mirror.isAsking()) return;
  std::vector<RangeId> all = ranges();
  if (std::optional<std::string> wants = all.empty() ? std::nullopt : mirror.ask()) {
    for (Parked& parked : parked_) parked.hasAsked = true;
    return send(kHome, Fetch{std::move(*wants)}, std::move(all));
  }
  const Border::Lock lock = border_.lock();
  while (Task* task = query_.tasks.leftmost(Task::State::Fetching)) {
    query_.tasks.setState(*task, Task::State::Ready);
  }
}

void Guest::install(const Supplied& supplied) {
  if (!supplied.supply) {
    for (Parked& parked : parked_) parked.hasAsked = false;
    return mirror.askAgain();
  }
  mirror.install(*supplied.supply, [this] { dropStretches(); });
}

// Ranges.

void Guest::startParked() {
  if (mirror.isAsking()) return;
  std::erase_if(parked_, [this](const Parked& parked) {
    const Gift& gift = parked.gift;
    const bool isOutdated = gift.version < mirror.version();
    if (!isOutdated && mirror.has(gift.image.needs, gift.version)) {
      start(gift);
    } else if (isOutdated || parked.hasAsked) {
      send(kHome, Report{}, {gift.range});
    } else {
      return false;
    }
    return true;
  });
}

void Guest::start(const Gift& gift) {
  using enum Task::State;
  std::unique_ptr<Task> task = border_.newTask();
  try {
    imager_.unpack(gift.image, *task, now(), nullptr);
  } catch (const Unportable&) {
    return send(kHome, Report{}, {gift.range});
  }
  border_.witness(*task->machine);
  mirror.forgetRefusals();
  underusedSince_ = kNever;

  const Border::Lock lock = border_.lock();
  Row& row = query_.tasks;
  Task* left = &row.first();
  if (gift.isUrgent) {
    for (Task* running : row.inState(Running)) running->hasChanged = running->mustGiveWay = true;
    while (Task* ready = row.leftmost(Ready)) row.setState(*ready, Deferred);
  } else {
    while (left->right != nullptr) left = left->right;
  }
  Task& head = border_.insertAfter(*left, std::move(task));
  Task& edge = border_.insertAfter(head, Edge, gift.range, {border_.latestId()});
  stretches_.emplace(gift.range, Stretch{&edge, head.start.boundary});
  if (awaitedEarly_ && awaitedEarly_->range == gift.range) noteAwaited(*awaitedEarly_);
  wakeAt(now());
}

void Guest::dropRange(RangeId range) {
  std::erase_if(parked_, [range](const Parked& parked) { return parked.gift.range == range; });
  const auto stretch = stretches_.extract(range);
  if (!stretch) return;
  const Border::Lock lock = border_.lock();
  Task& edge = *stretch.mapped().edge;
  while (!edge.isHead()) border_.drop(*edge.left);
  border_.remove(edge);
}

/// Returns once no task is running.
void Guest::dropStretches() {
  while (!stretches_.empty()) dropRange(stretches_.begin()->first);
  Border::Lock lock = border_.lock();
  border_.awaitDropped(lock);
}

void Guest::keepInTouch() {
  const std::vector<RangeId> all = ranges();
  if (!all.empty() && hasBetterBounds()) {
    try {
      send(kHome, BetterBounds{packed(bounds_.takeNews(), &engine.atoms)}, all);
    } catch (const Unportable&) {
      // The task that has found it cannot go home either, and is done again there.
    }
  }
  if (all.empty()) {
    nextHeartbeat_ = kNever;
  } else if (nextHeartbeat_ == kNever || hasCome(nextHeartbeat_)) {
    if (nextHeartbeat_ != kNever) send(kHome, Heartbeat{}, all);
    wakeAt(nextHeartbeat_ = now() + RankPolicy::kHeartbeat);
  }
}

void Guest::tellHunger() {
  const Border::Lock lock = border_.lock();
  const bool hasRoom =
      stretches_.empty() || (border_.fullness() < kMostHeld && !border_.isShortOfAtoms());
  const bool isSo = isHungry(query_.tasks);
  // Work that waits for the program may turn out to be plenty.
  if (!parked_.empty() || (mirror.isAsking() && !stretches_.empty())) return;
  if (isSo && order_) endOrder();
  if ((hasRoom || !isSo) && std::exchange(hasSaidHungry_, isSo) != isSo) send(kHome, Hungry{isSo});
  // Its tasks may come to keep all its workers busy, with no alert.
  if (hasSaidHungry_ && !stretches_.empty()) wakeAt(now() + policy_.patience(1));
}

}  // namespace orrery::cluster
