// The HTML report: one file, with no script and nothing to fetch. Also its first plot, as an SVG
// file.
#include <algorithm>
#include <cctype>

#include "parser/formatted.hpp"
#include "repl/lab/phrases.hpp"
#include "repl/lab/reports/findings.hpp"
#include "repl/lab/reports/plots.hpp"
#include "repl/lab/reports/reports.hpp"
#include "repl/lab/reports/tables.hpp"

namespace orrery::repl::lab {
namespace {

// What all the pictures of a page share. A cell takes 14 bytes at most, and a task about 90.
constexpr std::size_t kCellBudget = 180'000;
constexpr std::size_t kTaskBudget = 12'000;
constexpr std::size_t kMostColumns = 510;
constexpr std::size_t kMostTasks = 300;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Orrery lab</title>
<style>
body { font: 14px/1.45 system-ui, sans-serif; color: #1f2933; background: #fff;
       max-width: 1160px; margin: 18px auto; padding: 0 20px; overflow-wrap: anywhere }
h1 { font-size: 22px; margin: 0 }
h2 { font-size: 17px; margin: 20px 0 6px; padding-top: 12px; border-top: 1px solid #d9dee3 }
h3 { font-size: 14px; margin: 16px 0 4px }
p { margin: 4px 0 }
pre { background: #f3f5f7; padding: 10px; white-space: pre-wrap }
figure { margin: 0 }
figcaption, .note { color: #5b6773; font-size: 13px }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
        gap: 0 28px }
.pair > * { min-width: 0 }
.details { display: flex; flex-wrap: wrap; gap: 0 28px }
.details > * { max-width: 100% }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 2px 8px; text-align: right }
th { border-bottom: 1px solid #9aa5b1; font-weight: 600 }
.text { text-align: left }
tbody tr:nth-child(even) { background: #f3f5f7 }
svg { width: 100% }
.links { stroke: #9aa5b1; stroke-width: .5 }
.shares { color: #1f2933 } .shares rect { fill: currentColor }
.shares .share { fill: #111 } .shares .light { fill: #fff }
.timeline g path { stroke: currentColor; shape-rendering: crispEdges }
.useful { color: #2a8c6b } .wasted { color: #d1495b } .copying { color: #f0b23e }
.waiting { color: #7d6fd0 } .idle { color: #dfe4e9 }
i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; background: currentColor }
.key { margin-right: 1em }
)";

constexpr std::string_view kPlotStyle = R"(svg text { font-size: 11px; fill: #5b6773 }
svg path, polyline { fill: none }
polyline, circle { stroke: currentColor; stroke-width: 2 }
.real circle { fill: currentColor }
.simulated circle { fill: #fff }
.simulated polyline { stroke-dasharray: 6 4 }
.error { stroke: currentColor; stroke-width: 1.2 }
.rule { stroke: #9aa5b1; stroke-width: .5 }
.grid { stroke: #e6eaee }
.ideal { stroke: #9aa5b1; stroke-width: 1.5 }
)";

/// `inside` is markup already.
std::string element(const std::string& tag, const std::string& inside,
                    const std::string& attributes = {}) {
  return "<" + tag + (attributes.empty() ? "" : " ") + attributes + ">" + inside + "</" + tag + ">";
}

std::string classed(const std::string& name) { return "class=\"" + name + "\""; }

std::string figure(const std::string& picture, const std::string& caption) {
  return element("figure", picture + element("figcaption", caption)) + "\n";
}

std::string key(const std::string& attributes, std::string_view text) {
  return element("span", element("i", "", attributes) + escaped(text), classed("key"));
}

std::string activityKeys() {
  std::string keys;
  for (const char* name : kActivityNames) keys += key(classed(name), name) + " ";
  return keys;
}

std::string markUp(const Table& table) {
  const std::size_t columns = table.headings.size();
  const auto rowOf = [&](const std::vector<std::string>& cells, const char* tag) {
    std::string row;
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const bool isRemark = cells.size() < columns && column + 1 == cells.size();
      std::string attributes = isRemark || column < table.textColumns ? classed("text") : "";
      if (isRemark) attributes += " colspan=\"" + std::to_string(columns - column) + "\"";
      row += element(tag, escaped(cells[column]), attributes);
    }
    return element("tr", row) + "\n";
  };
  std::string body;
  for (const auto& cells : table.rows) body += rowOf(cells, "td");
  const std::string head = element("thead", rowOf(table.headings, "th"));
  return element("div", element("table", head + element("tbody", body)), classed("scroll"));
}

std::string captioned(const Table& table) {
  return element("h3", escaped(table.caption)) + markUp(table);
}

std::string overview(std::span<const Study> studies) {
  const auto chart = [](const char* kind, const char* title, const Drawing& drawing) {
    return drawing.body.empty() ? "" : element("h3", title) + drawing.framed(kind, title);
  };
  std::string left = chart("speedup", "Speed-up", speedupChart(studies));
  if (studies.size() > 1) left += chart("times", "Time", timeChart(studies));
  const std::string right = chart("shares", "Where the workers' time goes", shareChart(studies));
  return element("div", element("div", left) + element("div", right), classed("pair"));
}

/// As a shell would take it.
std::string commandText(const Plan& plan) {
  std::string text;
  for (Word word : plan.command) {
    const bool isPlain = !word.empty() && std::ranges::all_of(word, [](unsigned char byte) {
      return std::isalnum(byte) != 0 || std::string_view("_-.,/=").find(byte) != std::string::npos;
    });
    std::string quoted = "'";
    for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    text += (text.empty() ? "" : " ") + (isPlain ? word : quoted + "'");
  }
  return text;
}

bool isPictured(const Row& row) { return row.timeline && row.requested && row.crew.workers > 1; }

struct Detail {
  std::size_t columns;
  std::size_t tasks;
};

Detail affordableDetail(std::span<const Study> studies) {
  std::size_t lanes = 1;
  std::size_t trees = 1;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (!isPictured(row)) continue;
      lanes += row.timeline->lanes.size();
      ++trees;
    }
  }
  return {std::clamp<std::size_t>(kCellBudget / lanes, 1, kMostColumns),
          std::clamp<std::size_t>(kTaskBudget / trees, 1, kMostTasks)};
}

std::string picturesOf(const Row& row, Detail detail) {
  const Timeline& timeline = *row.timeline;
  const std::size_t tasks = timeline.tasks.size();
  const std::string shown =
      tasks <= detail.tasks
          ? "All tasks"
          : "The " + std::to_string(detail.tasks) + " largest of " + countText(tasks) + " tasks";
  return element("h3", "One run on " + crewText(row.crew)) +
         element("div",
                 figure(timelinePlot(timeline, detail.columns), activityKeys()) +
                     figure(treePlot(timeline, detail.tasks),
                            shown + ", coloured by worker; pale if wasted."),
                 classed("pair"));
}

}  // namespace

void writePage(const Writer& write, const Plan& plan, std::span<const Study> studies) {
  write(kHead);
  write(kPlotStyle);
  write("</style>\n");
  write(element("h1", "Orrery lab"));
  write(
      element("p",
              formatted("Orrery {} on {}, {} core{}. Simulated rows are predictions, on a virtual "
                        "clock. Error bars are 95% confidence intervals.",
                        version(), escaped(plan.processor), plan.cores, plan.cores == 1 ? "" : "s"),
              classed("note")));
  write(element("pre", escaped(commandText(plan))));
  write(overview(studies));
  for (const Table& table : comparisonsOf(studies)) write(captioned(table));

  const Detail detail = affordableDetail(studies);
  for (const Study& study : studies) {
    write(element("h2", escaped(study.subject.label)) + markUp(measurementsOf(study)));
    for (const std::string& line : findingsOf(study)) write(element("p", escaped(line)));
    if (plan.advises) {
      std::string advice;
      for (const std::string& line : adviceLinesOf(study)) advice += escaped(line) + "\n";
      write(element("pre", advice));
    }
    std::string details;
    for (const Table& table : detailsOf(study)) details += element("div", captioned(table));
    write(element("div", details, classed("details")));
    std::string widestFirst;
    for (const Row& row : study.rows) {
      if (isPictured(row)) widestFirst.insert(0, picturesOf(row, detail));
    }
    write(widestFirst);
  }
  write("</html>\n");
}

void writePicture(const Writer& write, const Plan& /*plan*/, std::span<const Study> studies) {
  write(speedupChart(studies).asFile(kPlotStyle));
}

}  // namespace orrery::repl::lab
