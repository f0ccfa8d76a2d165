#include "repl/lab/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace orrery::repl::lab {
namespace {

/// The chance that is left on each side of an interval.
constexpr double kTail = 0.025;
/// Student's t for that chance, with 2 to 5 samples.
constexpr std::array kStudent{12.706, 4.303, 3.182, 2.776};

Interval studentInterval(const std::vector<double>& samples, double median) {
  const auto count = static_cast<double>(samples.size());
  double sum = 0;
  double squares = 0;
  for (const double sample : samples) {
    const double deviation = std::log(sample / median);
    sum += deviation;
    squares += deviation * deviation;
  }
  const double variance = std::max(0.0, squares - sum * sum / count) / (count - 1);
  const double margin = kStudent[samples.size() - 2] * std::sqrt(variance / count);
  return {median * std::exp(sum / count - margin), median * std::exp(sum / count + margin)};
}

/// Each sample is below the true median as often as a coin shows heads.
Interval rankInterval(const std::vector<double>& sorted) {
  const auto count = static_cast<double>(sorted.size());
  double logChance = -count * std::numbers::ln2;
  double tail = std::exp(logChance);
  for (std::size_t outside = 0;; ++outside) {
    const auto heads = static_cast<double>(outside);
    logChance += std::log((count - heads) / (heads + 1));
    tail += std::exp(logChance);
    if (tail > kTail) return {sorted[outside], sorted[sorted.size() - 1 - outside]};
  }
}

}  // namespace

Estimate exactly(double value) { return {value, Interval{value, value}}; }

Estimate medianOf(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t count = samples.size();
  const double median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
  if (count == 1) return {median};
  return {median,
          count - 2 < kStudent.size() ? studentInterval(samples, median) : rankInterval(samples)};
}

Estimate operator/(const Estimate& dividend, const Estimate& divisor) {
  const double ratio = dividend.value / divisor.value;
  if (!dividend.interval || !divisor.interval) return {ratio};
  const auto factor = [&](double dividendBound, double divisorBound) {
    return std::exp(std::hypot(std::log(dividendBound / dividend.value),
                               std::log(divisorBound / divisor.value)));
  };
  return {ratio, Interval{ratio / factor(dividend.interval->low, divisor.interval->high),
                          ratio * factor(dividend.interval->high, divisor.interval->low)}};
}

}  // namespace orrery::repl::lab
