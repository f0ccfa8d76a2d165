#include "repl/lab/study.hpp"

#include <algorithm>

#include "repl/lab/agreement.hpp"

namespace orrery::repl::lab {
namespace {

/// Each step is taken only if the one before kept half of its workers at useful work. That bounds
/// the speculation which the next can waste.
constexpr std::array kSpanCrews{8U, 64U, 256U, 1024U};

std::vector<Row> rowsFor(const Plan& plan) {
  std::vector<Row> rows;
  for (const Crew crew : plan.crews) {
    const bool opensKind = rows.empty() || rows.back().crew.simulated != crew.simulated;
    if (opensKind && crew.workers != 1) rows.push_back({{1, crew.simulated, crew.clock}, false});
    rows.push_back({crew});
  }
  return rows;
}

bool endedBadly(const std::vector<Trial>& trials) {
  return !trials.empty() && !trials.back().succeeded();
}

/// A study while its runs are being made.
class Series {
 public:
  Series(Bench& bench, const Subject& subject)
      : bench_(bench),
        study_{subject, rowsFor(bench.plan()), bench.plan().warmUps > 0},
        trials_(study_.rows.size()) {}

  bool isOver() const { return std::ranges::all_of(trials_, endedBadly); }

  void runRound(unsigned round) {
    const Plan& plan = bench_.plan();
    for (std::size_t index = 0; index < trials_.size(); ++index) {
      Row& row = study_.rows[index];
      std::vector<Trial>& trials = trials_[index];
      if (round >= plan.runsOf(row.crew) || endedBadly(trials)) continue;

      const bool loads = index == 0 || trials_[0].front().ending != Ending::NotLoaded;
      trials.push_back(loads ? bench_.run(study_.subject, row.crew, round) : trials_[0].front());
      auto timeline = std::exchange(trials.back().timeline, {});
      if (!plan.html.empty() || !plan.trace.empty()) row.timeline = std::move(timeline);
    }
  }

  Study conclude() && {
    compareTranscripts();
    const Row* single = nullptr;
    for (std::size_t index = 0; index < trials_.size(); ++index) {
      Row& row = study_.rows[index];
      sumUp(row, trials_[index]);
      if (row.crew.workers == 1) single = &row;
      if (row.typical.succeeded() && single != nullptr && single->typical.succeeded()) {
        row.speedup = single == &row ? exactly(1) : single->seconds / row.seconds;
      }
    }
    if (study_.subject.recorded && study_.rows.front().typical.succeeded()) findCeiling();
    if (bench_.plan().advises && study_.rows.front().typical.succeeded()) {
      bench_.announce("trying declarations");
      study_.advice = advise(bench_, study_.subject);
    }
    return std::move(study_);
  }

 private:
  static void sumUp(Row& row, std::vector<Trial>& trials) {
    if (endedBadly(trials)) {
      row.typical = std::move(trials.back());
      return;
    }
    std::vector<double> useful;
    for (const Trial& trial : trials) {
      row.samples.push_back(trial.seconds);
      row.calls.push_back(trial.calls);
      if (trial.profile) useful.push_back(std::max(trial.profile->share(Activity::Useful), 1e-9));
    }
    row.seconds = row.crew.isExact() ? exactly(row.samples.front()) : medianOf(row.samples);
    if (useful.size() == trials.size()) row.usefulShare = medianOf(useful);
    std::ranges::stable_sort(trials, {}, &Trial::seconds);
    row.spread = (trials.back().seconds - trials.front().seconds) / 2 / row.seconds.value;
    row.typical = std::move(trials[(trials.size() - 1) / 2]);
  }

  void compareTranscripts() {
    const auto first = std::ranges::find_if(
        trials_, [](const std::vector<Trial>& trials) { return trials.front().succeeded(); });
    if (first == trials_.end()) return;
    Agreement agreement(first->front().transcript, bench_.plan().ignored);
    const auto forEachSuccess = [this](const std::function<void(Row&, const Trial&)>& visit) {
      for (std::size_t index = 0; index < trials_.size(); ++index) {
        for (const Trial& trial : trials_[index]) {
          if (trial.succeeded()) visit(study_.rows[index], trial);
        }
      }
    };
    forEachSuccess([&](Row& row, const Trial& trial) {
      if (row.crew.workers == 1) agreement.allowFor(trial.transcript);
    });
    forEachSuccess([&](Row& row, const Trial& trial) {
      if (row.difference.empty()) row.difference = agreement.differenceFrom(trial.transcript);
    });
  }

  /// A task splits only when a worker is free, so the span shows only on a crew that is too large.
  void findCeiling() {
    std::optional<Ceiling>& ceiling = study_.ceiling;
    const std::uint64_t work = study_.rows.front().typical.totals.inferences;
    const auto consider = [&](const Trial& trial, unsigned workers) {
      if (!trial.profile || trial.profile->span == 0) return false;
      ceiling = {work, std::min(trial.profile->span, ceiling ? ceiling->span : work), workers};
      return true;
    };
    for (const Row& row : study_.rows) {
      if (row.crew.isRepeatable() && row.crew.workers > 1) consider(row.typical, row.crew.workers);
    }
    for (const unsigned step : kSpanCrews) {
      const unsigned workers = std::min(step, bench_.plan().spanWorkers);
      if (workers <= (ceiling ? ceiling->workers : 1)) continue;
      if (ceiling && !ceiling->isLowerBound()) return;
      bench_.announce("seeking the span on " + std::to_string(workers) + " workers");
      if (!consider(bench_.run(study_.subject, {workers, true}), workers)) return;
    }
  }

  Bench& bench_;
  Study study_;
  std::vector<std::vector<Trial>> trials_;  // by row
};

void compare(Study& study, const Study& reference) {
  for (std::size_t index = 0; index < study.rows.size(); ++index) {
    Row& row = study.rows[index];
    const Row& other = reference.rows[index];
    if (row.typical.succeeded() && other.typical.succeeded()) {
      row.relativeTime = row.seconds / other.seconds;
    }
  }
}

}  // namespace

const Row* Study::widest() const {
  const Row* widest = nullptr;
  for (const Row& row : rows) {
    if (row.typical.profile && row.crew.workers > (widest ? widest->crew.workers : 1))
      widest = &row;
  }
  return widest;
}

std::vector<Study> conduct(const Plan& plan) {
  Bench bench(plan);
  std::vector<Series> series;
  series.reserve(plan.subjects.size());
  for (const Subject& subject : plan.subjects) series.emplace_back(bench, subject);

  // Interleaved, so that a change in the machine's load falls on all rows alike.
  const unsigned rounds = plan.rounds();
  for (unsigned round = 0; round < rounds && !std::ranges::all_of(series, &Series::isOver);
       ++round) {
    bench.announce("round " + std::to_string(round + 1) + " of " + std::to_string(rounds));
    for (Series& each : series) each.runRound(round);
  }

  std::vector<Study> studies;
  studies.reserve(series.size());
  for (Series& each : series) studies.push_back(std::move(each).conclude());
  for (Study& study : studies) {
    if (study.subject.reference) compare(study, studies[*study.subject.reference]);
  }
  return studies;
}

}  // namespace orrery::repl::lab
