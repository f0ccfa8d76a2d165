#include "repl/lab/advice.hpp"

#include <algorithm>
#include <map>

#include "parser/formatted.hpp"
#include "repl/lab/phrases.hpp"
#include "repl/raw_text.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::size_t kMostCandidates = 8;
/// A smaller gain is not worth a line in the program.
constexpr double kLeastGain = 1.1;
/// A fixed grain goes on sharing where the adaptive one would have backed off.
constexpr std::uint64_t kSurveyGrain = 2000;
/// Fewer inferences than this are over before hand-overs can pay.
constexpr std::uint64_t kLeastWork = 50'000;
/// The span explains a speed-up only if it allows no more than so many times that.
constexpr double kTightCeiling = 1.5;
/// Waste is not the reason for a goal that has more speed-up than this in spite of it.
constexpr double kClearSpeedup = 1.5;

/// A variant of the subject, on all the seeds.
struct Outcome {
  Estimate speedup;
  Trial first;
};

std::string listText(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) {
    text += (text.empty() ? "" : &name == &names.back() ? " and " : ", ") + name;
  }
  return text;
}

std::string timeText(const Profile& profile) {
  const auto share = [&profile](Activity activity) { return profile.share(activity); };
  return formatted(
      "{} of the workers' time is useful, {} goes to branches that are dropped, {} to copying and "
      "getting past each other's alternatives, and for {} they have nothing to do.",
      percentText(share(Activity::Useful)), percentText(share(Activity::Wasted)),
      percentText(share(Activity::Copying)),
      percentText(share(Activity::Waiting) + share(Activity::Idle)));
}

class Adviser {
 public:
  Adviser(Bench& bench, Subject subject)
      : bench_(bench), subject_(std::move(subject)), crew_{bench.plan().adviceWorkers, true} {}

  std::optional<Advice> advise() {
    alone_ = bench_.run(subject_, {1, true});
    if (!alone_.succeeded()) return {};
    const std::optional<Outcome> present = simulate(subject_);
    if (!present) return {};
    advice_.workers = crew_.workers;
    advice_.speedup = advice_.presentSpeedup = present->speedup;

    std::optional<Profile> best;
    if (!fillsCrew(present->speedup)) {
      survey();
      best = choose(candidates());
    }
    if (advice_.chosen.empty()) advice_.reason = reason();
    if (advice_.speedup.value * kLeastGain < 1 && !advice_.speedup.isWithinNoise()) {
      explain("One worker is faster, so remove the declarations, or run with --parallel none.");
    }
    if (present->first.profile) explain("As declared, " + timeText(*present->first.profile));
    if (best) explain("With " + listText(advice_.chosen) + ", " + timeText(*best));
    if (!fillsCrew(advice_.speedup) && !holders_.empty()) explainIdeal();
    return advice_;
  }

 private:
  bool fillsCrew(const Estimate& speedup) const {
    return speedup.value * kLeastGain > crew_.workers;
  }
  void explain(std::string sentence) { advice_.explanation.push_back(std::move(sentence)); }

  std::optional<Outcome> simulate(const Subject& variant, const Trial& alone) {
    std::vector<double> samples;
    Trial first;
    for (unsigned round = 0; round < bench_.plan().seeds; ++round) {
      Trial trial = bench_.run(variant, crew_, round);
      if (!trial.succeeded()) return {};
      samples.push_back(trial.seconds);
      if (round == 0) first = std::move(trial);
    }
    return Outcome{exactly(alone.seconds) / medianOf(samples), std::move(first)};
  }
  std::optional<Outcome> simulate(const Subject& variant) { return simulate(variant, alone_); }

  /// Beside those chosen so far.
  Subject adding(std::vector<std::string> predicates) const {
    predicates.insert(predicates.end(), advice_.chosen.begin(), advice_.chosen.end());
    Subject variant = subject_;
    for (const std::string& predicate : predicates) {
      variant.declarations += (variant.declarations.empty() ? "" : ", ") + predicate;
    }
    return variant;
  }

  /// Finds the holders: the predicates whose alternatives did most when all could be shared.
  void survey() {
    Subject everything = subject_;
    everything.parallelism = Parallelism::All;
    std::map<std::string, double> weights;
    const auto note = [&](const Trial& trial) {
      if (!trial.profile) return;
      span_ = std::min(span_, trial.profile->span);
      for (const SharedPredicate& shared : trial.profile->predicates) {
        weights[shared.predicate] += shared.useful + shared.wasted / 100.0;
      }
    };
    note(bench_.run(everything, crew_));
    note(unrestrained_ = bench_.run(everything, crew_, 0, kSurveyGrain));

    for (const auto& [predicate, weight] : weights) holders_.push_back(predicate);
    std::ranges::stable_sort(holders_, std::greater{},
                             [&weights](const std::string& name) { return weights[name]; });
  }

