// ../job_shop.pl for Gecode.
#include <algorithm>

#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

namespace {

constexpr int kJobs = 7;
constexpr int kMachines = 6;
constexpr int kHorizon = 1000;

struct Task {
  LinIntExpr end() const { return start + duration; }

  int machine;
  int duration;
  IntVar start;
};

/// As job/3 of ../support/jobs.pl.
std::vector<Task> job(Model& model, std::int64_t number) {
  const IntArgs keys = randomNumbers(kMachines, 1009, number * number * 7879);
  std::vector<Task> tasks;
  for (int machine = 0; machine < kMachines; ++machine) {
    tasks.push_back({machine, keys[machine] % 20 + 1, IntVar(model, 0, kHorizon)});
  }
  std::ranges::stable_sort(tasks, {}, [&](const Task& task) { return keys[task.machine]; });
  return tasks;
}

}  // namespace

int main() {
  Model model;
  const IntVar end(model, 0, kHorizon);
  std::vector<Task> tasks;
  for (int number = 1; number <= kJobs; ++number) {
    LinIntExpr ready = 0;
    for (const Task& task : job(model, number)) {
      rel(model, ready <= task.start);
      ready = task.end();
      tasks.push_back(task);
    }
    rel(model, ready <= end);
  }

  BoolVarArgs choices;
  for (auto task = tasks.begin(); task != tasks.end(); ++task) {
    for (auto other = task + 1; other != tasks.end(); ++other) {
      if (task->machine != other->machine) continue;
      const BoolVar swapped = expr(model, other->end() <= task->start);
      rel(model, swapped == (task->end() > other->start));
      choices << swapped;
    }
  }
  branch(model, choices, BOOL_VAR_NONE(), BOOL_VAL_MIN());
  branch(model, end, INT_VAL_MIN());
  print(model.optimum({end}, IRT_LE).back());
}
