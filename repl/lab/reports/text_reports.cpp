// The terminal's tables, and CSV.
#include <algorithm>
#include <charconv>

#include "parser/formatted.hpp"
#include "repl/cutting.hpp"
#include "repl/lab/reports/findings.hpp"
#include "repl/lab/reports/reports.hpp"
#include "repl/lab/reports/tables.hpp"

namespace orrery::repl::lab {
namespace {

/// A name from the program must not steer the terminal.
std::string lineOf(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text.erase(text.find_last_not_of(' ') + 1) + '\n';
}

std::string layOut(const Table& table) {
  std::vector<std::vector<std::string>> rows{table.headings};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.headings.size());
  const auto alignedCells = [&widths](const std::vector<std::string>& row) {
    return row.size() == widths.size() ? row.size() : row.size() - 1;
  };
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < alignedCells(row); ++column) {
      widths[column] = std::max(widths[column], widthOf(row[column]));
    }
  }

  std::string text = lineOf(table.caption);
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& cell = row[column];
      const std::string padding(column < alignedCells(row) ? widths[column] - widthOf(cell) : 0,
                                ' ');
      line += "  " + (column < table.textColumns ? cell + padding : padding + cell);
    }
    text += lineOf(line);
  }
  return text;
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
std::string csvText(std::string_view text) {
  const bool isFormula =
      text.find_first_of("=+-@\t\r") <= text.find_first_not_of(' ') && !text.empty();
  std::string cell = isFormula ? "\"'" : "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

const char* csvTruth(bool truth) { return truth ? "true" : "false"; }

std::string csvNumber(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::vector<std::string> csvFigures(const Row& row) {
  const Trial& trial = row.typical;
  if (!trial.succeeded()) return {};
  std::vector<std::string> cells{std::to_string(row.samples.size()),
                                 csvNumber(row.seconds.value),
                                 csvNumber(row.spread),
                                 row.speedup ? csvNumber(row.speedup->value) : "",
                                 row.speedup ? csvNumber(row.efficiency()) : "",
                                 std::to_string(trial.totals.inferences),
                                 std::to_string(trial.totals.wastedInferences),
                                 std::to_string(trial.totals.handOvers),
                                 std::to_string(trial.totals.bytesCopied),
                                 csvTruth(row.difference.empty())};
  if (trial.profile) {
    for (const double share : trial.profile->shares) cells.push_back(csvNumber(share));
  }
  return cells;
}

constexpr std::string_view kLaterHeadings =
    "clock,costs,calls,seconds_low,seconds_high,speedup_low,speedup_high,speedup_within_noise,"
    "reference,relative_time,relative_time_low,relative_time_high,relative_time_within_noise";

/// Only a plan with several ranks has them.
constexpr std::string_view kRankHeadings = ",ranks,remote_tasks,messages,message_bytes";

/// For those headings, and then one for each parameter.
std::vector<std::string> laterCells(const Plan& plan, const Subject& subject, const Row& row,
                                    std::span<const Study> studies) {
  std::vector<std::string> cells{row.crew.clockName(),
                                 row.crew.simulated ? csvText(subject.costsName()) : "",
                                 row.typical.succeeded() ? std::to_string(row.typical.calls) : ""};
  const auto addInterval = [&cells](const std::optional<Estimate>& estimate) {
    const bool isKnown = estimate && estimate->interval;
    cells.push_back(isKnown ? csvNumber(estimate->interval->low) : "");
    cells.push_back(isKnown ? csvNumber(estimate->interval->high) : "");
    return isKnown;
  };
  addInterval(row.seconds);
  const bool isCompared = addInterval(row.speedup) && row.crew.workers > 1;
  cells.emplace_back(isCompared ? csvTruth(row.isWithinNoise()) : "");
  cells.push_back(subject.reference ? csvText(studies[*subject.reference].subject.label) : "");
  cells.push_back(row.relativeTime ? csvNumber(row.relativeTime->value) : "");
  const bool isRelated = addInterval(row.relativeTime);
  cells.emplace_back(isRelated ? csvTruth(row.relativeTime->isWithinNoise()) : "");
  if (const EngineStatistics& totals = row.typical.totals; plan.hasRanks()) {
    cells.push_back(std::to_string(row.crew.ranks));
    for (const std::uint64_t count : {totals.remoteTasks, totals.messages, totals.messageBytes}) {
      cells.push_back(row.typical.succeeded() ? std::to_string(count) : "");
    }
  }
  for (const Setting& setting : subject.settings) {
    cells.push_back(parseDecimal(setting.value) ? setting.value : csvText(setting.value));
  }
  return cells;
}

}  // namespace

void writeText(const Writer& write, const Plan& plan, std::span<const Study> studies) {
  const auto writeLines = [&write](const std::vector<std::string>& lines) {
    if (!lines.empty()) write("\n");
    for (const std::string& line : lines) write(lineOf(line));
  };
  for (const Study& study : studies) {
    if (&study != &studies.front()) write("\n");
    write(layOut(measurementsOf(study)));
    writeLines(findingsOf(study));
    for (const Table& table : detailsOf(study)) write("\n" + layOut(table));
    if (plan.advises) writeLines(adviceLinesOf(study));
  }
  for (const Table& table : comparisonsOf(studies)) write("\n" + layOut(table));
}

void writeCsv(const Writer& write, const Plan& plan, std::span<const Study> studies) {
  std::string headings =
      "subject,goal,workers,simulated,outcome,problem,runs,seconds,spread,speedup,efficiency,"
      "inferences,wasted_inferences,hand_overs,bytes_copied,agrees";
  for (const std::string name : kActivityNames) headings += "," + name + "_share";
  write(formatted("{},{}{}", headings, kLaterHeadings, plan.hasRanks() ? kRankHeadings : ""));
  for (const Setting& setting : studies.front().subject.settings) write("," + setting.variable);
  write("\r\n");
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (!row.requested) continue;
      std::vector<std::string> cells{
          csvText(study.subject.label),     csvText(study.subject.goal),
          std::to_string(row.crew.workers), csvTruth(row.crew.simulated),
          nameOf(row.typical.ending),       csvText(row.typical.problem)};
      for (std::string& figure : csvFigures(row)) cells.push_back(std::move(figure));
      cells.resize(std::ranges::count(headings, ',') + 1);
      for (std::string& cell : laterCells(plan, study.subject, row, studies))
        cells.push_back(std::move(cell));
      for (const std::string& cell : cells) write(cell + (&cell == &cells.back() ? "\r\n" : ","));
    }
  }
}

}  // namespace orrery::repl::lab
