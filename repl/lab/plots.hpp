// The page's pictures, as SVG elements that its style sheet colours. They take no text from the
// studies, and their size depends on the detail asked for, not on the length of the run.
#pragma once

#include "repl/lab/study.hpp"

namespace orrery::repl::lab {

/// A CSS colour for the nth subject or worker.
std::string colourOf(std::size_t index);

std::string speedupPlot(std::span<const Study> studies);
/// The same as a file of its own, above a caption and a name for each study. The texts are markup.
std::string speedupPicture(std::span<const Study> studies, std::string_view style,
                           std::string_view caption, std::span<const std::string> names);
/// Each lane is cut into so many columns at most.
std::string timelinePlot(const Timeline& timeline, std::size_t columns);
/// Shows the tasks that did most, each hanging on its nearest ancestor among them.
std::string treePlot(const Timeline& timeline, std::size_t mostTasks);

}  // namespace orrery::repl::lab
