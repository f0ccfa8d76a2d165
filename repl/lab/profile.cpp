#include "repl/lab/profile.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace orrery::repl::lab {
namespace {

using Kind = RecordedEvent::Kind;
constexpr std::uint32_t kNone = TaskLife::kNone;

class Replay {
 public:
  Replay(const Recording& recording, unsigned workers, double seconds)
      : workers_(workers), waits_(recording.sites.size()) {
    timeline_.duration = std::max<std::uint64_t>(1, static_cast<std::uint64_t>(seconds * 1e9));
    timeline_.lanes.resize(workers);
    timeline_.sites = recording.sites;
    if (!recording.events.empty()) origin_ = recording.events.front().nanoseconds;
    for (const RecordedEvent& event : recording.events) take(event);
    now_ = timeline_.duration;
    for (std::uint32_t task = 0; task < states_.size(); ++task) endWait(task);
    for (std::uint32_t worker = 0; worker < workers_.size(); ++worker) account(worker, now_);
    spreadWaste();
  }

  std::pair<Profile, Timeline> result() && {
    Profile profile{shares(), span(), predicates(), waits()};
    return {std::move(profile), std::move(timeline_)};
  }

 private:
  struct TaskState {
    std::uint64_t skipped = 0;
    /// The chain of inferences that ends in this task, less its own work.
    std::uint64_t before = 0;
    /// The longest chain that ends in a task merged into this one.
    std::uint64_t inherited = 0;
    std::uint64_t waitingSince = 0;
    std::uint32_t waitingAt = kNone;
    std::uint32_t leftBy = kNone;
    /// A task that is woken too early waits again without having moved.
    std::uint64_t lastWaitWork = ~std::uint64_t{0};
    bool skipping = false;
  };

  struct WorkerState {
    std::uint64_t accountedTo = 0;
    std::uint32_t task = kNone;
    Activity activity = Activity::Idle;
  };

  std::uint32_t indexOf(std::uint64_t id) {
    const auto [entry, isNew] = indices_.try_emplace(id, states_.size());
    if (isNew) {
      states_.emplace_back();
      timeline_.tasks.push_back({.born = now_, .ended = now_});
    }
    return entry->second;
  }

  std::uint64_t pathOf(std::uint32_t task) const {
    return states_[task].before + timeline_.tasks[task].work;
  }

  /// Books the worker's time up to a moment to what it has been doing.
  void account(std::uint32_t index, std::uint64_t until) {
    WorkerState& worker = workers_[index];
    if (until <= worker.accountedTo) return;
    const std::uint64_t begin = std::exchange(worker.accountedTo, until);
    if (worker.activity == Activity::Idle) return;
    timeline_.lanes[index].push_back({begin, until, worker.task, worker.activity});
  }

  void turnTo(std::uint32_t worker, std::uint32_t task, Activity activity, std::uint64_t when) {
    account(worker, when);
    workers_[worker].task = task;
    workers_[worker].activity = activity;
  }

  void endWait(std::uint32_t task) {
    TaskState& state = states_[task];
    if (state.waitingAt == kNone) return;
    waits_[std::exchange(state.waitingAt, kNone)].seconds +=
        static_cast<double>(now_ - std::min(now_, state.waitingSince)) / 1e9;
    if (state.inherited > pathOf(task)) state.before += state.inherited - pathOf(task);
    if (state.leftBy != kNone && workers_[state.leftBy].task == task) {
      turnTo(state.leftBy, kNone, Activity::Idle, now_);
    }
  }

  void take(const RecordedEvent& event) {
    now_ = std::min(event.nanoseconds - std::min(event.nanoseconds, origin_), timeline_.duration);
    const std::uint32_t task = indexOf(event.task);
    TaskState& state = states_[task];
    TaskLife& life = timeline_.tasks[task];
    life.ended = std::max(life.ended, now_);
    if (event.kind == Kind::Dropped) {
      life.wasted = true;
      return endWait(task);
    }
    // The program may raise the flag `workers`.
    if (event.worker >= workers_.size()) {
      workers_.resize(event.worker + 1);
      timeline_.lanes.resize(event.worker + 1);
    }
    if (state.skipping) state.skipped = event.inferences;
    life.work = event.inferences - state.skipped;

    switch (event.kind) {
      case Kind::Resumed:
        endWait(task);
        if (life.worker == kNone) life.worker = event.worker;
        return turnTo(event.worker, task, state.skipping ? Activity::Copying : Activity::Useful,
                      now_);
      case Kind::Started:
        state.skipping = false;
        return turnTo(event.worker, task, Activity::Useful, now_);
      case Kind::Waits:
        state.waitingAt = event.site;
        state.waitingSince = now_;
        if (std::exchange(state.lastWaitWork, life.work) != life.work) ++waits_[event.site].count;
        return;
      case Kind::Left:
        state.leftBy = event.worker;
        return turnTo(event.worker, task,
                      state.waitingAt == kNone ? Activity::Idle : Activity::Waiting, now_);
      case Kind::HandedOver: return handOver(event, task);
      case Kind::Merged: return merge(task, indexOf(event.other));
      case Kind::Dropped: return;
    }
  }

