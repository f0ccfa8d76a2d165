// global_cardinality/2,3. Both propagators have the variables and then the counts. Their data are
// the keys, in rising order.
#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/graphs.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

struct Tally {
  Tally(Solver& solver, Propagator self) : variables(solver.variables(self)) {
    for (std::size_t index = 0; index < solver.dataCount(self); ++index) {
      keys.push_back(solver.number<Integer>(solver.data(self, index)));
    }
    counts.assign(variables.end() - std::ssize(keys), variables.end());
    variables.resize(variables.size() - keys.size());
    for (const Variable each : variables) {
      const auto [low, high] = solver.bounds<Integer>(each);
      auto key = std::ranges::lower_bound(keys, low);
      for (; key != keys.end() && *key <= high; ++key) {
        if (solver.contains(each, *key)) domains.addEdge(static_cast<int>(key - keys.begin()));
      }
      domains.endNode();
      solver.spend(1 + domains.from(domains.nodes() - 1).size());
      solver.claim(2 * domains.edges() * sizeof(int));
    }
  }

  std::vector<Variable> variables, counts;
  std::vector<Integer> keys;
  /// From each variable to the numbers of its keys.
  Graph domains;
};

Status runCounts(Solver& solver, Propagator self, Variable /*cause*/) {
  const Tally tally(solver, self);
  // How many variables are sure to take each key, and how many may.
  std::vector<Range<std::int64_t>> takers(tally.keys.size(), {0, 0});
  for (int index = 0; index < tally.domains.nodes(); ++index) {
    const auto keys = tally.domains.from(index);
    for (const int key : keys) ++takers[key].high;
    if (keys.size() == 1) ++takers[keys.front()].low;
  }
  for (std::size_t key = 0; key < takers.size(); ++key) {
    if (!solver.within(tally.counts[key], takers[key].low, takers[key].high)) return Status::Failed;
  }
  for (int index = 0; index < tally.domains.nodes(); ++index) {
    if (tally.domains.from(index).size() == 1) continue;
    const Variable variable = tally.variables[index];
    for (const int key : tally.domains.from(index)) {
      const auto [least, most] = solver.bounds(tally.counts[key]);
      if (most == takers[key].low && !solver.remove(variable, tally.keys[key]))
        return Status::Failed;
      if (least == takers[key].high && !solver.fix(variable, tally.keys[key]))
        return Status::Failed;
    }
  }
  return tally.domains.edges() == tally.variables.size() ? Status::Entailed : Status::Waiting;
}

Status runCountFlow(Solver& solver, Propagator self, Variable /*cause*/) {
  const Tally tally(solver, self);
  if (tally.domains.edges() == tally.variables.size()) return Status::Entailed;
  std::vector<Assignment::Quota> quotas;
  for (const Variable count : tally.counts) {
    quotas.push_back({static_cast<int>(solver.min(count)), static_cast<int>(solver.max(count))});
  }
  const std::optional<Assignment> assignment = Assignment::find(tally.domains, quotas);
  if (!assignment) return Status::Failed;
  solver.spend(2 * tally.domains.edges());
  for (int index = 0; index < tally.domains.nodes(); ++index) {
    for (const int key : tally.domains.from(index)) {
      if (!assignment->mayTake(index, key) &&
          !solver.remove(tally.variables[index], tally.keys[key])) {
        return Status::Failed;
      }
    }
  }
  return Status::Waiting;
}

Cell describeCounts(Solver& solver, Propagator self) {
  const Tally tally(solver, self);
  Store& store = solver.context;
  std::vector<Cell> pairs;
  for (std::size_t key = 0; key < tally.keys.size(); ++key) {
    pairs.push_back(
        store.compound("-"_atom, {solver.data(self, key), solver.termOf(tally.counts[key])}));
  }
  return store.compound("global_cardinality",
                        {listOf(solver, self, 0, tally.variables.size()), store.list(pairs)});
}

}  // namespace

const KindTraits kCounts{.run = runCounts, .describe = describeCounts, .queue = Queue::Global};
const KindTraits kCountFlow{.run = runCountFlow, .queue = Queue::Costly};

void postCardinality(Solver& solver, std::span<const Variable> variables,
                     std::span<const Cell> keys, std::span<const Variable> counts, bool isStrong) {
  std::vector<Variable> all(variables.begin(), variables.end());
  all.insert(all.end(), counts.begin(), counts.end());
  solver.add(Kind::Counts, all, Trigger::Any, keys);
  if (isStrong) solver.add(Kind::CountFlow, all, Trigger::Any, keys);
}

}  // namespace orrery::fd
