// ../roster.pl for Gecode.
#include "programs/benchmarks/constraints/gecode/model.hpp"

using namespace twin;

int main() {
  constexpr int kDays = 7;
  constexpr int kNurses = 5;
  Model model;
  const IntVarArgs shifts(model, kDays * kNurses, 0, 3);
  const Matrix<IntVarArgs> roster(shifts, kNurses, kDays);
  const IntArgs team({0, 0, 1, 2, 3});
  const IntSetArgs staffing({IntSet(2, 2), IntSet(1, 1), IntSet(1, 1), IntSet(1, 1)});
  for (int day = 0; day < kDays; ++day) count(model, roster.row(day), staffing, IPL_VAL);

  const std::vector<IntArgs> pairs = {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2},
                                      {1, 3}, {2, 0}, {2, 2}, {2, 3}, {3, 0}, {3, 3}};
  TupleSet successions(2);
  for (const IntArgs& pair : pairs) successions.add(pair);
  successions.finalize();

  for (int nurse = 0; nurse < kNurses; ++nurse) {
    const IntVarArgs own = roster.col(nurse);
    rel(model, own[0] == team[nurse]);
    for (int day = 1; day < kDays; ++day) {
      extensional(model, IntVarArgs({own[day - 1], own[day]}), successions);
    }
    rel(model, occurrences(model, own, 0) == IntVar(model, 2, 3));
    rel(model, occurrences(model, own, 3) == IntVar(model, 1, 2));
  }
  branch(model, shifts, INT_VAR_NONE(), INT_VAL_MIN());
  print(model.countSolutions());
}
