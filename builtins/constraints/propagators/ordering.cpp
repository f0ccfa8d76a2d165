// Constraints on what comes before what: lex_chain/1, serialized/2 and cumulative/1,2.
#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

/// Only the first pair that may differ is narrowed. It must differ if the rest is sure to be
/// greater.
template <class Number>
Status runLexical(Solver& solver, Propagator self, Variable /*cause*/) {
  const std::size_t length = solver.count(self) / 2;
  const auto pairAt = [&](std::size_t index) {
    return std::pair(solver.variable(self, index), solver.variable(self, length + index));
  };
  std::size_t index = 0;
  for (; index < length; ++index) {
    const auto [x, y] = pairAt(index);
    if (x != y && !(solver.isFixed(x) && solver.bounds<Number>(x) == solver.bounds<Number>(y)))
      break;
  }
  if (index == length) return Status::Entailed;
  const auto [first, second] = pairAt(index);
  if (solver.max<Number>(first) < solver.min<Number>(second)) return Status::Entailed;
  Number gap = 0;
  for (++index; index < length; ++index) {
    const auto [x, y] = pairAt(index);
    if (x == y || solver.min<Number>(x) == solver.max<Number>(y)) continue;
    if (solver.min<Number>(x) > solver.max<Number>(y)) gap = 1;
    break;
  }
  return waitIf(solver.atMost(first, solver.max<Number>(second) - gap) &&
                solver.atLeast(second, solver.min<Number>(first) + gap));
}

Cell describeLexical(Solver& solver, Propagator self) {
  const std::size_t length = solver.count(self) / 2;
  const std::array lists{listOf(solver, self, 0, length), listOf(solver, self, length, length)};
  return solver.context.compound("lex_chain", {solver.context.list(lists)});
}

/// A task cannot start where it would end after the other's latest start, and begin before its
/// earliest end.
template <class Number>
Status runDisjoint(Solver& solver, Propagator self, Variable /*cause*/) {
  const Variable x = solver.variable(self, 0);
  const Variable y = solver.variable(self, 1);
  const Number xLength = solver.number<Number>(solver.data(self, 0));
  const Number yLength = solver.number<Number>(solver.data(self, 1));
  if (x == y) return retireIf(xLength <= 0 || yLength <= 0);
  const auto [xLow, xHigh] = solver.bounds<Number>(x);
  const auto [yLow, yHigh] = solver.bounds<Number>(y);
  if (xHigh + xLength <= yLow || yHigh + yLength <= xLow) return Status::Entailed;
  if (!solver.removeRange(x, yHigh - xLength + 1, yLow + yLength - 1) ||
      !solver.removeRange(y, xHigh - yLength + 1, xLow + xLength - 1)) {
    return Status::Failed;
  }
  return xLow == xHigh || yLow == yHigh ? Status::Entailed : Status::Waiting;
}

Cell describeDisjoint(Solver& solver, Propagator self) {
  const std::array durations{solver.data(self, 0), solver.data(self, 1)};
  return solver.context.compound("serialized",
                                 {listOf(solver, self, 0, 2), solver.context.list(durations)});
}

/// A task is sure to run from its latest start to its earliest end. Those parts add up to a
/// profile, and each task is kept out of the stretches where it would take the profile over the
/// limit.
template <class Number>
class Timetable {
 public:
  Timetable(Solver& solver, Propagator self)
      : solver_(solver), limit_(solver.number<Number>(solver.data(self, 0))) {
    for (std::size_t first = 0; first < solver.count(self); first += 4) {
      Task task{solver.variable(self, first),
                solver.variable(self, first + 1),
                solver.variable(self, first + 2),
                solver.variable(self, first + 3),
                {},
                0};
      task.sure = {solver.max<Number>(task.start), solver.min<Number>(task.end)};
      task.leastUse = solver.min<Number>(task.use);
      tasks_.push_back(task);
    }
  }

  Status run() {
    const auto isFixed = [this](const Task& task) {
      return solver_.isFixed(task.start) && solver_.isFixed(task.end) && solver_.isFixed(task.use);
    };
    const bool wasFixed = std::ranges::all_of(tasks_, isFixed);
    if (!buildProfile() || isOverloaded()) return Status::Failed;
    for (const Task& task : tasks_) {
      if (!isFixed(task) && !fit(task)) return Status::Failed;
    }
    return wasFixed ? Status::Entailed : Status::Waiting;
  }

 private:
  struct Task {
    Variable start, duration, end, use;
    Range<Number> sure;  // its high end is not in it
    Number leastUse;
  };
  struct Stretch {
    Number from, to, height;
  };

