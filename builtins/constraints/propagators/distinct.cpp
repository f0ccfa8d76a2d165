// all_different/1, all_distinct/1 and circuit/1.
//
// A *Hall set* is k variables that have only k values between them. They use those up, so
// all_distinct/1 takes the values from all other variables. It leaves fixed variables to
// all_different/1's propagator, which it also posts, and which has always run before.
#include <map>

#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/graphs.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

template <class Number>
bool removeFromOthers(Solver& solver, Propagator self, Variable fixed) {
  const Number value = solver.min<Number>(fixed);
  const std::size_t count = solver.count(self);
  for (std::size_t index = 0; index < count; ++index) {
    const Variable other = solver.variable(self, index);
    if (other != fixed && !solver.remove(other, value)) return false;
  }
  solver.spend(count / 2);
  return true;
}

template <class Number>
Status runAllDifferent(Solver& solver, Propagator self, Variable cause) {
  if (cause) return waitIf(removeFromOthers<Number>(solver, self, cause));
  std::vector<Variable> variables = solver.variables(self);
  std::ranges::sort(variables, {}, &Variable::record);
  if (std::ranges::adjacent_find(variables) != variables.end()) return Status::Failed;
  std::erase_if(variables, [&](Variable each) { return !solver.isFixed(each); });
  return waitIf(std::ranges::all_of(
      variables, [&](Variable each) { return removeFromOthers<Number>(solver, self, each); }));
}

Cell describeAllDifferent(Solver& solver, Propagator self) {
  const bool isStrong = solver.data(self, 0) == "true"_cell;
  return solver.context.compound(isStrong ? "all_distinct" : "all_different",
                                 {listOf(solver, self, 0, solver.count(self))});
}

/// Finds the Hall sets among variables whose values all fit one word.
class WordMatching {
 public:
  bool add(Word domain) {
    domains_[count_] = domain;
    Word tried = 0;
    return place(count_++, tried);
  }

  /// Call once all are added. Returns the values that are used up.
  Word findHallSets() {
    // A value can be freed if its variable has a free value, or one that can be freed.
    Word usedUp = taken_;
    for (Word before = 0; before != usedUp;) {
      before = usedUp;
      forEachBit(usedUp, [&](int value) {
        if ((domains_[takerOf_[value]] & ~usedUp) != 0) usedUp &= ~(Word{1} << value);
      });
    }
    forEachBit(usedUp, [&](int value) { reach_[value] = domains_[takerOf_[value]]; });
    forEachBit(usedUp, [&](int middle) {
      forEachBit(usedUp, [&](int value) {
        reach_[value] |= reach_[middle] & -(reach_[value] >> middle & 1);
      });
    });
    return usedUp_ = usedUp;
  }

  /// The values that one of the variables may keep.
  Word allowed(int variable) const {
    const int own = valueOf_[variable];
    if ((usedUp_ >> own & 1) == 0) return ~usedUp_;
    Word kept = 0;
    forEachBit(domains_[variable], [&](int value) { kept |= (reach_[value] >> own & 1) << value; });
    return kept;
  }

 private:
  template <class Visit>
  static void forEachBit(Word word, Visit visit) {
    for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
  }

  bool place(int variable, Word& tried) {
    const auto take = [&](int value) {
      takerOf_[value] = variable;
      valueOf_[variable] = value;
      taken_ |= Word{1} << value;
      return true;
    };
    if (const Word free = domains_[variable] & ~taken_; free != 0)
      return take(std::countr_zero(free));
    while (const Word untried = domains_[variable] & ~tried) {
      const int value = std::countr_zero(untried);
      tried |= Word{1} << value;
      if (place(takerOf_[value], tried)) return take(value);
    }
    return false;
  }

  int count_ = 0;
  Word taken_ = 0;
  Word usedUp_ = 0;
  // One more than there are values, for the variable that finds none.
  std::array<Word, kWordBits + 1> domains_, reach_;
  std::array<int, kWordBits + 1> takerOf_, valueOf_;
};

bool pruneByWords(Solver& solver, std::span<const Variable> tight, std::span<const Variable> loose,
                  std::int64_t base) {
  WordMatching matching;
  for (const Variable each : tight) {
    if (!matching.add(solver.window(each, base))) return false;
  }
  const Word usedUp = matching.findHallSets();
  solver.spend(4 * tight.size());
  if (usedUp == 0) return true;
  const auto removeAll = [&](Variable variable, Word values) {
    if (solver.isSmall(variable)) values &= solver.window(variable, base);
    for (; values != 0; values &= values - 1) {
      if (!solver.remove(variable, Integer(base + std::countr_zero(values)))) return false;
    }
    return true;
  };
  for (int index = 0; index < std::ssize(tight); ++index) {
    if (!removeAll(tight[index], usedUp & ~matching.allowed(index))) return false;
  }
  return std::ranges::all_of(loose, [&](Variable each) { return removeAll(each, usedUp); });
}

