// Positive quantities that are known from a few samples, with 95% confidence intervals.
#pragma once

#include <optional>
#include <vector>

namespace orrery::repl::lab {

struct Interval {
  double low;
  double high;
};

struct Estimate {
  double value = 0;
  /// Absent if one sample is all that is known.
  std::optional<Interval> interval{};

  /// Of a ratio: whether it might as well be 1.
  bool isWithinNoise() const { return interval && interval->low <= 1 && 1 <= interval->high; }
};

Estimate exactly(double value);
/// From six samples on, the interval lies between two of them and assumes nothing of their
/// distribution. Fewer cannot give that, so theirs is Student's, on the logarithms.
Estimate medianOf(std::vector<double> samples);
/// For independent estimates. The margins of the logarithms add as the sides of a right triangle
/// do (Zou and Donner, 2008).
Estimate operator/(const Estimate& dividend, const Estimate& divisor);

}  // namespace orrery::repl::lab