  bool buildProfile() {
    std::vector<std::pair<Number, Number>> changes;
    for (const Task& task : tasks_) {
      if (task.sure.low >= task.sure.high) continue;
      changes.emplace_back(task.sure.low, task.leastUse);
      changes.emplace_back(task.sure.high, -task.leastUse);
    }
    std::ranges::sort(changes);
    Number height = 0;
    for (std::size_t index = 0; index + 1 < changes.size(); ++index) {
      height += changes[index].second;
      if (changes[index].first == changes[index + 1].first) continue;
      if (height > limit_) return false;
      profile_.push_back({changes[index].first, changes[index + 1].first, height});
    }
    solver_.spend(4 * changes.size());
    return true;
  }

  /// Whether the tasks that must lie within some span of time need more than it has room for.
  bool isOverloaded() const {
    struct Load {
      Range<Number> span;
      Number work;
    };
    std::vector<Load> loads;
    for (const Task& task : tasks_) {
      loads.push_back({{solver_.min<Number>(task.start), solver_.max<Number>(task.end)},
                       solver_.min<Number>(task.duration) * task.leastUse});
    }
    std::ranges::sort(loads, {}, [](const Load& load) { return load.span.high; });
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
      if (solver_.isFixed(tasks_[index].start)) continue;
      const Number from = solver_.min<Number>(tasks_[index].start);
      Number work = 0;
      for (const Load& load : loads) {
        if (load.span.low >= from && (work += load.work) > limit_ * (load.span.high - from))
          return true;
      }
      solver_.spend(loads.size() / 2);
    }
    return false;
  }

  bool fit(const Task& task) {
    const Number least = solver_.min<Number>(task.duration);
    // The longest time for which it has room, and where the present such time began.
    Number longest = 0;
    Number freeFrom = solver_.min<Number>(task.start);
    auto stretch =
        std::ranges::upper_bound(profile_, solver_.min<Number>(task.start), {}, &Stretch::to);
    for (; stretch != profile_.end() && stretch->from < solver_.max<Number>(task.end); ++stretch) {
      const auto& [from, to, height] = *stretch;
      solver_.spend(1);
      if (task.sure.low <= from && to <= task.sure.high) {
        if (!solver_.atMost(task.use, limit_ - height + task.leastUse)) return false;
      } else if (height + task.leastUse > limit_) {
        const bool fits =
            solver_.removeRange(task.start, from - least + 1, to - 1) &&
            solver_.removeRange(task.end, from + 1, to + least - 1) &&
            (solver_.min<Number>(task.end) <= from || solver_.atLeast(task.start, to)) &&
            (solver_.max<Number>(task.start) >= to || solver_.atMost(task.end, from));
        if (!fits) return false;
        longest = std::max(longest, from - std::exchange(freeFrom, to));
      }
    }
    return solver_.atMost(task.duration,
                          std::max(longest, solver_.max<Number>(task.end) - freeFrom));
  }

  Solver& solver_;
  Number limit_;
  std::vector<Task> tasks_;
  std::vector<Stretch> profile_;
};

template <class Number>
Status runCumulative(Solver& solver, Propagator self, Variable /*cause*/) {
  return Timetable<Number>(solver, self).run();
}

Cell describeCumulative(Solver& solver, Propagator self) {
  Store& store = solver.context;
  std::vector<Cell> tasks;
  for (std::size_t first = 0; first < solver.count(self); first += 4) {
    const auto part = [&](std::size_t index) { return termAt(solver, self, first + index); };
    tasks.push_back(store.compound("task", {part(0), part(1), part(2), part(3), store.variable()}));
  }
  const Cell options = store.cons(store.compound("limit", {solver.data(self, 0)}), kNil);
  return store.compound("cumulative", {store.list(tasks), options});
}

using Small = std::int64_t;

}  // namespace

const KindTraits kLexical{runLexical<Integer>, runLexical<Small>, describeLexical, Queue::Linear};
const KindTraits kDisjoint{runDisjoint<Integer>, runDisjoint<Small>, describeDisjoint};
const KindTraits kCumulative{runCumulative<Integer>, runCumulative<Small>, describeCumulative,
                             Queue::Costly};

void postLexical(Solver& solver, std::span<const Variable> both) {
  solver.add(Kind::Lexical, both, Trigger::Bounds);
}

void postDisjoint(Solver& solver, std::span<const Variable, 2> starts,
                  std::span<const Cell, 2> durations) {
  solver.add(Kind::Disjoint, starts, Trigger::Bounds, durations);
}

void postCumulative(Solver& solver, std::span<const Variable> tasks, Cell limit) {
  solver.add(Kind::Cumulative, tasks, Trigger::Bounds, std::array{limit});
}

}  // namespace orrery::fd
