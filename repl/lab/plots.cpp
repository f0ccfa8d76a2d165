#include "repl/lab/plots.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "parser/formatted.hpp"
#include "repl/lab/tables.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::uint32_t kNoTask = TaskLife::kNone;

/// Beside each lane is its worker's colour in the tree, while those can be told apart.
constexpr std::size_t kMostSwatches = 32;

// Of the area inside the axes.
constexpr double kWidth = 510;
constexpr double kHeight = 200;

std::string framed(std::string_view kind, std::string_view description, double height,
                   const std::string& body) {
  return formatted(
      "<svg class=\"{}\" role=\"img\" aria-label=\"{}\" viewBox=\"-40 -10 {} {}\">{}</svg>\n", kind,
      description, kWidth + 52, height + 46, body);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return formatted(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

std::string axisTitles(double height, std::string_view across, std::string_view up) {
  return label(kWidth / 2, height + 32, "middle", across) + "<g transform=\"rotate(-90)\">" +
         label(-height / 2, -29, "middle", up) + "</g>";
}

std::string timeAxis(const Timeline& timeline, double height, std::string_view up) {
  std::string text = label(0, height + 15, "start", "0");
  for (int quarter = 1; quarter <= 4; ++quarter) {
    text += label(kWidth * quarter / 4, height + 15, quarter == 4 ? "end" : "middle",
                  secondsText(timeline.duration * 1e-9 * quarter / 4));
  }
  return text + axisTitles(height, "time", up);
}

/// Both axes are logarithmic.
class SpeedupScale {
 public:
  static constexpr double kTall = 250;

  explicit SpeedupScale(std::span<const Study> studies) {
    for (const Study& study : studies) {
      for (const Row& row : study.rows) {
        right_ = std::max(right_, std::ceil(std::log2(row.crew.workers)));
        if (!row.speedup) continue;
        bottom_ = std::min(bottom_, std::floor(std::log2(*row.speedup) + 0.05));
        top_ = std::max(top_, std::ceil(std::log2(*row.speedup) - 0.05));
      }
    }
    top_ = std::max(top_, right_);
  }

  double x(double workers) const { return kWidth * std::log2(workers) / right_; }
  double y(double speedup) const { return kTall * (top_ - std::log2(speedup)) / (top_ - bottom_); }

  std::string grid() const {
    std::string lines;
    std::string labels;
    for (int power = 0; power <= right_; ++power) {
      lines += formatted("M{:.1f} 0V{}", x(1 << power), kTall);
      labels += label(x(1 << power), kTall + 15, "middle", std::to_string(1 << power));
    }
    for (int power = static_cast<int>(bottom_); power <= top_; ++power) {
      const double speedup = std::exp2(power);
      lines += formatted("M0 {:.1f}H{}", y(speedup), kWidth);
      labels += label(-7, y(speedup) + 4, "end",
                      formatted("{}{}", power < 0 ? "1/" : "", std::exp2(std::abs(power))));
    }
    return formatted(R"(<path class="grid" d="{}"/><path class="ideal" d="M0 {:.1f}L{} {:.1f}"/>)",
                     lines, y(1), kWidth, y(std::exp2(right_))) +
           labels + axisTitles(kTall, "workers", "speed-up");
  }

 private:
  // Powers of two.
  double right_ = 1;
  double bottom_ = 0;
  double top_ = 1;
};

std::string curve(const Study& study, bool simulated, const SpeedupScale& scale) {
  std::string points;
  std::string marks;
  for (const Row& row : study.rows) {
    if (row.crew.simulated != simulated || !row.speedup) continue;
    const double x = scale.x(row.crew.workers);
    const double y = scale.y(*row.speedup);
    points += formatted("{:.1f},{:.1f} ", x, y);
    marks +=
        formatted(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4"><title>{:.2f} on {}</title></circle>)",
                  x, y, *row.speedup, crewText(row.crew));
  }
  return formatted(R"(<g class="{}"><polyline points="{}"/>{}</g>)", Crew{1, simulated}.kind(),
                   points, marks);
}

std::string curves(std::span<const Study> studies) {
  const SpeedupScale scale(studies);
  std::string body = scale.grid();
  for (std::size_t index = 0; index < studies.size(); ++index) {
    body += formatted(R"(<g color="{}">{}{}</g>)", colourOf(index),
                      curve(studies[index], true, scale), curve(studies[index], false, scale));
  }
  return body;
}

/// Each column goes to the activity that is owed most. So one that is always brief, as copying is,
/// still gets its true share of the lane.
std::vector<std::size_t> activityByColumn(const std::vector<Stretch>& lane, std::uint64_t duration,
                                          std::size_t columns) {
  constexpr auto kIdle = static_cast<std::size_t>(Activity::Idle);
  const double scale = static_cast<double>(columns) / duration;
  std::vector<ByActivity> amounts(columns);
  for (const Stretch& stretch : lane) {
    const double begin = stretch.begin * scale;
    const double end = stretch.end * scale;
    for (auto column = static_cast<std::size_t>(begin); column < end && column < columns;
         ++column) {
      const double amount = std::min(end, column + 1.0) - std::max<double>(begin, column);
      amounts[column][static_cast<std::size_t>(stretch.activity)] += amount;
      amounts[column][kIdle] -= amount;
    }
  }

  std::vector<std::size_t> chosen;
  ByActivity owed{};
  for (ByActivity& amount : amounts) {
    amount[kIdle] += 1;
    std::optional<std::size_t> best;
    for (std::size_t activity = 0; activity < owed.size(); ++activity) {
      owed[activity] += amount[activity];
      if (amount[activity] > 1e-9 && (!best || owed[activity] > owed[*best])) best = activity;
    }
    owed[chosen.emplace_back(best.value_or(kIdle))] -= 1;
  }
  return chosen;
}

/// A task comes just after its giver, and so before those that the giver made earlier.
std::vector<std::uint32_t> sequentialOrder(const std::vector<TaskLife>& tasks) {
  std::vector<std::uint32_t> next(tasks.size(), kNoTask);
  for (std::uint32_t task = 0; task < tasks.size(); ++task) {
    if (tasks[task].giver != kNoTask) next[task] = std::exchange(next[tasks[task].giver], task);
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t root = 0; root < tasks.size(); ++root) {
    if (tasks[root].giver != kNoTask) continue;
    for (std::uint32_t task = root; task != kNoTask; task = next[task]) order.push_back(task);
  }
  return order;
}

/// For each task, itself if it is among those that did most, or else its nearest ancestor that is.
std::vector<std::uint32_t> representatives(const std::vector<TaskLife>& tasks, std::size_t count) {
  std::vector<std::uint32_t> byWork(tasks.size());
  std::iota(byWork.begin(), byWork.end(), 0);
  std::ranges::stable_sort(byWork, std::greater{},
                           [&tasks](std::uint32_t task) { return tasks[task].work; });
  byWork.resize(std::min(count, byWork.size()));
  std::vector<std::uint32_t> shownAs(tasks.size(), kNoTask);
  for (const std::uint32_t task : byWork) shownAs[task] = task;
  for (std::uint32_t task = 0; task < tasks.size(); ++task) {
    if (shownAs[task] != kNoTask) continue;
    shownAs[task] = tasks[task].giver == kNoTask ? task : shownAs[tasks[task].giver];
  }
  return shownAs;
}

}  // namespace

// Steps of the golden angle keep any few hues apart.
std::string colourOf(std::size_t index) {
  return formatted("hsl({},62%,44%)", (215 + index * 275 / 2) % 360);
}

std::string speedupPlot(std::span<const Study> studies) {
  return framed("speedup", "Speed-up against the number of workers", SpeedupScale::kTall,
                curves(studies));
}

std::string speedupPicture(std::span<const Study> studies, std::string_view style,
                           std::string_view caption, std::span<const std::string> names) {
  constexpr double kLineHeight = 16;
  double y = SpeedupScale::kTall + 56;
  std::string body = curves(studies) + "\n" + label(0, y, "start", caption) + "\n";
  for (std::size_t index = 0; index < names.size(); ++index) {
    y += kLineHeight;
    body +=
        formatted(R"(<path stroke="{}" stroke-width="9" d="M0 {}h9"/>)", colourOf(index), y - 4) +
        label(15, y, "start", names[index]) + "\n";
  }
  return formatted(
      R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif"
 width="{0}" height="{1}" viewBox="-46 -14 {0} {1}">
<style>{2}</style>
<rect x="-46" y="-14" width="{0}" height="{1}" fill="#fff"/>
{3}</svg>
)",
      kWidth + 64, y + 26, style, body);
}

