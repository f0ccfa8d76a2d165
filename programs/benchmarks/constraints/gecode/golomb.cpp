// ../golomb.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kCount = 10;
  constexpr int kLongest = kCount * kCount;
  Model model;
  const IntVarArgs marks(model, kCount, 0, kLongest);
  rel(model, marks[0] == 0);
  IntVarArgs distances;
  for (int i = 0; i < kCount; ++i) {
    for (int j = i + 1; j < kCount; ++j) {
      const IntVar distance(model, 1, kLongest);
      rel(model, marks[j] == marks[i] + distance);
      distances << distance;
    }
  }
  distinct(model, distances);
  rel(model, distances[0] < distances[distances.size() - 1]);
  branch(model, marks, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.optimum(marks, IRT_LE));
}
