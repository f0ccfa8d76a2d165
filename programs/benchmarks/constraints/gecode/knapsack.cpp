// ../knapsack.pl for Gecode.
#include <numeric>

#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kCount = 28;
  Model model;
  const BoolVarArgs taken(model, kCount, 0, 1);
  for (const int seed : {101, 202, 303}) {
    const IntArgs weights = randomNumbers(kCount, 100, seed);
    rel(model, sum(weights, taken) <= std::accumulate(weights.begin(), weights.end(), 0) / 2);
  }
  const IntVar value = expr(model, sum(randomNumbers(kCount, 100, 404), taken));
  branch(model, taken, BOOL_VAR_NONE(), BOOL_VAL_MAX());
  print(model.optimum({value}, IRT_GR).back());
}
