// ../langford.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kSize = 11;
  Model model;
  const IntVarArgs firsts(model, kSize, 1, 2 * kSize);
  const IntVarArgs seconds(model, kSize, 1, 2 * kSize);
  for (int i = 0; i < kSize; ++i) rel(model, seconds[i] == firsts[i] + (i + 2), IPL_DOM);
  distinct(model, firsts + seconds);
  rel(model, firsts[0] < kSize);
  branch(model, firsts, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.countSolutions());
}
