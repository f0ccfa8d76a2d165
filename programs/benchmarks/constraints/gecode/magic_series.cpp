// ../magic_series.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

namespace {

/// As checksum/2 of support/numbers.pl.
int checksum(const std::vector<int>& numbers) {
  int total = 0;
  for (const int number : numbers) total = (total * 31 + number) % 1000003;
  return total;
}

}  // namespace

int main() {
  constexpr int kLength = 150;
  Model model;
  const IntVarArgs series(model, kLength, 0, kLength - 1);
  for (int i = 0; i < kLength; ++i) rel(model, occurrences(model, series, i) == series[i]);
  rel(model, sum(series) == kLength);
  branch(model, series, INT_VAR_NONE(), INT_VAL_MIN());
  std::vector<int> sums;
  for (const std::vector<int>& solution : model.solutions(series)) {
    sums.push_back(checksum(solution));
  }
  print(sums);
}