  /// The holders that are not declared yet. Says which of them a declared predicate ends in.
  std::vector<std::string> candidates() {
    const auto answer = bench_.ask(subject_, "'$undeclared_for_lab'(Names, Undeclared, Remarks)",
                                   {{"Names", rawAtoms(holders_)}});
    if (!answer) return {};
    for (const Term& remark : (*answer)["Remarks"].elements()) explain(remark.as<std::string>());
    auto undeclared = (*answer)["Undeclared"].as<std::vector<std::string>>();
    undeclared.resize(std::min(undeclared.size(), kMostCandidates));
    return undeclared;
  }

  /// Gives the profile with all that were chosen.
  std::optional<Profile> choose(const std::vector<std::string>& predicates) {
    std::map<std::string, std::optional<Outcome>> outcomes;
    for (const std::string& predicate : predicates) {
      // A library's private predicate cannot be declared, and such a trial does not load.
      const auto& outcome = outcomes[predicate] = simulate(adding({predicate}));
      if (!outcome) continue;
      advice_.tried.push_back({predicate, outcome->speedup, outcome->first.wastedShare()});
      if (fillsCrew(outcome->speedup)) break;
    }
    std::ranges::stable_sort(advice_.tried, std::greater{},
                             [](const Candidate& each) { return each.speedup.value; });

    std::optional<Profile> profile;
    for (const Candidate& candidate : advice_.tried) {
      if (fillsCrew(advice_.speedup)) break;
      const std::string& predicate = candidate.predicate;
      const std::optional<Outcome> outcome =
          advice_.chosen.empty() ? outcomes[predicate] : simulate(adding({predicate}));
      if (!outcome) continue;
      const Estimate gain = outcome->speedup / advice_.speedup;
      if (gain.value < kLeastGain) continue;
      if (gain.isWithinNoise()) {
        explain(formatted(
            "Adding {} seems to gain {}, which is within the noise; more --seeds would tell.",
            predicate, percentText(gain.value - 1)));
        continue;
      }
      advice_.chosen.push_back(predicate);
      advice_.speedup = outcome->speedup;
      profile = outcome->first.profile;
    }
    return profile;
  }

  /// Tells what the program loses from what the machine does. If no candidate was worth its
  /// hand-overs, the best may be on that machine.
  void explainIdeal() {
    const bool wasRejected = advice_.chosen.empty() && !advice_.tried.empty();
    const std::string best = wasRejected ? advice_.tried.front().predicate : "";
    Subject ideal = wasRejected ? adding({best}) : adding({});
    ideal.preset = "ideal";
    ideal.changedCosts.clear();
    if (ideal.costs() == subject_.costs()) return;
    const Trial alone = bench_.run(ideal, {1, true});
    if (const auto outcome = alone.succeeded() ? simulate(ideal, alone) : std::nullopt) {
      explain(formatted("If hand-overs cost nothing (--costs ideal), the speed-up{} would be {}.",
                        wasRejected ? " with " + best : "",
                        estimateText(outcome->speedup, ratioText)));
    }
  }

  std::string reason() const {
    if (fillsCrew(advice_.presentSpeedup)) {
      return "the present declarations already keep all workers at useful work";
    }
    if (!unrestrained_.profile) return "a run that shared every choice point could not be recorded";
    const Profile& profile = *unrestrained_.profile;
    const std::uint64_t work = alone_.totals.inferences;
    if (work < kLeastWork) {
      return "the goal makes only " + countText(work) +
             " inferences, too few to pay for sharing them";
    }
    if (holders_.empty() && alone_.totals.tables != 0) {
      return "the goal's alternatives are all within the filling of tables, and a table is filled "
             "by one worker";
    }
    if (holders_.empty()) {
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
    const bool gains = advice_.presentSpeedup.value > kClearSpeedup;
    if (!gains && unrestrained_.wastedShare() > 0.5) {
      return "with every choice point shared, " + percentText(unrestrained_.wastedShare()) +
             " of the work is in branches that a sequential run never reaches";
    }
    if (advice_.tried.empty()) {
      return "only the choices of " + listText(holders_) +
             " hold work worth sharing, so there is nothing left to declare";
    }
    const double ceiling = static_cast<double>(work) / static_cast<double>(span_);
    if (ceiling < kTightCeiling * advice_.presentSpeedup.value) {
      return formatted(
          "even with every choice point shared, {} of the work lay on one sequential path, which "
          "allows a speed-up of {:.1f} at most",
          percentText(1 / ceiling), ceiling);
    }
    std::vector<std::string> tried;
    for (const Candidate& candidate : advice_.tried) tried.push_back(candidate.predicate);
    return "what the alternatives of " + listText(tried) +
           " add is too little to pay for handing them over";
  }

  Bench& bench_;
  Subject subject_;
  Crew crew_;
  Trial alone_;
  // From the survey.
  Trial unrestrained_;
  std::vector<std::string> holders_;
  std::uint64_t span_ = UINT64_MAX;

  Advice advice_;
};

}  // namespace

std::optional<Advice> advise(Bench& bench, Subject subject) {
  subject.parallelism = Parallelism::Declared;
  subject.recorded = true;
  return Adviser(bench, std::move(subject)).advise();
}

}  // namespace orrery::repl::lab