bool pruneByGraph(Solver& solver, std::span<const Variable> tight,
                  std::span<const Variable> loose) {
  std::vector<Integer> values;
  FlatMap<std::uint64_t, int> smallNumbers;
  std::map<Integer, int> bigNumbers;
  Graph domains;
  const auto addValue = [&](const Integer& value) {
    const int next = static_cast<int>(values.size());
    const int number =
        value.isSmall() ? smallNumbers.try_emplace(static_cast<std::uint64_t>(value.small()), next)
                              .first->second
                        : bigNumbers.try_emplace(value, next).first->second;
    if (number == next) values.push_back(value);
    domains.addEdge(number);
  };
  for (const Variable each : tight) {
    const std::size_t before = domains.edges();
    if (solver.isSmall(each)) {
      solver.forEachValue(each, addValue);
    } else {
      const Domain domain = solver.domain(each);
      for (const auto& [low, high] : domain.intervals()) {
        for (Integer value = low; value <= high; value += 1) addValue(value);
      }
    }
    domains.endNode();
    solver.spend(4 * (domains.edges() - before));
    solver.claim(2 * domains.edges() * sizeof(int));
  }
  const std::vector<Assignment::Quota> quotas(values.size(), {0, 1});
  const std::optional<Assignment> assignment = Assignment::find(domains, quotas);
  if (!assignment) return false;
  for (int index = 0; index < domains.nodes(); ++index) {
    for (const int value : domains.from(index)) {
      if (!assignment->mayTake(index, value) && !solver.remove(tight[index], values[value])) {
        return false;
      }
    }
  }
  for (int value = 0; value < std::ssize(values); ++value) {
    if (!assignment->isUsedUp(value)) continue;
    for (const Variable each : loose) {
      if (!solver.remove(each, values[value])) return false;
    }
    solver.spend(loose.size());
  }
  return true;
}

Status runAllDistinct(Solver& solver, Propagator self, Variable /*cause*/) {
  std::vector<Variable> open = solver.variables(self);
  std::erase_if(open, [&](Variable each) { return solver.isFixed(each); });
  if (open.size() <= 2) return Status::Entailed;
  // A Hall set that matters is smaller than the whole, and needs k variables of at most k values.
  const auto sizeOf = [&](Variable each) {
    return static_cast<std::size_t>(
        std::min<Integer>(solver.exactSize(each), std::ssize(open)).small());
  };
  std::vector<std::size_t> ofSize(open.size() + 1);
  for (const Variable each : open) ++ofSize[sizeOf(each)];
  std::size_t largest = 0;
  for (std::size_t size = 0, total = 0; size < open.size(); ++size) {
    if ((total += ofSize[size]) >= size) largest = size;
  }
  if (largest == 0) return Status::Waiting;
  const auto middle = std::partition(open.begin(), open.end(),
                                     [&](Variable each) { return sizeOf(each) <= largest; });
  const std::span<const Variable> tight(open.begin(), middle);
  const std::span<const Variable> loose(middle, open.end());
  Interval all = solver.bounds<Integer>(tight.front());
  for (const Variable each : tight) {
    all = {std::min(all.low, solver.min<Integer>(each)),
           std::max(all.high, solver.max<Integer>(each))};
  }
  const bool fitsWord = all.low.isSmall() && all.high.isSmall() && all.high - all.low < kWordBits;
  return waitIf(fitsWord ? pruneByWords(solver, tight, loose, all.low.small())
                         : pruneByGraph(solver, tight, loose));
}

/// Every node must be able to reach every other, and no path of fixed arcs may close too soon.
Status runCircuit(Solver& solver, Propagator self, Variable /*cause*/) {
  const std::vector<Variable> successors = solver.variables(self);
  Graph arcs;
  std::vector<bool> isEntered(successors.size());
  for (const Variable each : successors) {
    solver.forEachValue(each,
                        [&](std::int64_t value) { arcs.addEdge(static_cast<int>(value) - 1); });
    arcs.endNode();
    if (solver.isFixed(each)) isEntered[solver.min(each) - 1] = true;
    solver.spend(arcs.from(arcs.nodes() - 1).size());
    solver.claim(arcs.edges() * sizeof(int));
  }
  const std::vector<int> component = strongComponents(arcs);
  if (std::ranges::count(component, component.front()) != arcs.nodes()) return Status::Failed;
  for (int start = 0; start < arcs.nodes(); ++start) {
    if (isEntered[start]) continue;
    int end = start;
    int length = 1;
    for (; length < arcs.nodes() && arcs.from(end).size() == 1; ++length) end = arcs.from(end)[0];
    if (length < arcs.nodes() && !solver.remove(successors[end], std::int64_t{start} + 1)) {
      return Status::Failed;
    }
  }
  return Status::Waiting;
}

Cell describeCircuit(Solver& solver, Propagator self) {
  return solver.context.compound("circuit", {listOf(solver, self, 0, solver.count(self))});
}

}  // namespace

const KindTraits kAllDifferent{runAllDifferent<Integer>, runAllDifferent<std::int64_t>,
                               describeAllDifferent};
const KindTraits kAllDistinct{.run = runAllDistinct, .queue = Queue::Costly, .isIdempotent = true};
const KindTraits kCircuit{.run = runCircuit, .describe = describeCircuit, .queue = Queue::Costly};

void postAllDifferent(Solver& solver, std::span<const Variable> variables, bool isStrong) {
  if (variables.size() < 2) return;
  solver.add(Kind::AllDifferent, variables, Trigger::Fixed,
             std::array{isStrong ? "true"_cell : "false"_cell});
  if (isStrong) solver.add(Kind::AllDistinct, variables, Trigger::Any);
}

void postCircuit(Solver& solver, std::span<const Variable> successors) {
  if (!successors.empty()) solver.add(Kind::Circuit, successors, Trigger::Any);
}

}  // namespace orrery::fd
