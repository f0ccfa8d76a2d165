#include "repl/lab/reports/findings.hpp"

#include <algorithm>

#include "parser/formatted.hpp"
#include "repl/lab/phrases.hpp"

namespace orrery::repl::lab {
namespace {

/// A cold run that is shorter than this is largely compiling, and waking threads.
constexpr double kShortSeconds = 0.02;
/// Times or counts of inferences that differ by more than this factor deserve a remark.
constexpr double kLargeFactor = 2;
/// Loading a library at its first use takes fewer inferences than this.
constexpr std::uint64_t kFewInferences = 20'000;

bool differWidely(double one, double other) {
  return std::max(one, other) > kLargeFactor * std::min(one, other);
}

/// What a reader should know before trusting the times.
void addCautions(std::vector<std::string>& lines, const Study& study) {
  const auto single = [&study](bool simulated) -> const Row* {
    const auto row = std::ranges::find_if(study.rows, [&](const Row& each) {
      return each.crew.workers == 1 && each.crew.simulated == simulated && each.typical.succeeded();
    });
    return row == study.rows.end() ? nullptr : &*row;
  };
  const Row* real = single(false);
  const Row* simulated = single(true);
  if (const Row* row = real != nullptr ? real : simulated) {
    const auto [fewer, more] =
        std::minmax(row->typical.firstInferences, row->typical.lastInferences);
    if (more - fewer > kFewInferences && differWidely(fewer, more)) {
      lines.push_back(formatted(
          "warning: the goal's first call in an engine made {} inferences, and its last {}. If it "
          "changes the database, leave out --warmup and --min-time.",
          countText(row->typical.firstInferences), countText(row->typical.lastInferences)));
    }
  }
  if (real == nullptr) return;
  const double seconds = real->seconds.value;
  if (seconds * static_cast<double>(real->typical.calls) < kShortSeconds && !study.isWarm) {
    lines.emplace_back(
        "Runs as short as these time compiling too. Add --warmup 3 --min-time 0.1 to leave it "
        "out.");
  } else if (simulated != nullptr && simulated->crew.isRepeatable() &&
             simulated->typical.totals.inferences > kFewInferences &&
             differWidely(seconds, simulated->seconds.value)) {
    lines.push_back(formatted(
        "The modelled times are far from the real ones, since an inference of this goal is not of "
        "average cost. --cost inference={:.3g} would match them.",
        study.subject.costs().at("inference") * seconds / simulated->seconds.value));
  }
}

}  // namespace

std::vector<std::string> findingsOf(const Study& study) {
  std::vector<std::string> lines;
  if (const Crew last = study.rows.back().crew; last.simulated) {
    lines.push_back(formatted("Simulated rows use the {} clock, which is {}repeatable. Costs: {}.",
                              last.clockName(), last.isRepeatable() ? "" : "not ",
                              study.subject.costsName()));
  }
  if (std::ranges::any_of(study.rows, &Row::isWithinNoise)) {
    lines.emplace_back("~ The difference from one worker is within the noise.");
  }
  if (const EngineStatistics& totals = study.rows.front().typical.totals; totals.tables != 0) {
    lines.push_back(formatted(
        "Tables: {} filled by each call, with {} answer{}. A table is filled by one worker.",
        countText(totals.tables), countText(totals.tableAnswers),
        totals.tableAnswers == 1 ? "" : "s"));
  }
  addCautions(lines, study);
  if (const std::optional<Ceiling>& ceiling = study.ceiling) {
    lines.push_back(formatted(
        "Work: {} inferences. Longest sequential path: {}. Ceiling on speed-up: {}{:.1f}, as seen "
        "on {}.",
        countText(ceiling->work), countText(ceiling->span),
        ceiling->isLowerBound() ? "at least " : "", ceiling->speedup(),
        crewText({ceiling->workers, true})));
  }
  std::size_t runs = 0;
  bool agree = true;
  for (const Row& row : study.rows) {
    runs += row.samples.size();
    if (row.typical.succeeded() && study.subject.recorded && row.crew.ranks == 1 &&
        !row.typical.profile) {
      lines.push_back("The run on " + crewText(row.crew) + " had too many events to record.");
    }
    if (row.difference.empty()) continue;
    agree = false;
    lines.push_back(formatted("warning: on {} the output or answer differs: {}", crewText(row.crew),
                              row.difference));
  }
  if (agree && runs > 1) lines.push_back(formatted("Answers and output agree in {} runs.", runs));
  return lines;
}

std::vector<std::string> adviceLinesOf(const Study& study) {
  if (!study.advice) return {"Advice: none, since the goal must first succeed."};
  const Advice& advice = *study.advice;
  const std::string crew = crewText({advice.workers, true});
  const std::string present = estimateText(advice.presentSpeedup, ratioText);
  std::vector<std::string> lines;
  if (advice.chosen.empty()) {
    lines = {formatted("Advice: no gain from any declaration; the speed-up on {} stays {}.", crew,
                       present),
             "Why: " + advice.reason + "."};
  } else {
    lines = {formatted("Advice: this raises the speed-up on {} from {} to {}.", crew, present,
                       estimateText(advice.speedup, ratioText))};
    for (Word predicate : advice.chosen) lines.push_back(":- parallel " + predicate + ".");
  }
  lines.insert(lines.end(), advice.explanation.begin(), advice.explanation.end());
  return lines;
}

}  // namespace orrery::repl::lab