  void handOver(const RecordedEvent& event, std::uint32_t giver) {
    turnTo(event.worker, giver, Activity::Copying, now_ - std::min(now_, event.copyingNanoseconds));
    turnTo(event.worker, giver, Activity::Useful, now_);
    const std::uint32_t child = indexOf(event.other);
    timeline_.tasks[child].giver = giver;
    timeline_.tasks[child].site = event.site;
    states_[child].before = pathOf(giver);
    states_[child].skipping = event.kept > 1;

    SharedPredicate& shared = sharedAt(event.site);
    ++shared.handOvers;
    shared.alternatives += event.kept;
    shared.bytes += event.bytes;
  }

  void merge(std::uint32_t task, std::uint32_t into) {
    std::uint64_t& inherited = states_[into].inherited;
    inherited = std::max({inherited, pathOf(task), states_[task].inherited});
    merges_.emplace_back(task, into);
    endWait(into);
  }

  SharedPredicate& sharedAt(std::uint32_t site) { return shared_[timeline_.sites[site].predicate]; }

  void spreadWaste() {
    std::vector<TaskLife>& tasks = timeline_.tasks;
    for (; !merges_.empty(); merges_.pop_back()) {
      const auto [task, into] = merges_.back();
      if (tasks[into].wasted) tasks[task].wasted = true;
    }
    for (std::vector<Stretch>& lane : timeline_.lanes) {
      for (Stretch& stretch : lane) {
        if (stretch.activity == Activity::Useful && tasks[stretch.task].wasted) {
          stretch.activity = Activity::Wasted;
        }
      }
    }
    for (const TaskLife& task : tasks) {
      if (task.site == kNone) continue;
      SharedPredicate& shared = sharedAt(task.site);
      (task.wasted ? shared.wasted : shared.useful) += task.work;
    }
  }

  ByActivity shares() const {
    const double whole = static_cast<double>(timeline_.duration) * workers_.size();
    ByActivity shares{};
    double busy = 0;
    for (const std::vector<Stretch>& lane : timeline_.lanes) {
      for (const Stretch& stretch : lane) {
        const double share = (stretch.end - stretch.begin) / whole;
        shares[static_cast<std::size_t>(stretch.activity)] += share;
        busy += share;
      }
    }
    shares[static_cast<std::size_t>(Activity::Idle)] = std::max(0.0, 1 - busy);
    return shares;
  }

  std::uint64_t span() const {
    std::uint64_t longest = 0;
    for (std::uint32_t task = 0; task < states_.size(); ++task) {
      if (!timeline_.tasks[task].wasted) longest = std::max(longest, pathOf(task));
    }
    return longest;
  }

  std::vector<SharedPredicate> predicates() const {
    std::vector<SharedPredicate> list;
    for (const auto& [name, shared] : shared_) list.emplace_back(shared).predicate = name;
    std::ranges::stable_sort(list, std::greater{}, &SharedPredicate::useful);
    return list;
  }

  std::vector<Wait> waits() const {
    std::vector<Wait> list;
    for (std::size_t site = 0; site < waits_.size(); ++site) {
      if (waits_[site].count != 0) list.emplace_back(waits_[site]).site = timeline_.sites[site];
    }
    std::ranges::stable_sort(list, std::greater{}, &Wait::seconds);
    return list;
  }

  Timeline timeline_;
  std::uint64_t origin_ = 0;
  std::uint64_t now_ = 0;
  std::unordered_map<std::uint64_t, std::uint32_t> indices_;
  std::vector<TaskState> states_;
  std::vector<WorkerState> workers_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> merges_;
  std::map<std::string, SharedPredicate> shared_;
  std::vector<Wait> waits_;  // by site
};

}  // namespace

std::pair<Profile, Timeline> analyse(const Recording& recording, unsigned workers, double seconds) {
  return Replay(recording, workers, seconds).result();
}

}  // namespace orrery::repl::lab
