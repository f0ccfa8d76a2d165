// The tasks that leave a guest: for the home, or as gifts.
#include <algorithm>

#include "cluster/sharing/guest.hpp"

namespace orrery::cluster {
namespace {

/// The results that one task may bring home early are one part in so many of the memory limit,
/// shared among the ranks. A task with more waits until the due one has come to it.
constexpr std::size_t kEarlyParts = 8;
/// The same for its stacks, which are not shared out. A task with more is done again at home.
constexpr std::size_t kStackParts = 4;

bool isTooLarge(const Machine& machine) {
  return machine.bytesUsed() - machine.ledger.bytes() > machine.memoryLimit() / kStackParts;
}

}  // namespace

Task& Guest::edgeOf(Task& task) {
  Task* edge = &task;
  while (!edge->isEdge()) edge = edge->right;
  return *edge;
}

/// Null if it has no task.
Task* Guest::headOf(const Stretch& stretch) {
  Task* head = stretch.edge;
  while (!head->isHead()) head = head->left;
  return head != stretch.edge ? head : nullptr;
}

/// The stretch has a new first task, and so is a new range.
Report::Piece Guest::rename(RangeId range, const Task& head) {
  Task* edge = stretches_.extract(range).mapped().edge;
  edge->id = border_.uniqueId();
  stretches_.emplace(edge->id, Stretch{edge, head.start.boundary});
  return {edge->id, head.start};
}

/// A task that skips drops itself if the generator ends before its start.
void Guest::reportLostHead(RangeId range) {
  const auto found = stretches_.find(range);
  if (found == stretches_.end()) return;
  const Stretch stretch = found->second;
  Task* head = headOf(stretch);
  if (head != nullptr && head->start.boundary == stretch.start) return;
  Report report;
  const Task::Overshoot overshoot = (head != nullptr ? head : stretch.edge)->left->overshoot;
  if (overshoot.boundary == stretch.start) report.overshoot = overshoot;
  if (head != nullptr) {
    report.rest = rename(range, *head);
    Border::rouse(*head);
  } else {
    stretches_.erase(found);
    border_.remove(*stretch.edge);
  }
  send(kHome, std::move(report), {range});
}

// Which tasks leave.

bool Guest::isWantedHome(const Stretch& stretch, RangeId range, const Task& head) {
  using enum Task::State;
  if (stretch.awaitedSince == kNever || head.state == Leaving || !hasCome(stretch.leftAloneUntil)) {
    return false;
  }
  // At a fixed grain some come at once, so that small tests meet that too.
  const bool isSampled = engine.settings.grain && scatter(range) >> 62 == 0;
  if (head.state == Deferred || (!head.skipping && (stretch.isRacing || isSampled))) return true;
  const bool isPressing = head.holdsBack || head.skipping || head.state != Running;
  // It may come to hold text, with no alert.
  wakeAt(now() + policy_.awaitedFor(true));
  return hasCome(stretch.awaitedSince + policy_.awaitedFor(isPressing));
}

void Guest::callHeadsHome() {
  for (const auto& [range, stretch] : stretches_) {
    Task* head = headOf(stretch);
    if (head == nullptr || !isWantedHome(stretch, range, *head)) continue;
    if (head->state == Task::State::Running) {
      head->hasChanged = head->mustLeave = true;
      // It may end into the next task first.
      wakeAt(now() + policy_.journey());
    } else {
      head->errand = Task::Errand::None;
      query_.tasks.setState(*head, Task::State::Leaving);
    }
  }
}

bool Guest::mayLeave(Task& task) const {
  if (task.errand == Task::Errand::Gift) return true;
  if (task.isHead() && stretches_.at(edgeOf(task).id).awaitedSince != kNever) return true;
  const std::size_t most = engine.settings.memoryLimit / kEarlyParts / engine.settings.ranks;
  return !isHeldBack_ && task.machine->ledger.bytes() <= most && !isTooLarge(*task.machine);
}

void Guest::sendLeavers(Border::Lock& lock) {
  while (true) {
    const std::span leaving = query_.tasks.inState(Task::State::Leaving);
    const auto found =
        std::ranges::find_if(leaving, [this](Task* task) { return mayLeave(*task); });
    if (found == leaving.end()) return;
    Task& task = **found;
    task.errand == Task::Errand::Gift && !order_ ? border_.keepHere(task) : sendAway(task, lock);
  }
}

// Leaving.

void Guest::sendAway(Task& task, Border::Lock& lock) {
  border_.hold(task, lock);
  lock.unlock();
  std::optional<Image> image;
  if (!isTooLarge(*task.machine)) image = imager_.pack(task, now(), [](Watch) { return true; });
  lock.lock();
  if (!border_.release(task)) return;
  reportLostHead(edgeOf(task).id);

  if (!image && task.errand == Task::Errand::Gift) {
    endOrder();
    return border_.keepHere(task);
  }
  // One that was called home in the middle of something gets more time to finish that.
  Stretch& stretch = stretches_.at(edgeOf(task).id);
  if (!image && task.errand == Task::Errand::None && !task.skipping &&
      now() - 2 * policy_.awaitedFor(false) < stretch.awaitedSince) {
    wakeAt(stretch.leftAloneUntil = now() + policy_.journey());
    return border_.keepHere(task);
  }

  Report report{.errand = task.errand};
  const bool isGift = task.errand == Task::Errand::Gift;
  if (!isGift || order_->thief == kHome) {
    report.returned = std::move(image);
    cutOut(task, std::move(report));
  } else {
    const RangeId range = border_.uniqueId();
    report.given = {order_->thief, {range, task.start}};
    report.bytesGiven = image->bytes();
    cutOut(task, std::move(report));
    send(order_->thief, Gift{range, mirror.version(), order_->isUrgent, std::move(*image)});
  }
  if (isGift) noteGift();
}

/// Takes the task out of its stretch, which is thus cut in two, and tells the home.
void Guest::cutOut(Task& task, Report report) {
  Task& edge = edgeOf(task);
  const RangeId range = edge.id;
  Stretch before = stretches_.at(range);
  report.keepsStart = !task.isHead();
  if (task.right != &edge) {
    report.rest = rename(range, *task.right);
    for (Task* each = task.right; each != &edge; each = each->right) Border::rouse(*each);
  } else {
    stretches_.erase(range);
    border_.remove(edge);
  }
  if (report.keepsStart) {
    before.edge = &border_.insertAfter(task, Task::State::Edge, range, {border_.latestId()});
    stretches_.emplace(range, before);
  }
  report.returned || report.given ? border_.remove(task) : border_.drop(task);
  send(kHome, std::move(report), {range});
}

}  // namespace orrery::cluster
