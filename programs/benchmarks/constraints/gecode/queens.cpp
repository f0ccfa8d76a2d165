// ../queens.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kSize = 13;
  Model model;
  const IntVarArgs rows(model, kSize, 1, kSize);
  for (int i = 0; i < kSize; ++i) {
    for (int j = i + 1; j < kSize; ++j) {
      rel(model, rows[i] != rows[j]);
      rel(model, rows[i] != rows[j] + (j - i));
      rel(model, rows[i] + (j - i) != rows[j]);
    }
  }
  branch(model, rows, INT_VAR_SIZE_MIN(), INT_VAL_MIN());
  print(model.countSolutions());
}
