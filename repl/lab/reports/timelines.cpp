// Pictures of one run: what each worker did, and the tree of tasks.
#include <algorithm>
#include <map>
#include <numeric>

#include "parser/formatted.hpp"
#include "repl/lab/phrases.hpp"
#include "repl/lab/reports/plots.hpp"

namespace orrery::repl::lab {
namespace {

constexpr std::uint32_t kNoTask = TaskLife::kNone;

/// Beside each lane is its worker's colour in the tree, while those can be told apart.
constexpr std::size_t kMostSwatches = 32;

// Of the area inside the axes.
constexpr double kHeight = 200;

std::string timeAxis(const Timeline& timeline, double height, std::string_view up) {
  std::string text = label(0, height + 15, "start", "0");
  for (int quarter = 1; quarter <= 4; ++quarter) {
    text += label(kWidth * quarter / 4, height + 15, quarter == 4 ? "end" : "middle",
                  secondsText(timeline.duration * 1e-9 * quarter / 4));
  }
  return text + axisTitles(height, "time", up);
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
  return Drawing{body + "</g>" + labels + timeAxis(timeline, kHeight, "worker"),
                 kHeight + kAxisRoom}
      .framed("timeline", "What each worker did, over time");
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
  return Drawing{body + "</g>" + timeAxis(timeline, kHeight, "tasks, in sequential order"),
                 kHeight + kAxisRoom}
      .framed("tree", "The tree of tasks, coloured by worker");
}

}  // namespace orrery::repl::lab
