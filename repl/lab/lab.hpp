// `orrery lab`: runs goals on several numbers of workers, and reports why they scale or do not.
//
// A Plan (plan.hpp) is read from the command line. It has Subjects (subjects.hpp). The Bench
// (bench.hpp) makes each Trial in a new engine, and turns its recording into a Profile
// (profile.hpp). A Study (study.hpp) sums up the trials of one subject as Estimates
// (estimate.hpp), and reports/ presents the studies.
#pragma once

#include <span>
#include <string>

#include "api/orrery.hpp"

namespace orrery::repl::lab {

/// `words` follow "lab". Gives the exit status.
int run(std::span<const std::string> words, const EngineOptions& initial);

}  // namespace orrery::repl::lab
