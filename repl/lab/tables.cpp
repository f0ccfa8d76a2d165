#include "repl/lab/tables.hpp"

#include <algorithm>

#include "parser/formatted.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::size_t kMostDetailRows = 12;

/// A cold run that is shorter than this is largely compiling, and waking threads.
constexpr double kShortSeconds = 0.02;
/// Times or counts of inferences that differ by more than this factor deserve a remark.
constexpr double kLargeFactor = 2;
/// Loading a library at its first use takes fewer inferences than this.
constexpr std::uint64_t kFewInferences = 20'000;

bool differWidely(double one, double other) {
  return std::max(one, other) > kLargeFactor * std::min(one, other);
}

/// A unit that both ends have is written once.
std::string intervalText(const Estimate& estimate, std::string (*text)(double)) {
  if (!estimate.interval) return "-";
  std::string low = text(estimate.interval->low);
  const std::string high = text(estimate.interval->high);
  if (const std::size_t unit = low.find(' ');
      unit != low.npos && high.ends_with(low.substr(unit))) {
    low.resize(unit);
  }
  return low + "–" + high;
}

std::string noiseMark(bool isWithinNoise) { return isWithinNoise ? "~" : ""; }

std::string bytesText(std::uint64_t bytes) {
  return bytes < 1000 ? formatted("{} B", bytes) : countText(bytes) + "B";
}

std::string endingText(const Trial& trial) {
  if (trial.ending == Ending::TimedOut) return "timed out after " + secondsText(trial.seconds);
  const std::string problem = trial.problem.substr(0, trial.problem.find('\n'));
  return nameOf(trial.ending) + (problem.empty() ? "" : ": " + problem);
}

std::vector<std::string> cellsOf(const Row& row) {
  const Trial& trial = row.typical;
  const std::string workers = std::to_string(row.crew.workers);
  if (!trial.succeeded()) return {row.crew.kind(), workers, endingText(trial)};
  const auto share = [&trial](Activity activity) {
    return trial.profile ? percentText(trial.profile->share(activity)) : "-";
  };
  return {row.crew.kind(),
          workers,
          secondsText(row.seconds.value),
          row.crew.isExact() ? "exact" : intervalText(row.seconds, secondsText),
          row.speedup ? noiseMark(row.isWithinNoise()) + ratioText(row.speedup->value) : "-",
          row.speedup && row.crew.workers > 1 ? intervalText(*row.speedup, ratioText) : "-",
          row.speedup ? percentText(row.efficiency()) : "-",
          countText(trial.totals.inferences),
          percentText(trial.wastedShare()),
          countText(trial.totals.handOvers),
          bytesText(trial.totals.bytesCopied),
          share(Activity::Idle),
          share(Activity::Waiting)};
}

Table predicatesOf(const Row& row) {
  Table table{"Parallel predicates, on " + crewText(row.crew),
              {"predicate", "hand-overs", "alternatives", "grain", "wasted", "copied"},
              1};
  for (const SharedPredicate& shared : row.typical.profile->predicates) {
    table.rows.push_back({shared.predicate, countText(shared.handOvers),
                          countText(shared.alternatives), countText(shared.grain()),
                          percentText(shared.wastedShare()), bytesText(shared.bytes)});
  }
  return table;
}

Table waitsOf(const Row& row) {
  Table table{
      "What made branches wait, on " + crewText(row.crew), {"cause", "place", "waits", "time"}, 2};
  for (const Wait& wait : row.typical.profile->waits) {
    table.rows.push_back(
        {causeOf(wait.site), placeOf(wait.site), countText(wait.count), secondsText(wait.seconds)});
  }
  return table;
}

Table candidatesOf(const Advice& advice) {
  Table table{"Declarations tried, on " + crewText({advice.workers, true}) + " (modelled clock)",
              {"predicate", "speed-up", "95% interval", "wasted"},
              1};
  for (const Candidate& candidate : advice.tried) {
    table.rows.push_back({candidate.predicate, ratioText(candidate.speedup.value),
                          intervalText(candidate.speedup, ratioText),
                          percentText(candidate.wastedShare)});
  }
  return table;
}