std::string timelinePlot(const Timeline& timeline, std::size_t columns) {
  const std::size_t lanes = timeline.lanes.size();
  std::array<std::string, kActivityNames.size()> paths;
  std::string labels;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const auto activities = activityByColumn(timeline.lanes[lane], timeline.duration, columns);
    for (std::size_t begin = 0, end = 0; begin < columns; begin = end) {
      while (end < columns && activities[end] == activities[begin]) ++end;
      paths[activities[begin]] += formatted("M{} {}H{}", begin, lane, end);
    }
    if (lanes <= kMostSwatches) {
      labels += formatted(R"(<path stroke="{}" stroke-width="4" d="M-4 {:.1f}v{:.1f}"/>)",
                          colourOf(lane), kHeight * (lane + 0.08) / lanes, kHeight * 0.85 / lanes);
    }
    if (lane % ((lanes + 7) / 8) != 0) continue;
    labels += label(-10, kHeight * (lane + 0.5) / lanes + 4, "end", std::to_string(lane));
  }
  std::string body =
      formatted(R"svg(<g transform="scale({} {}) translate(0 .5)" stroke-width="{}">)svg",
                kWidth / columns, kHeight / lanes, lanes <= 32 ? 0.85 : 1.0);
  for (std::size_t activity = 0; activity < paths.size(); ++activity) {
    body += formatted(R"(<path class="{}" d="{}"/>)", kActivityNames[activity], paths[activity]);
  }
  return framed("timeline", "What each worker did, over time", kHeight,
                body + "</g>" + labels + timeAxis(timeline, kHeight, "worker"));
}

