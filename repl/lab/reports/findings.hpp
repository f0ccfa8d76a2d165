// The sentences that the terminal and the page have in common.
#pragma once

#include "repl/lab/study.hpp"

namespace orrery::repl::lab {

/// Lines on the clock, the noise, the ceiling, and whether the runs agreed.
std::vector<std::string> findingsOf(const Study& study);
/// Lines, of which the declarations are valid Prolog.
std::vector<std::string> adviceLinesOf(const Study& study);

}  // namespace orrery::repl::lab
