// Figures, crews and places, as the reports and the advice write them.
#pragma once

#include "api/orrery_recorder.hpp"
#include "repl/lab/estimate.hpp"
#include "repl/lab/plan.hpp"

namespace orrery::repl::lab {

std::string countText(double count);
std::string percentText(double share);
std::string ratioText(double ratio);
std::string secondsText(double seconds);
/// A unit that both ends have is written once.
std::string intervalText(const Estimate& estimate, std::string (*text)(double));
/// With its interval in brackets, unless that is unknown or has no width.
std::string estimateText(const Estimate& estimate, std::string (*text)(double));
/// Such as "8 simulated", and "8 simulated workers".
std::string crewName(Crew crew);
std::string crewText(Crew crew);
std::string causeOf(const RecordedSite& site);
std::string placeOf(const RecordedSite& site);

}  // namespace orrery::repl::lab
