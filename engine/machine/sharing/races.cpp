// The races are a list of '$race'(Id, Level, BegunBy) in a root of the heap, so that backtracking
// and copying see to them.
#include "engine/machine/sharing/races.hpp"

#include "engine/machine/machine.hpp"

namespace orrery {

std::optional<Race> innermostRace(const Context& context, BoundaryId id) {
  for (Cell races = context.root(Root::Races); races.isList(); races = context.argument(races, 1)) {
    const auto field = [&](std::size_t index) {
      return context.argument(context.argument(races, 0), index).asInteger();
    };
    const Race race{static_cast<BoundaryId>(field(0)), field(1), static_cast<BoundaryId>(field(2))};
    if (id == 0 || race.id == id) return race;
  }
  return {};
}

void Machine::enterRace() {
  const Cell race = compound("$race"_atom, {Cell::natural(coordinator_.uniqueId()),
                                            Cell::integer(levelOf(B)), Cell::natural(birth)});
  setRoot(Root::Races, cons(race, root(Root::Races)));
}

bool Machine::winRace() {
  const std::optional<Race> race = innermostRace(*this);
  if (!race) return false;
  if (race->begunBy != birth) {
    reached = race->id;
    if (!due_ && race->id != grantedRace) throw Postponed{Stop::Won};
  }
  setRoot(Root::Races, argument(root(Root::Races), 1));
  return true;
}

}  // namespace orrery
