// The builtins through which library(host) drives an enumerator.
#include <algorithm>

#include "api/host/host_code.hpp"
#include "builtins/common/builtin.hpp"

namespace orrery::api {
namespace {

constexpr std::size_t kFirstBatch = 16;

/// An enumerator's destructor is host code too.
class PureEnumerator {
 public:
  PureEnumerator(Gate& gate, Enumerator step) : gate_(gate), step_(std::move(step)) {}
  ~PureEnumerator() {
    const Gate::Excursion excursion(gate_);
    step_ = nullptr;
  }
  PureEnumerator(const PureEnumerator&) = delete;
  PureEnumerator& operator=(const PureEnumerator&) = delete;

  Yield operator()(Call& call) const { return step_(call); }

 private:
  Gate& gate_;
  Enumerator step_;
};

std::vector<Term> argumentsForHost(Store& store, TermBridge& bridge, Cell goal) {
  std::vector<Term> terms;
  for (std::size_t index = 0; index < store.functorOf(goal).arity(); ++index) {
    terms.push_back(bridge.toTerm(store.argument(goal, index)));
  }
  return terms;
}

/// Arguments=Values: unifying the two lists gives the goal this solution.
Cell solutionOf(Store& store, TermBridge& bridge, Cell goal, const Call& call) {
  Cell arguments = kNil;
  Cell values = kNil;
  for (const auto& [index, value] : call.results()) {
    arguments = store.cons(store.argument(goal, index), arguments);
    values = store.cons(bridge.toCell(value), values);
  }
  return store.compound("="_atom, {arguments, values});
}

Cell expectGoalOfArity(Store& store, Cell goal, std::size_t arity) {
  if (store.functorOf(expectCallable(store, goal)).arity() != arity) {
    domainError(store, "host_goal", goal);
  }
  return goal;
}

}  // namespace

const HostPredicates::Row& HostPredicates::enumeratorAt(Context& context, Cell index) {
  const std::size_t position = expectNatural(context, index);
  const Row* row = nullptr;
  if (position < inheritedRows()) {
    row = (*inherited_)[position].get();
  } else {
    const std::scoped_lock lock(mutex_);
    if (const std::size_t own = position - inheritedRows(); own < rows_.size()) {
      row = rows_[own].get();
    }
  }
  if (row == nullptr || !row->start) existenceError(context, "host_enumerator", index);
  return *row;
}

// '$host_open'(+Enumerator, +Goal, -Cursor, -Variables)
bool HostPredicates::openCursor(Context& context, const Cell* arguments) {
  HostPredicates& self = of(context);
  const Row& row = self.enumeratorAt(context, arguments[0]);
  TermBridge bridge(context);
  auto cursor = std::make_shared<Cursor>();
  cursor->row = &row;
  cursor->arguments =
      argumentsForHost(context, bridge, expectGoalOfArity(context, arguments[1], row.arity));
  cursor->step = self.runHostCode(context, bridge, row,
                                  [&] { return row.start(self.callWith(cursor->arguments)); });

  // The collector may move the variables, so Prolog keeps them for the later steps.
  std::vector<Cell> cells;
  for (const auto& [term, cell] : bridge.variables()) {
    cursor->variables.push_back(term);
    cells.push_back(cell);
  }
  const Cell variables = context.list(cells);
  self.cursors_[++self.cursorsOpened_] = cursor;
  // One of engine_create/3's engines may outlive the query that runs it.
  if (self.running != nullptr && self.running->search->runsOn(context)) {
    cursor->owner = self.running;
    ++cursor->owner->cursors;
  }
  return context.unify(arguments[2], Cell::integer(self.cursorsOpened_)) &&
         context.unify(arguments[3], variables);
}

// '$host_step'(+Cursor, +Goal, +Variables, -Solution, -More). Solution is `none` at the end.
bool HostPredicates::stepCursor(Context& context, const Cell* arguments) {
  HostPredicates& self = of(context);
  const auto found = self.cursors_.find(expectInteger(context, arguments[0]));
  if (found == self.cursors_.end()) existenceError(context, "host_cursor", arguments[0]);
  const std::shared_ptr<Cursor> cursor = found->second;
  const Cell goal = expectGoalOfArity(context, arguments[1], cursor->row->arity);

  TermBridge bridge(context);
  Cell cells = arguments[2];
  for (const Term& variable : cursor->variables) {
    if (!cells.isList()) typeError(context, "list", arguments[2]);
    bridge.link(variable, context.argument(cells, 0));
    cells = context.argument(cells, 1);
  }
  Call call = self.callWith(cursor->arguments);
  const Yield yield =
      self.runHostCode(context, bridge, *cursor->row, [&] { return cursor->step(call); });
  const Cell solution =
      yield == Yield::NoMore ? context.atom("none") : solutionOf(context, bridge, goal, call);
  return context.unify(arguments[3], solution) &&
         context.unify(arguments[4], yield == Yield::Solution ? "true"_cell : "false"_cell);
}

// '$host_close'(+Cursor)
bool HostPredicates::closeCursor(Context& context, const Cell* arguments) {
  of(context).close(expectInteger(context, arguments[0]));
  return true;
}

void HostPredicates::close(std::int64_t cursor) {
  // The enumerator's destructor is host code, and may open and close other cursors.
  const Gate::Excursion excursion(body_.gate);
  const auto entry = cursors_.extract(cursor);
  if (entry && entry.mapped()->owner != nullptr) --entry.mapped()->owner->cursors;
}

void HostPredicates::closeCursorsOf(CursorOwner& owner) {
  if (owner.cursors == 0) return;
  std::vector<std::int64_t> numbers;
  for (const auto& [number, cursor] : cursors_) {
    if (cursor->owner == &owner) numbers.push_back(number);
  }
  std::ranges::sort(numbers, std::greater{});
  for (const std::int64_t number : numbers) close(number);
}

// '$host_batch'(+Enumerator, +Goal, +Skip, -Solutions, -More). Each batch is as long as all before
// it, so starting afresh each time at most doubles the work.
bool HostPredicates::enumerateBatch(Context& context, const Cell* arguments) {
  HostPredicates& self = of(context);
  const Row& row = self.enumeratorAt(context, arguments[0]);
  const Cell goal = expectGoalOfArity(context, arguments[1], row.arity);
  const std::size_t skip = expectNatural(context, arguments[2]);
  TermBridge bridge(context);
  const std::vector<Term> terms = argumentsForHost(context, bridge, goal);
  const auto start = [&] { return row.start(self.callWith(terms)); };
  const PureEnumerator step(self.body_.gate, self.runHostCode(context, bridge, row, start));

  std::vector<Cell> solutions;
  Yield yield = Yield::Solution;
  const std::size_t end = skip + std::max(skip, kFirstBatch);
  try {
    for (std::size_t count = 0; count < end && yield == Yield::Solution; ++count) {
      Call call = self.callWith(terms);
      yield = self.runHostCode(context, bridge, row, [&] { return step(call); });
      if (count >= skip && yield != Yield::NoMore) {
        solutions.push_back(solutionOf(context, bridge, goal, call));
      }
    }
  } catch (...) {
    // The solutions before an exception come first. The next batch will meet it again.
    if (solutions.empty()) throw;
    yield = Yield::Solution;
  }
  return context.unify(arguments[3], context.list(solutions)) &&
         context.unify(arguments[4], yield == Yield::Solution ? "true"_cell : "false"_cell);
}

}  // namespace orrery::api
