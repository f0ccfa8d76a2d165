// The tables that the terminal and the page have in common.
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

}  // namespace orrery::repl::lab
