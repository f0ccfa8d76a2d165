// Charts of the studies' figures: speed-up, time, and the shares of the workers' time.
#include <cmath>

#include "repl/lab/phrases.hpp"
#include "repl/lab/reports/plots.hpp"

namespace orrery::repl::lab {
namespace {

constexpr double kLine = 16;
/// Two runs can give an interval of any width, which must not squeeze all else out of a chart.
constexpr double kWidestMargin = 4;

/// Maps the logarithms of values to a stretch of pixels, from one power of the base to another.
class LogScale {
 public:
  LogScale(double base, double from, double to) : base_(base), from_(from), to_(to) {}

  void include(const Estimate& estimate) {
    const double value = estimate.value;
    const Interval bounds = estimate.interval.value_or(Interval{value, value});
    least_ =
        std::min(least_, std::floor(powerOf(std::max(bounds.low, value / kWidestMargin)) + 0.02));
    most_ =
        std::max(most_, std::ceil(powerOf(std::min(bounds.high, value * kWidestMargin)) - 0.02));
  }

  double operator()(double value) const {
    const double part = (powerOf(value) - least_) / (top() - least_);
    return from_ + (to_ - from_) * std::clamp(part, -0.02, 1.02);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int step = 0; least_ + step <= top(); ++step)
      values.push_back(std::pow(base_, least_ + step));
    return values;
  }

 private:
  double powerOf(double value) const { return std::log(value) / std::log(base_); }
  double top() const { return std::max(most_, least_ + 1); }

  double base_;
  double from_;
  double to_;
  double least_ = HUGE_VAL;
  double most_ = -HUGE_VAL;
};

/// A name from the command line, as markup that fits on a line.
std::string nameText(const std::string& name, std::size_t columns = 80) {
  const std::string text = printable(name);
  const std::string_view shown = startWithin(text, columns);
  return escaped(shown) + (shown.size() < text.size() ? "…" : "");
}

std::string dot(double x, double y, const std::string& tip) {
  return formatted(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"><title>{}</title></circle>)", x, y,
                   tip);
}

std::string errorBarAcross(double left, double right, double y) {
  return formatted(R"(<path class="error" d="M{0:.1f} {2:.1f}v6m0 -3H{1:.1f}m0 -3v6"/>)", left,
                   right, y - 3);
}

std::string errorBarUp(double x, double bottom, double top) {
  return formatted(R"(<path class="error" d="M{0:.1f} {1:.1f}h10m-5 0V{2:.1f}m-5 0h10"/>)", x - 5,
                   bottom, top);
}

std::string coloured(std::size_t series, const std::string& inside) {
  return formatted(R"(<g color="{}">{}</g>)", colourOf(series), inside) + "\n";
}

std::string swatch(double x, double y, const std::string& attribute) {
  return formatted(R"(<rect {} x="{:.1f}" y="{:.1f}" width="9" height="9" fill="currentColor"/>)",
                   attribute, x, y - 9);
}

/// Adds a name for each colour, in so many columns. The names are markup.
void addLegend(Drawing& drawing, const std::vector<std::string>& names, std::size_t columns) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    const double x = kWidth * (index % columns) / columns;
    if (index % columns == 0) drawing.height += kLine;
    drawing.body += swatch(x, drawing.height, "color=\"" + colourOf(index) + "\"") +
                    label(x + 14, drawing.height, "start", names[index]) + "\n";
  }
}

void addNote(Drawing& drawing, std::string_view text) {
  drawing.height += kLine;
  drawing.body += label(0, drawing.height, "start", text) + "\n";
}

/// Closes a chart of horizontal rows with its axis, and puts a grid behind them.
void addAxisBelow(Drawing& drawing, const std::vector<std::pair<double, std::string>>& ticks,
                  std::string_view title, std::string_view side) {
  std::string lines;
  for (const auto& [x, text] : ticks) {
    lines += formatted("M{:.1f} 0V{:.1f}", x, drawing.height);
    drawing.body += label(x, drawing.height + 15, "middle", text);
  }
  drawing.body = formatted(R"(<path class="grid" d="{}"/>)", lines) + drawing.body +
                 axisTitles(drawing.height, title, side);
  drawing.height += kAxisRoom;
}

std::string curve(const Study& study, bool simulated, const LogScale& x, const LogScale& y) {
  std::string points;
  std::string marks;
  for (const Row& row : study.rows) {
    if (row.crew.simulated != simulated || !row.speedup) continue;
    const double across = x(row.crew.workers);
    const double up = y(row.speedup->value);
    points += formatted("{:.1f},{:.1f} ", across, up);
    if (const std::optional<Interval>& bounds = row.speedup->interval;
        bounds && row.crew.workers > 1) {
      marks += errorBarUp(across, y(bounds->low), y(bounds->high));
    }
    marks += dot(across, up, estimateText(*row.speedup, ratioText) + " on " + crewText(row.crew));
  }
  return formatted(R"(<g class="{}"><polyline points="{}"/>{}</g>)", Crew{1, simulated}.kind(),
                   points, marks);
}

std::string shareBar(const Row& row, double left, double y) {
  constexpr double kLeastLabelled = 26;
  const double width = kWidth - left;
  std::string parts;
  double x = left;
  for (std::size_t activity = 0; activity < kActivityNames.size(); ++activity) {
    const double share = row.typical.profile->shares[activity];
    parts += formatted(
        R"(<rect class="{0}" x="{1:.1f}" y="{2:.1f}" width="{3:.1f}" height="{4}"><title>{5} {0}</title></rect>)",
        kActivityNames[activity], x, y, share * width, kLine + 2, percentText(share));
    if (share * width >= kLeastLabelled) {
      const bool isPale = activity == static_cast<std::size_t>(Activity::Copying) ||
                          activity == static_cast<std::size_t>(Activity::Idle);
      parts += formatted(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)",
                         isPale ? "share" : "light", x + 2, y + 13, percentText(share));
    }
    x += share * width;
  }
  if (row.usefulShare && row.usefulShare->interval) {
    const auto [low, high] = *row.usefulShare->interval;
    parts += errorBarAcross(left + low * width, left + std::min(high, 1.0) * width, y + kLine + 2);
  }
  return parts;
}

}  // namespace

