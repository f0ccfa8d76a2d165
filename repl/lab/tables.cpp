#include "repl/lab/tables.hpp"

#include <algorithm>

#include "parser/formatted.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::size_t kMostDetailRows = 12;

std::string ratioText(double ratio) { return formatted("{:.2f}", ratio); }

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
          secondsText(row.seconds),
          row.samples.size() > 1 ? "±" + percentText(row.spread) : "-",
          row.speedup ? ratioText(*row.speedup) : "-",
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
              {"predicate", "speed-up", "wasted"},
              1};
  for (const Candidate& candidate : advice.tried) {
    table.rows.push_back(
        {candidate.predicate, ratioText(candidate.speedup), percentText(candidate.wastedShare)});
  }
  return table;
}

}  // namespace

std::string countText(double count) {
  if (count < 999.5) return formatted("{:.0f}", count);
  const char* prefix = " kMGTPE";
  for (; count >= 999.5; count /= 1000) ++prefix;
  return formatted("{:.{}f} {}", count, count < 99.95 ? 1 : 0, *prefix);
}

std::string percentText(double share) { return formatted("{:.0f}%", 100 * share); }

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
              {"", "workers", "time", "spread", "speed-up", "efficiency", "inferences", "wasted",
               "hand-overs", "copied", "idle", "waiting"},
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

Table comparisonOf(std::span<const Study> studies) {
  Table table{"Side by side: time, and speed-up over one worker", {""}, 1};
  for (const Row& row : studies.front().rows) {
    table.headings.push_back(formatted("{} {}", row.crew.workers, row.crew.kind()));
  }
  for (const Study& study : studies) {
    std::vector<std::string>& cells = table.rows.emplace_back(1, study.subject.label);
    for (const Row& row : study.rows) {
      std::string& cell = cells.emplace_back(row.typical.succeeded() ? secondsText(row.seconds)
                                                                     : nameOf(row.typical.ending));
      if (row.speedup && row.crew.workers > 1) cell += formatted(" ({:.2f})", *row.speedup);
    }
  }
  return table;
}

std::vector<std::string> findingsOf(const Study& study) {
  std::vector<std::string> lines;
  if (const Crew last = study.rows.back().crew; last.simulated) {
    lines.push_back(formatted("Simulated rows use the {} clock, which is {}repeatable.",
                              last.clockName(), last.isRepeatable() ? "" : "not "));
  }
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

std::vector<std::string> linesOf(const Advice& advice) {
  const std::string crew = crewText({advice.workers, true});
  if (advice.chosen.empty()) {
    return {formatted("Advice: no gain from any declaration; the speed-up on {} stays {:.2f}.",
                      crew, advice.presentSpeedup),
            "Why: " + advice.reason + "."};
  }
  std::vector lines{formatted("Advice: this raises the speed-up on {} from {:.2f} to {:.2f}.", crew,
                              advice.presentSpeedup, advice.speedup)};
  for (const std::string& predicate : advice.chosen) {
    lines.push_back(":- parallel " + predicate + ".");
  }
  return lines;
}

}  // namespace orrery::repl::lab
