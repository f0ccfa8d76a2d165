// What the home does with its guests' messages.
#include <algorithm>

#include "cluster/sharing/home.hpp"

namespace orrery::cluster {
namespace {

/// So many are unpacked between two rounds of matchmaking.
constexpr std::size_t kTasksInTick = 2;

}  // namespace

// What ranks say of their appetites goes before their results, which can be long in being read.
void Home::receive(unsigned from, Envelope envelope) {
  if (envelope.engine != engine_) return;
  count(peers_[from], envelope.tally);
  if (const auto* hungry = std::get_if<Hungry>(&envelope.body)) {
    matchmaker_.setHungry(from, hungry->isSo);
  } else if (const auto* served = std::get_if<Served>(&envelope.body)) {
    matchmaker_.noteServed(from, *served, now(), policy_.journey());
  } else {
    peers_[from].inbox.push_back(std::move(envelope));
  }
}

void Home::noteReceived(std::string_view bytes) {
  ++prolog_.statistics.messages;
  prolog_.statistics.messageBytes += bytes.size();
}

bool Home::isAnnounced(RangeId range) const {
  return range <= peers_[range % peers_.size()].announced;
}

/// A message waits until the makers of its ranges have told of them. The ranks take turns.
void Home::readInboxes() {
  const auto isKnown = [this](RangeId id) { return isAnnounced(id); };
  for (std::size_t unread = 0, tasks = 0; unread <= peers_.size(); ++unread) {
    isBehind_ = tasks == kTasksInTick;
    if (isBehind_) return wakeAt(now());
    lastRead_ = (lastRead_ + 1) % peers_.size();
    std::deque<Envelope>& inbox = peers_[lastRead_].inbox;
    if (inbox.empty() || !std::ranges::all_of(inbox.front().ranges, isKnown)) continue;
    const auto* report = std::get_if<Report>(&inbox.front().body);
    if (report != nullptr && report->returned) ++tasks;
    read(lastRead_, inbox.front());
    inbox.pop_front();
    unread = 0;
  }
}

void Home::count(Peer& peer, const Tally& tally) {
  Statistics& totals = prolog_.statistics;
  const Tally before = std::exchange(peer.tally, tally);
  totals.inferences += tally.inferences - before.inferences;
  totals.remoteInferences += tally.inferences - before.inferences;
  totals.wastedInferences += tally.wastedInferences - before.wastedInferences;
  totals.handOvers += tally.handOvers - before.handOvers;
  totals.bytesCopied += tally.bytesCopied - before.bytesCopied;
  totals.messages += tally.messages - before.messages;
  totals.messageBytes += tally.messageBytes - before.messageBytes;
}

void Home::read(unsigned from, Envelope& envelope) {
  for (const RangeId id : envelope.ranges) {
    const auto found = ranges_.find(id);
    if (found != ranges_.end()) {
      found->second.heardAt = now();
    } else if (std::holds_alternative<Heartbeat>(envelope.body)) {
      // Its Drop has overtaken its Gift.
      send(from, Drop{id});
    }
  }
  if (const auto* fetch = std::get_if<Fetch>(&envelope.body)) {
    supply(from, *fetch, envelope.ranges);
  } else if (const auto* report = std::get_if<Report>(&envelope.body)) {
    applyReport(from, envelope.ranges.front(), *report);
  } else if (const auto* better = std::get_if<BetterBounds>(&envelope.body)) {
    if (const Visit visit(*this, envelope.ranges); visit) {
      bounds_.hear(unpacked<std::vector<BoundState>>(better->states, &prolog_.atoms));
    }
  }
}

void Home::supply(unsigned from, const Fetch& fetch, std::span<const RangeId> ranges) {
  const Visit visit(*this, ranges);
  if (!visit) {
    for (const RangeId id : ranges) send(from, Drop{id});
    return send(from, Supplied{});
  }
  Task& reader = visit.standIn();
  reader.machine = border_.takeMachine();
  reader.machine->task = &reader;
  std::string supply = lender_.supply(from, fetch.wants, *reader.machine,
                                      [&](Watch watch) { return admit(reader, watch); });
  const Border::Lock lock = border_.lock();
  // A question may have read a dynamic predicate.
  lent |= reader.read;
  border_.makeStandIn(reader);
  // The guest says nothing while it installs this.
  for (auto& [id, range] : ranges_) {
    if (range.rank == from)
      range.heardAt = now() + policy_.stalledAfter(supply.size()) - policy_.stalledAfter(0);
  }
  if (const Nanoseconds time = policy_.longSupply(supply.size())) goOnDuringSupply(from, time);
  send(from, Supplied{std::move(supply)});
}

/// The search may be over before a large table has got to that rank. So its new ranges are done
/// elsewhere, and so are those of the ranks that will ask for the same.
void Home::goOnDuringSupply(unsigned rank, Nanoseconds time) {
  if (prolog_.settings.grain) return;
  matchmaker_.noteLongSupply(rank, now(), time);
  for (auto& [id, range] : ranges_) {
    const bool waits = range.rank == rank || matchmaker_.isNewcomer(range.rank);
    if (waits && range.standIn != nullptr && now() - range.sentAt < time) {
      border_.drop(*range.standIn);
    }
  }
}

void Home::applyReport(unsigned from, RangeId id, const Report& report) {
  RangeId& announced = peers_[from].announced;
  if (report.given) announced = std::max(announced, report.given->second.range);
  if (report.rest) announced = std::max(announced, report.rest->range);
  if (report.errand == Task::Errand::Gift) ++prolog_.statistics.remoteTasks;
  if (Visit visit(*this, {&id, 1}); visit) {
    std::unique_ptr<Task> returned = unpackReturned(report, ranges_.at(id));
    Border::Lock lock = border_.lock();
    if (visit.end(lock)) return cutRange(id, report, std::move(returned));
  }
  if (report.given) send(report.given->first, Drop{report.given->second.range});
  if (report.rest) send(from, Drop{report.rest->range});
}

/// Null if there is none, or if it cannot be had. Its work is then done again.
std::unique_ptr<Task> Home::unpackReturned(const Report& report, const Range& range) try {
  if (!report.returned) return nullptr;
  noteUnpacking(*report.returned);
  std::unique_ptr<Task> task = border_.newTask();
  imager_.unpack(*report.returned, *task, now(), range.behind.get());
  border_.witness(*task->machine);
  task->holdsBack = task->machine->ledger.heldBytes() != 0;
  if (report.errand == Task::Errand::Arrived) task->errand = report.errand;
  if (report.errand == Task::Errand::Won) {
    task->state = Task::State::Won;
    task->won = task->machine->reached;
  }
  return task;
} catch (const Unportable&) {
  return nullptr;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void Home::cutRange(RangeId id, const Report& report, std::unique_ptr<Task> returned) {
  const Range range = ranges_.at(id);
  Task& standIn = *range.standIn;
  const auto addStandIn = [&](unsigned rank, const Report::Piece& piece) -> Range& {
    Task& added = border_.insertAfter(standIn, Task::State::Away, piece.range, piece.start);
    added.epoch = standIn.epoch;
    return addRange(piece.range, rank, added, range);
  };
  if (report.rest) addStandIn(range.rank, *report.rest);
  if (report.given) {
    Range& given = addStandIn(report.given->first, report.given->second);
    given.sentAt = now();
    given.bytes = report.bytesGiven;
  }
  const bool isNext = standIn.left->due && !report.keepsStart;
  Task* task = nullptr;
  if (returned && (isNext || border_.fullness(returned->machine->bytesUsed()) <= 1)) {
    returned->epoch = standIn.epoch;
    returned->read = lent;
    task = &border_.insertAfter(standIn, std::move(returned));
    if (report.errand == Task::Errand::Gift) underusedSince_ = kNever;
  }
  if (!report.keepsStart) {
    if (report.overshoot.boundary != 0) standIn.left->overshoot = report.overshoot;
    border_.remove(standIn);
    endRange(id, report.errand == Task::Errand::Arrived || report.overshoot.boundary != 0 ||
                     report.rest);
  }
  if (task != nullptr) border_.settle(*task);
}

}  // namespace orrery::cluster
