#include "repl/lab/phrases.hpp"

#include "parser/formatted.hpp"

namespace orrery::repl::lab {

std::string countText(double count) {
  if (count < 999.5) return formatted("{:.0f}", count);
  const char* prefix = " kMGTPE";
  for (; count >= 999.5; count /= 1000) ++prefix;
  return formatted("{:.{}f} {}", count, count < 99.95 ? 1 : 0, *prefix);
}

std::string percentText(double share) { return formatted("{:.0f}%", 100 * share); }

std::string ratioText(double ratio) {
  return ratio < 0.095 ? formatted("{:.2g}", ratio) : formatted("{:.2f}", ratio);
}

std::string intervalText(const Estimate& estimate, std::string (*text)(double)) {
  if (!estimate.interval) return "-";
  std::string low = text(estimate.interval->low);
  const std::string high = text(estimate.interval->high);
  if (const std::size_t unit = low.find(' ');
      unit != low.npos && high.ends_with(low.substr(unit))) {
    low.resize(unit);
  }
  return low + "–" + high;
}

std::string estimateText(const Estimate& estimate, std::string (*text)(double)) {
  const bool hasWidth =
      estimate.interval && text(estimate.interval->low) != text(estimate.interval->high);
  return text(estimate.value) + (hasWidth ? " (" + intervalText(estimate, text) + ")" : "");
}

std::string secondsText(double seconds) {
  const auto threeDigits = [](double value, const char* unit) {
    return formatted("{:.{}f} {}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0, unit);
  };
  if (seconds >= 0.9995) return threeDigits(seconds, "s");
  if (seconds >= 0.9995e-3) return threeDigits(seconds * 1e3, "ms");
  return threeDigits(seconds * 1e6, "µs");
}

std::string crewName(Crew crew) {
  if (crew.ranks == 1) return formatted("{} {}", crew.workers, crew.kind());
  return formatted("{} x {} {}", crew.ranks, crew.workersOfRank(), crew.kind());
}

std::string crewText(Crew crew) {
  return formatted("{} worker{}{}", crewName(crew), crew.workers == 1 ? "" : "s",
                   crew.clock == ClockKind::Measured ? " (measured clock)" : "");
}

std::string causeOf(const RecordedSite& site) {
  if (!site.predicate.empty()) return site.predicate;
  // Compiled arithmetic has no predicate to blame.
  return site.file.empty() ? "an answer or an error" : "random arithmetic, an error or memory";
}

std::string placeOf(const RecordedSite& site) {
  std::string place = site.caller.empty() ? "" : "in " + site.caller;
  if (site.file.empty()) return place;
  return formatted("{}{}{}:{}", place, place.empty() ? "defined at " : ", ",
                   site.file.substr(site.file.rfind('/') + 1), site.line);
}

}  // namespace orrery::repl::lab