std::string treePlot(const Timeline& timeline, std::size_t mostTasks) {
  const std::vector<TaskLife>& tasks = timeline.tasks;
  const std::vector<std::uint32_t> shownAs = representatives(tasks, mostTasks);
  std::vector<std::uint32_t> order = sequentialOrder(tasks);
  std::erase_if(order, [&shownAs](std::uint32_t task) { return shownAs[task] != task; });

  const double pitch = kHeight / std::max<std::size_t>(order.size(), 1);
  const double scale = kWidth / timeline.duration;
  std::map<std::uint32_t, double> heights;
  std::map<std::pair<std::uint32_t, bool>, std::string> lives;  // by worker and waste
  std::string links;
  for (const std::uint32_t index : order) {
    const TaskLife& task = tasks[index];
    const double y = pitch * (heights.size() + 0.5);
    heights[index] = y;
    const double x = task.born * scale;
    if (task.giver != kNoTask) {
      links += formatted("M{:.1f} {:.1f}V{:.1f}", x, heights[shownAs[task.giver]], y);
    }
    lives[{task.worker, task.wasted}] +=
        formatted("M{:.1f} {:.1f}H{:.1f}", x, y, std::max(x + 1.5, task.ended * scale));
  }

  std::string body = formatted(R"(<path class="links" d="{}"/><g stroke-width="{:.1f}">)", links,
                               std::clamp(pitch * 0.8, 1.5, 10.0));
  for (const auto& [key, path] : lives) {
    body += formatted(R"(<path stroke="{}"{} d="{}"/>)",
                      key.first == kNoTask ? "gray" : colourOf(key.first),
                      key.second ? R"( opacity=".3")" : "", path);
  }
  return framed("tree", "The tree of tasks, coloured by worker", kHeight,
                body + "</g>" + timeAxis(timeline, kHeight, "tasks, in sequential order"));
}

}  // namespace orrery::repl::lab
