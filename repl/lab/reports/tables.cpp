#include "repl/lab/reports/tables.hpp"

#include <algorithm>

#include "parser/formatted.hpp"
#include "repl/lab/phrases.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::size_t kMostDetailRows = 12;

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
  const std::string workers = row.crew.ranks == 1
                                  ? std::to_string(row.crew.workers)
                                  : formatted("{} x {}", row.crew.ranks, row.crew.workersOfRank());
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

Table trafficOf(const Study& study) {
  Table table{
      "Between ranks", {"", "ranks", "workers of each", "remote tasks", "messages", "bytes"}, 1};
  for (const Row& row : study.rows) {
    if (row.crew.ranks == 1 || !row.typical.succeeded()) continue;
    const EngineStatistics& totals = row.typical.totals;
    table.rows.push_back({row.crew.kind(), std::to_string(row.crew.ranks),
                          std::to_string(row.crew.workersOfRank()), countText(totals.remoteTasks),
                          countText(totals.messages), bytesText(totals.messageBytes)});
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
    table.headings.push_back(crewName(studies.front().rows[index].crew));
    for (std::size_t row = 0; row < studies.size(); ++row) {
      table.rows[row].push_back(cellFor(studies[row]));
    }
  }
  return table;
}

}  // namespace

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
  tables.push_back(trafficOf(study));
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

}  // namespace orrery::repl::lab
