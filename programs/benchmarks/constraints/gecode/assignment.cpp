// ../assignment.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kCount = 25;
  Model model;
  const IntVarArgs tasks(model, kCount, 0, kCount - 1);
  distinct(model, tasks);
  const IntVarArgs costs(model, kCount, 0, 99);
  for (int i = 0; i < kCount; ++i) {
    const std::int64_t worker = i + 1;
    element(model, randomNumbers(kCount, 100, worker * worker * 7919), tasks[i], costs[i]);
  }
  const IntVar total = expr(model, sum(costs));
  branch(model, tasks, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.optimum({total}, IRT_LE).back());
}
