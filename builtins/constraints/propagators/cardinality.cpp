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

/// The same, for the usual case in which the keys lie within one word.
Status runCountsByWords(Solver& solver, Propagator self, Variable /*cause*/) {
  const std::size_t keys = solver.dataCount(self);
  const std::size_t variables = solver.count(self) - keys;
  const std::int64_t base = solver.data(self, 0).asInteger();
  const auto bitOf = [&](std::size_t key) { return solver.data(self, key).asInteger() - base; };
  std::array<std::int64_t, kWordBits> sure, maybe;
  for (std::size_t key = 0; key < keys; ++key) sure[bitOf(key)] = maybe[bitOf(key)] = 0;
  Word open = 0;
  for (std::size_t index = 0; index < variables; ++index) {
    const Variable each = solver.variable(self, index);
    if (solver.isFixed(each)) {
      ++sure[solver.min(each) - base];
      continue;
    }
    const Word values = solver.window(each, base);
    for (Word rest = values; rest != 0; rest &= rest - 1) ++maybe[std::countr_zero(rest)];
    open |= values;
  }
  // The keys that no more variables may take, and those that all that can must take.
  Word full = 0;
  Word needy = 0;
  for (std::size_t key = 0; key < keys; ++key) {
    const Variable count = solver.variable(self, variables + key);
    const std::int64_t bit = bitOf(key);
    if (!solver.within(count, sure[bit], sure[bit] + maybe[bit])) return Status::Failed;
    full |= static_cast<Word>(solver.max(count) == sure[bit]) << bit;
    needy |= static_cast<Word>(solver.min(count) == sure[bit] + maybe[bit]) << bit;
  }
  for (std::size_t index = 0; index < variables && ((full | needy) & open) != 0; ++index) {
    const Variable each = solver.variable(self, index);
    if (solver.isFixed(each)) continue;
    const Word needed = solver.window(each, base) & needy;
    if (needed != 0 && !solver.fix(each, base + std::countr_zero(needed))) return Status::Failed;
    for (Word rest = needed == 0 ? solver.window(each, base) & full : 0; rest != 0;
         rest &= rest - 1) {
      if (!solver.remove(each, base + std::countr_zero(rest))) return Status::Failed;
    }
  }
  return open == 0 ? Status::Entailed : Status::Waiting;
}

bool keysFitWord(const Solver& solver, Propagator self) {
  if (solver.dataCount(self) == 0) return false;
  const Cell first = solver.data(self, 0);
  const Cell last = solver.data(self, solver.dataCount(self) - 1);
  return first.isSmallInteger() && last.isSmallInteger() &&
         last.asInteger() - first.asInteger() < kWordBits;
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

const KindTraits kCounts{.run = runCounts,
                         .runSmall = runCountsByWords,
                         .describe = describeCounts,
                         .queue = Queue::Global,
                         .fitsSmall = keysFitWord};
const KindTraits kCountFlow{.run = runCountFlow, .queue = Queue::Costly};

void postCardinality(Solver& solver, std::span<const Variable> variables,
                     std::span<const Cell> keys, std::span<const Variable> counts, bool isStrong) {
  std::vector<Variable> all(variables.begin(), variables.end());
  all.insert(all.end(), counts.begin(), counts.end());
  solver.add(Kind::Counts, all, Trigger::Any, keys);
  if (isStrong) solver.add(Kind::CountFlow, all, Trigger::Any, keys);
}

}  // namespace orrery::fd
