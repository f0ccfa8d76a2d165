#include "repl/lab/advice.hpp"

#include <algorithm>
#include <map>

#include "repl/lab/tables.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::size_t kMostCandidates = 8;
/// Seeds alone move a speed-up by a few per cent.
constexpr double kLeastGain = 1.1;
/// A fixed grain goes on sharing where the adaptive one would have backed off.
constexpr std::uint64_t kSurveyGrain = 2000;
/// Fewer inferences than this are over before hand-overs can pay.
constexpr std::uint64_t kLeastWork = 50'000;

class Adviser {
 public:
  Adviser(Bench& bench, Subject subject)
      : bench_(bench), subject_(std::move(subject)), crew_{bench.plan().adviceWorkers, true} {}

  std::optional<Advice> advise() {
    alone_ = bench_.run(subject_, {1, true});
    if (!alone_.succeeded()) return {};
    const Trial present = bench_.run(subject_, crew_);
    if (!present.succeeded()) return {};
    advice_.workers = crew_.workers;
    advice_.speedup = advice_.presentSpeedup = speedupOf(present);

    for (const std::string& predicate : survey()) {
      const Trial trial = tryAdding(predicate);
      if (!trial.succeeded()) continue;
      advice_.tried.push_back({predicate, speedupOf(trial), trial.wastedShare()});
    }
    std::ranges::stable_sort(advice_.tried, std::greater{}, &Candidate::speedup);
    for (const Candidate& candidate : advice_.tried) {
      if (advice_.speedup * kLeastGain > crew_.workers) break;
      const double speedup =
          advice_.chosen.empty() ? candidate.speedup : speedupOf(tryAdding(candidate.predicate));
      if (speedup < advice_.speedup * kLeastGain) continue;
      advice_.chosen.push_back(candidate.predicate);
      advice_.speedup = speedup;
    }
    if (advice_.chosen.empty()) advice_.reason = reason();
    return advice_;
  }

 private:
  double speedupOf(const Trial& trial) const {
    return trial.succeeded() ? alone_.seconds / trial.seconds : 0;
  }

  /// The predicates whose alternatives did most when all could be shared.
  std::vector<std::string> survey() {
    Subject everything = subject_;
    everything.parallelism = Parallelism::All;
    std::map<std::string, double> weights;
    const auto note = [&weights](const Trial& trial) {
      if (!trial.profile) return;
      for (const SharedPredicate& shared : trial.profile->predicates) {
        weights[shared.predicate] += shared.useful + shared.wasted / 100.0;
      }
    };
    note(bench_.run(everything, crew_));
    note(unrestrained_ = bench_.run(everything, crew_, 0, kSurveyGrain));

    std::vector<std::string> predicates;
    for (const auto& [predicate, weight] : weights) predicates.push_back(predicate);
    std::ranges::stable_sort(predicates, std::greater{},
                             [&weights](const std::string& name) { return weights[name]; });
    predicates.resize(std::min(predicates.size(), kMostCandidates));
    return predicates;
  }

  /// A library's private predicate cannot be declared, and such a trial does not load.
  Trial tryAdding(const std::string& predicate) {
    Subject variant = subject_;
    variant.declarations = predicate;
    for (const std::string& other : advice_.chosen) variant.declarations += ", " + other;
    if (!subject_.declarations.empty()) variant.declarations += ", " + subject_.declarations;
    return bench_.run(variant, crew_);
  }

  std::string reason() const {
    if (advice_.presentSpeedup * kLeastGain > crew_.workers) {
      return "the present declarations already keep all workers at useful work";
    }
    if (!unrestrained_.profile) return "a run that shared every choice point could not be recorded";
    const Profile& profile = *unrestrained_.profile;
    if (alone_.totals.inferences < kLeastWork) {
      return "the goal makes only " + countText(alone_.totals.inferences) +
             " inferences, too few to pay for sharing them";
    }
    if (profile.predicates.empty()) {
      return "the goal is deterministic: it leaves no alternatives for another worker to take";
    }
    // A wait with no cause or place is mostly for the end of the goal, which is no obstacle.
    const auto wait = std::ranges::find_if(profile.waits, [](const Wait& each) {
      return !each.site.predicate.empty() || !each.site.file.empty();
    });
    if (wait != profile.waits.end() &&
        profile.share(Activity::Waiting) > profile.share(Activity::Wasted) &&
        2 * wait->count > unrestrained_.totals.handOvers) {
      return "branches must wait for their turn at " + causeOf(wait->site) + " " +
             placeOf(wait->site);
    }
    if (unrestrained_.wastedShare() > 0.5) {
      return "with every choice point shared, " + percentText(unrestrained_.wastedShare()) +
             " of the work is in branches that a sequential run never reaches";
    }
    if (profile.predicates.front().grain() < kSurveyGrain) {
      return "the alternatives are too small to pay for handing them over";
    }
    return "with every choice point shared, the longest sequential path is still " +
           percentText(static_cast<double>(profile.span) / alone_.totals.inferences) +
           " of the work";
  }

  Bench& bench_;
  Subject subject_;
  Crew crew_;
  Trial alone_;
  Trial unrestrained_;
  Advice advice_;
};

}  // namespace

std::optional<Advice> advise(Bench& bench, Subject subject) {
  subject.parallelism = Parallelism::Declared;
  subject.recorded = true;
  return Adviser(bench, std::move(subject)).advise();
}

}  // namespace orrery::repl::lab
