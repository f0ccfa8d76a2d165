// The tables and sentences that the terminal and the page have in common.
#pragma once

#include "repl/lab/study.hpp"

namespace orrery::repl::lab {

struct Table {
  std::string caption;
  std::vector<std::string> headings;
  /// The first so many columns hold text, and the others numbers.
  std::size_t textColumns;
  /// The last cell of a row that is too short is a remark, which spans the rest.
  std::vector<std::vector<std::string>> rows{};
};

Table measurementsOf(const Study& study);
/// Parallel predicates, waits and declarations tried: those that have rows.
std::vector<Table> detailsOf(const Study& study);
/// Times, speed-ups and differences side by side; none for a single study.
std::vector<Table> comparisonsOf(std::span<const Study> studies);
/// Lines on the clock, the noise, the ceiling, and whether the runs agreed.
std::vector<std::string> findingsOf(const Study& study);
/// Lines, of which the declarations are valid Prolog.
std::vector<std::string> adviceLinesOf(const Study& study);

std::string countText(double count);
std::string percentText(double share);
std::string ratioText(double ratio);
std::string secondsText(double seconds);
/// With its interval in brackets, unless that is unknown or has no width.
std::string estimateText(const Estimate& estimate, std::string (*text)(double));
std::string crewText(Crew crew);
std::string causeOf(const RecordedSite& site);
std::string placeOf(const RecordedSite& site);

}  // namespace orrery::repl::lab
