// A set of integers as a value, off the heap. It is for what is not hot: `in`, reflection, and
// variables whose domains are too wide for bits.
#pragma once

#include <optional>
#include <vector>

#include "builtins/constraints/domains/integer.hpp"

namespace orrery::fd {

class Domain {
 public:
  Domain() = default;
  /// They may be empty, overlap, and come in any order.
  explicit Domain(std::vector<Interval> intervals);
  Domain(const Integer& low, const Integer& high) { append({low, high}); }

  /// From the syntax of in/2. Raises its errors.
  static Domain parse(Store& store, Cell term);
  /// In that syntax.
  Cell toTerm(Store& store) const;

  /// In order, with a gap between each two.
  const std::vector<Interval>& intervals() const { return intervals_; }
  bool empty() const { return intervals_.empty(); }
  const Integer& min() const { return intervals_.front().low; }
  const Integer& max() const { return intervals_.back().high; }
  /// It may be infinite.
  Integer size() const;
  friend bool operator==(const Domain&, const Domain&) = default;

  /// It must not start before the last does.
  void append(const Interval& interval);

  friend Domain operator&(const Domain& left, const Domain& right);
  friend Domain operator|(const Domain& left, const Domain& right);
  Domain operator~() const;
  /// Each interval times the factor, which is not zero, plus the offset. It keeps the gaps between
  /// the intervals, and makes none inside them.
  Domain scaled(const Integer& factor, const Integer& offset = 0) const;
  /// The numbers that, times the factor, are in it.
  Domain divided(const Integer& factor) const;

 private:
  std::vector<Interval> intervals_;
};

}  // namespace orrery::fd