Drawing speedupChart(std::span<const Study> studies) {
  constexpr double kTall = 250;
  LogScale x(2, 0, kWidth);
  LogScale y(2, kTall, 0);
  std::vector<std::string> names;
  for (const Study& study : studies) {
    names.push_back(nameText(study.subject.name));
    for (const Row& row : study.rows) {
      for (LogScale* scale : {&x, &y}) scale->include({static_cast<double>(row.crew.workers)});
      if (row.speedup) y.include(*row.speedup);
    }
  }

  Drawing drawing{{}, kTall};
  std::string lines;
  for (const double speedup : y.ticks()) {
    lines += formatted("M0 {:.1f}H{}", y(speedup), kWidth);
    drawing.body += label(-8, y(speedup) + 4, "end",
                          speedup < 1 ? formatted("1/{}", 1 / speedup) : formatted("{}", speedup));
  }
  std::vector<std::pair<double, std::string>> ticks;
  for (const double workers : x.ticks()) ticks.emplace_back(x(workers), formatted("{}", workers));
  drawing.body +=
      formatted(R"(<path class="grid" d="{}"/><path class="ideal" d="M0 {:.1f}L{} {:.1f}"/>)",
                lines, y(1), kWidth, y(x.ticks().back()));
  for (std::size_t index = 0; index < studies.size(); ++index) {
    drawing.body +=
        coloured(index, curve(studies[index], true, x, y) + curve(studies[index], false, x, y));
  }
  addAxisBelow(drawing, ticks, "workers", "speed-up over one worker");
  addNote(drawing, "Solid: real threads. Dashed: simulated. Grey: the ideal. Bars: 95% intervals.");
  const bool areShort = std::ranges::all_of(names, [](Word name) { return widthOf(name) <= 24; });
  addLegend(drawing, names, areShort ? 3 : 1);
  return drawing;
}

Drawing timeChart(std::span<const Study> studies) {
  constexpr double kPitch = 7;
  LogScale x(10, 0, kWidth);
  bool hasTimes = false;
  for (const Study& study : studies) {
    for (const Row& row : study.rows) {
      if (!row.typical.succeeded()) continue;
      x.include(row.seconds);
      hasTimes = true;
    }
  }
  if (!hasTimes) return {};

  Drawing drawing;
  for (const Study& study : studies) {
    drawing.body += formatted(R"(<path class="rule" d="M0 {}H{}"/>)", drawing.height, kWidth) +
                    label(2, drawing.height + 11, "start", nameText(study.subject.name));
    drawing.height += kLine + 2;
    for (std::size_t index = 0; index < study.rows.size(); ++index, drawing.height += kPitch) {
      const Row& row = study.rows[index];
      if (!row.typical.succeeded()) continue;
      const std::optional<Interval>& bounds = row.seconds.interval;
      drawing.body += coloured(
          index,
          formatted(R"(<g class="{}">{}{}</g>)", row.crew.kind(),
                    bounds ? errorBarAcross(x(bounds->low), x(bounds->high), drawing.height) : "",
                    dot(x(row.seconds.value), drawing.height,
                        estimateText(row.seconds, secondsText) + " on " + crewText(row.crew))));
    }
  }
  std::vector<std::pair<double, std::string>> ticks;
  for (const double seconds : x.ticks()) ticks.emplace_back(x(seconds), secondsText(seconds));
  addAxisBelow(drawing, ticks, "time of one call, on a logarithmic scale", "subject");
  addNote(drawing, "Bars: 95% intervals.");
  std::vector<std::string> names;
  for (const Row& row : studies.front().rows) {
    names.push_back(crewName(row.crew));
  }
  addLegend(drawing, names, 4);
  return drawing;
}

Drawing shareChart(std::span<const Study> studies) {
  constexpr double kLeft = 72;
  const auto isShown = [](const Row& row) { return row.typical.profile && row.requested; };
  Drawing drawing;
  for (const Study& study : studies) {
    if (studies.size() > 1 && std::ranges::any_of(study.rows, isShown)) {
      drawing.body +=
          label(kLeft + 2, drawing.height + 12, "start", nameText(study.subject.name, 70));
      drawing.height += kLine + 1;
    }
    for (const Row& row : study.rows) {
      if (!isShown(row)) continue;
      drawing.body += label(kLeft - 6, drawing.height + 13, "end", crewName(row.crew)) +
                      shareBar(row, kLeft, drawing.height) + "\n";
      drawing.height += kLine + 8;
    }
  }
  if (drawing.body.empty()) return {};

  std::vector<std::pair<double, std::string>> ticks;
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    ticks.emplace_back(kLeft + share * (kWidth - kLeft), percentText(share));
  }
  addAxisBelow(drawing, ticks, "share of all workers' time, in the median run", "workers");
  addNote(drawing, "Bars: 95% intervals of the useful share.");
  drawing.height += kLine;
  for (std::size_t index = 0; index < kActivityNames.size(); ++index) {
    const double x = kWidth * index / kActivityNames.size();
    drawing.body += swatch(x, drawing.height, formatted("class=\"{}\"", kActivityNames[index])) +
                    label(x + 14, drawing.height, "start", kActivityNames[index]);
  }
  return drawing;
}

}  // namespace orrery::repl::lab