/// A row for each study, and a column for each crew for which any has a cell.
Table sideBySide(std::string caption, std::span<const Study> studies,
                 const std::function<std::string(const Row&)>& cellOf) {
  Table table{std::move(caption), {""}, 1};
  for (const Study& study : studies) table.rows.push_back({study.subject.name});
  for (std::size_t index = 0; index < studies.front().rows.size(); ++index) {
    const auto cellFor = [&](const Study& study) { return cellOf(study.rows[index]); };
    if (std::ranges::all_of(studies, &std::string::empty, cellFor)) continue;
    const Crew crew = studies.front().rows[index].crew;
    table.headings.push_back(formatted("{} {}", crew.workers, crew.kind()));
    for (std::size_t row = 0; row < studies.size(); ++row) {
      table.rows[row].push_back(cellFor(studies[row]));
    }
  }
  return table;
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

std::string countText(double count) {
  if (count < 999.5) return formatted("{:.0f}", count);
  const char* prefix = " kMGTPE";
  for (; count >= 999.5; count /= 1000) ++prefix;
  return formatted("{:.{}f} {}", count, count < 99.95 ? 1 : 0, *prefix);
}

std::string percentText(double share) { return formatted("{:.0f}%", 100 * share); }

std::string ratioText(double ratio) {
  return ratio < 0.095 ? formatted("{:.2g}", ratio) : formatted("{:.2f}", ratio);
}

std::string estimateText(const Estimate& estimate, std::string (*text)(double)) {
  const bool hasWidth =
      estimate.interval && text(estimate.interval->low) != text(estimate.interval->high);
  return text(estimate.value) + (hasWidth ? " (" + intervalText(estimate, text) + ")" : "");
}

std::string secondsText(double seconds) {
  const auto threeDigits = [](double value, const char* unit) {
    return formatted("{:.{}f} {}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0, unit);
  };
  if (seconds >= 0.9995) return threeDigits(seconds, "s");
  if (seconds >= 0.9995e-3) return threeDigits(seconds * 1e3, "ms");
  return threeDigits(seconds * 1e6, "µs");
}

std::string crewText(Crew crew) {
  return formatted("{} {} worker{}{}", crew.workers, crew.kind(), crew.workers == 1 ? "" : "s",
                   crew.clock == ClockKind::Measured ? " (measured clock)" : "");
}

std::string causeOf(const RecordedSite& site) {
  if (!site.predicate.empty()) return site.predicate;
  // Compiled arithmetic has no predicate to blame.
  return site.file.empty() ? "an answer or an error" : "random arithmetic, an error or memory";
}

std::string placeOf(const RecordedSite& site) {
  std::string place = site.caller.empty() ? "" : "in " + site.caller;
  if (site.file.empty()) return place;
  return formatted("{}{}{}:{}", place, place.empty() ? "defined at " : ", ",
                   site.file.substr(site.file.rfind('/') + 1), site.line);
}

Table measurementsOf(const Study& study) {
  Table table{study.subject.label,
              {"", "workers", "time", "95% interval", "speed-up", "95% interval", "efficiency",
               "inferences", "wasted", "hand-overs", "copied", "idle", "waiting"},
              1};
  for (const Row& row : study.rows) table.rows.push_back(cellsOf(row));
  return table;
}

std::vector<Table> detailsOf(const Study& study) {
  std::vector<Table> tables;
  if (const Row* row = study.widest()) tables = {predicatesOf(*row), waitsOf(*row)};
  if (study.advice) tables.push_back(candidatesOf(*study.advice));
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  for (Table& table : tables) {
    if (table.rows.size() <= kMostDetailRows) continue;
    const std::size_t more = table.rows.size() - kMostDetailRows;
    table.rows.resize(kMostDetailRows);
    table.rows.push_back({formatted("and {} more, which --json lists", more)});
  }
  return tables;
}

std::vector<Table> comparisonsOf(std::span<const Study> studies) {
  if (studies.size() == 1) return {};
  const auto time = [](const Row& row) -> std::string {
    if (!row.typical.succeeded()) return nameOf(row.typical.ending);
    return estimateText(row.seconds, secondsText);
  };
  const auto speedup = [](const Row& row) -> std::string {
    if (!row.speedup || row.crew.workers == 1) return {};
    return noiseMark(row.isWithinNoise()) + estimateText(*row.speedup, ratioText);
  };
  const auto difference = [](const Row& row) -> std::string {
    if (!row.relativeTime) return "-";
    return noiseMark(row.relativeTime->isWithinNoise()) +
           estimateText(*row.relativeTime, ratioText);
  };
  std::vector tables{
      sideBySide("Side by side: time (95% interval)", studies, time),
      sideBySide("Side by side: speed-up over one worker; ~ is within the noise of 1", studies,
                 speedup),
      sideBySide("Side by side: time as a multiple of another's; ~ is within the noise of 1",
                 studies, difference)};

  Table& differences = tables.back();
  differences.headings.insert(differences.headings.begin() + 1, "against");
  ++differences.textColumns;
  for (std::size_t index = 1; index < studies.size(); ++index) {
    std::vector<std::string>& cells = differences.rows[index];
    cells.insert(cells.begin() + 1, studies[*studies[index].subject.reference].subject.name);
  }
  differences.rows.erase(differences.rows.begin());
  std::erase_if(tables, [](const Table& table) { return table.headings.size() == 1; });
  return tables;
}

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
    if (row.typical.succeeded() && study.subject.recorded && !row.typical.profile) {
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
