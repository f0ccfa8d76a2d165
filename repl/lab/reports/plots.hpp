// The lab's pictures. Their size does not depend on the length of a run.
#pragma once

#include "repl/lab/reports/svg.hpp"
#include "repl/lab/study.hpp"

namespace orrery::repl::lab {

// charts.cpp: of all the runs, with error bars and a legend.

Drawing speedupChart(std::span<const Study> studies);
/// These two are empty if they have nothing to show.
Drawing timeChart(std::span<const Study> studies);
Drawing shareChart(std::span<const Study> studies);

// timelines.cpp: of one run, as elements of a page.

/// Each lane is cut into so many columns at most.
std::string timelinePlot(const Timeline& timeline, std::size_t columns);
/// Shows the tasks that did most, each hanging on its nearest ancestor among them.
std::string treePlot(const Timeline& timeline, std::size_t mostTasks);

}  // namespace orrery::repl::lab
