// A program's own propagator, as one of its variables sees it. Its datum is the term that
// make_propagator/2 made, whose state is bound once the program has killed it.
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

bool isKilled(const Solver& solver, Propagator self) {
  return !solver.context.argument(solver.context.deref(solver.data(self, 0)), 1).isVariable();
}

Status runCustom(Solver& solver, Propagator self, Variable /*cause*/) {
  if (isKilled(solver, self)) return Status::Entailed;
  // The first run comes of its being added, and not of a change.
  const Offset hasRun = solver.dataCell(self, 1);
  if (solver.context.at(hasRun) == kNil) {
    solver.context.overwrite(hasRun, "true"_cell);
  } else {
    solver.callLater(solver.data(self, 0));
  }
  return Status::Waiting;
}

Cell describeCustom(Solver& solver, Propagator self) {
  return isKilled(solver, self) ? Cell{} : solver.data(self, 0);
}

}  // namespace

const KindTraits kCustom{.run = runCustom, .describe = describeCustom, .queue = Queue::Costly};

void postCustom(Solver& solver, Variable variable, Cell propagator) {
  solver.add(Kind::Custom, std::array{variable}, Trigger::Any, std::array{propagator, kNil});
}

}  // namespace orrery::fd
