#include "api/host_predicates.hpp"

#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/process/waiter.hpp"
#include "engine/program/database.hpp"
#include "engine/runtime/search.hpp"
#include "parser/formatted.hpp"

namespace orrery {

const Term& Call::operator[](std::size_t index) const {
  if (index >= arguments_.size()) {
    throw std::out_of_range(
        formatted("a predicate of arity {} has no argument {}", arguments_.size(), index));
  }
  return arguments_[index];
}

void Call::bind(std::size_t index, Term value) {
  (*this)[index];
  results_.push_back({index, std::move(value)});
}

namespace api {
namespace {

constexpr std::size_t kForeignExceptionsKept = 64;
constexpr std::size_t kFirstBatch = 16;
/// Each level of host code that calls Prolog that calls host code takes C++ stack, and a heap.
constexpr std::size_t kMostNestedCalls = 200;

/// The host code that this thread is running. A lambda reaches its engine through a capture, so
/// this is the only way for the engine to learn which task is calling.
class HostFrame {
 public:
  HostFrame(const HostPredicates& owner, Context& context)
      : owner_(owner), context_(context), outer_(std::exchange(innermost_, this)) {}
  ~HostFrame() { innermost_ = outer_; }
  HostFrame(const HostFrame&) = delete;
  HostFrame& operator=(const HostFrame&) = delete;

  static void claim(const HostPredicates& owner) {
    HostFrame* frame = innermost_;
    while (frame != nullptr && &frame->owner_ != &owner) frame = frame->outer_;
    if (frame == nullptr) return;
    frame->claimed_ = true;
    frame->context_.requireHostThread();
  }

  std::size_t depth() const { return depth_; }

  /// Host code may have swallowed the exception that puts the call off.
  void repeatClaim() const {
    if (claimed_) context_.requireHostThread();
  }

 private:
  static inline thread_local HostFrame* innermost_ = nullptr;

  const HostPredicates& owner_;
  Context& context_;
  HostFrame* outer_;
  std::size_t depth_ = outer_ == nullptr ? 1 : outer_->depth_ + 1;
  bool claimed_ = false;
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

// Defining.

HostPredicates::Row& HostPredicates::addRow(const Signature& signature,
                                            Builtin::Function function) {
  if (signature.arity > Predicate::kMaxArity) {
    throw std::invalid_argument(
        formatted("a predicate has {} arguments at most", Predicate::kMaxArity));
  }
  const std::scoped_lock lock(mutex_);
  Row& row = rows_.emplace_back();
  row.owner = this;
  row.ownName = signature.name;
  row.name = row.ownName;
  row.arity = static_cast<std::uint32_t>(signature.arity);
  row.effect = signature.options.purity == Purity::Pure ? Effect::Pure : Effect::Host;
  row.function = function;
  return row;
}

void HostPredicates::addSupport(Database& database) {
  database.addBuiltin(addRow({"$host_open", 4, {}}, openCursor));
  database.addBuiltin(addRow({"$host_step", 5, {}}, stepCursor));
  database.addBuiltin(addRow({"$host_close", 1, {}}, closeCursor));
  database.addBuiltin(addRow({"$host_batch", 5, {.purity = Purity::Pure}}, enumerateBatch));
}

void HostPredicates::define(Context& context, const Signature& signature,
                            std::function<bool(Call&)> function) {
  Row& row = addRow(signature, callFunction);
  row.test = std::move(function);
  const Atom module = context.atoms().intern(signature.options.module);
  context.prolog().database().addHostBuiltin(context, module, row);
}

void HostPredicates::defineEnumerator(Context& context, const Signature& signature,
                                      std::function<Enumerator(const Call&)> start) {
  const Cell index = Cell::natural(rows_.size());
  addRow(signature, nullptr).start = std::move(start);

  Database& database = context.prolog().database();
  const Atom module = context.atoms().intern(signature.options.module);
  const Cell functor = Cell::functor(context.atoms().intern(signature.name), signature.arity);
  if (Predicate* known = database.find(module, functor); known != nullptr && !known->internal) {
    database.abolish(context, *known);
  }
  const Cell head = context.skeleton(functor);
  const bool pure = signature.options.purity == Purity::Pure;
  const Cell body = context.compound(pure ? "$host_replay" : "$host_enumerate", {index, head});
  database.addClause(context, database.define(context, module, functor), head, body,
                     DialectId::Iso);
}

// Crossing into host code and back.

void HostPredicates::claimHostThread() const { HostFrame::claim(*this); }

bool HostPredicates::askWhetherStopping(const Runtime& runtime) {
  claimHostThread();
  return toldToStop_ = isSearchStopping(runtime);
}

template <class Action>
auto HostPredicates::runHostCode(Context& context, TermBridge& bridge, const Row& row,
                                 Action action) {
  const HostFrame frame(*this, context);
  if (frame.depth() > kMostNestedCalls) resourceError(context, "nested_queries");
  const auto heedEngine = [&] {
    frame.repeatClaim();
    if (!context.takeTurnIfDue() || !toldToStop_) return;
    if (isSearchStopping(context.prolog())) throw WaitGivenUp{};
    toldToStop_ = false;
  };
  try {
    auto result = [&] {
      const Gate::Excursion excursion(gate_);
      return action();
    }();
    heedEngine();
    return result;
  } catch (...) {
    heedEngine();
    raiseInProlog(context, bridge, row);
  }
}

// Translates the exception that is being handled.
void HostPredicates::raiseInProlog(Context& context, TermBridge& bridge, const Row& row) {
  Term ball;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const Halted& halted) {
    throw Halt{halted.status()};
  } catch (const PrologException& exception) {
    ball = exception.ball();
  } catch (const Interrupted& interrupted) {
    // Cancelling reached only the innermost query, but was meant for the whole.
    if (interrupted.reason() == Interrupted::Reason::Cancelled) cancelSearch(context.prolog());
    ball = keepForeign(interrupted.what());
  } catch (const std::exception& exception) {
    ball = keepForeign(exception.what());
  } catch (...) {
    ball = keepForeign("unknown C++ exception");
  }
  if (ball.is("error", 2) && ball[1].isVariable()) {
    ball = Term::compound("error", {ball[0], Term::compound("/", {row.name, row.arity})});
  }
  throw PrologError{bridge.toCell(ball)};
}

// The ball carries only the message, so that it is the same on any number of workers.
Term HostPredicates::keepForeign(const std::string& what) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(foreign_, [&](const auto& kept) { return kept.first == what; });
  if (foreign_.size() == kForeignExceptionsKept) foreign_.pop_front();
  foreign_.emplace_back(what, std::current_exception());
  return errorBall(Term::compound("host_error", {what}));
}

void HostPredicates::rethrowIfForeign(const Term& ball) {
  if (!ball.is("error", 2) || !ball[0].is("host_error", 1)) return;
  const std::scoped_lock lock(mutex_);
  for (const auto& [what, exception] : foreign_) {
    if (ball[0][0].is(what)) std::rethrow_exception(exception);
  }
}

// The builtins.

bool HostPredicates::callFunction(Context& context, const Cell* arguments) {
  const Row& row = rowOf(context);
  TermBridge bridge(context);
  std::vector<Term> terms;
  terms.reserve(row.arity);
  for (const Cell argument : std::span(arguments, row.arity)) {
    terms.push_back(bridge.toTerm(argument));
  }
  Call call(terms);
  if (!row.owner->runHostCode(context, bridge, row, [&] { return row.test(call); })) return false;
  return std::ranges::all_of(call.results(), [&](const Call::Result& result) {
    return context.unify(arguments[result.index], bridge.toCell(result.value));
  });
}

const HostPredicates::Row& HostPredicates::enumeratorAt(Context& context, Cell index) {
  const std::size_t position = expectNatural(context, index);
  const std::scoped_lock lock(mutex_);
  if (position >= rows_.size() || !rows_[position].start) {
    existenceError(context, "host_enumerator", index);
  }
  return rows_[position];
}

// '$host_open'(+Enumerator, +Goal, -Cursor, -Variables)
bool HostPredicates::openCursor(Context& context, const Cell* arguments) {
  HostPredicates& self = *rowOf(context).owner;
  const Row& row = self.enumeratorAt(context, arguments[0]);
  TermBridge bridge(context);
  auto cursor = std::make_shared<Cursor>();
  cursor->row = &row;
  cursor->arguments =
      argumentsForHost(context, bridge, expectGoalOfArity(context, arguments[1], row.arity));
  cursor->step =
      self.runHostCode(context, bridge, row, [&] { return row.start(Call(cursor->arguments)); });

  // The collector may move the variables, so Prolog keeps them for the later steps.
  std::vector<Cell> cells;
  for (const auto& [term, cell] : bridge.variables()) {
    cursor->variables.push_back(term);
    cells.push_back(cell);
  }
  const Cell variables = context.list(cells);
  self.cursors_[++self.cursorsOpened_] = std::move(cursor);
  return context.unify(arguments[2], Cell::integer(self.cursorsOpened_)) &&
         context.unify(arguments[3], variables);
}

// '$host_step'(+Cursor, +Goal, +Variables, -Solution, -More). Solution is `none` at the end.
bool HostPredicates::stepCursor(Context& context, const Cell* arguments) {
  HostPredicates& self = *rowOf(context).owner;
  const auto found = self.cursors_.find(expectInteger(context, arguments[0]));
  if (found == self.cursors_.end()) existenceError(context, "host_cursor", arguments[0]);
  const std::shared_ptr<Cursor> cursor = found->second;
  const Cell goal = expectGoalOfArity(context, arguments[1], cursor->row->arity);

  TermBridge bridge(context);
  const std::vector<Cell> cells = expectList(context, arguments[2]);
  for (std::size_t index = 0; index < std::min(cells.size(), cursor->variables.size()); ++index) {
    bridge.link(cursor->variables[index], cells[index]);
  }
  Call call(cursor->arguments);
  const Yield yield =
      self.runHostCode(context, bridge, *cursor->row, [&] { return cursor->step(call); });
  const Cell solution =
      yield == Yield::NoMore ? context.atom("none") : solutionOf(context, bridge, goal, call);
  return context.unify(arguments[3], solution) &&
         context.unify(arguments[4], yield == Yield::Solution ? "true"_cell : "false"_cell);
}

// '$host_close'(+Cursor)
bool HostPredicates::closeCursor(Context& context, const Cell* arguments) {
  HostPredicates& self = *rowOf(context).owner;
  const std::int64_t cursor = expectInteger(context, arguments[0]);
  // The enumerator's destructor is host code.
  const Gate::Excursion excursion(self.gate_);
  self.cursors_.extract(cursor);
  return true;
}

// '$host_batch'(+Enumerator, +Goal, +Skip, -Solutions, -More). Each batch is as long as all before
// it, so starting afresh each time at most doubles the work.
bool HostPredicates::enumerateBatch(Context& context, const Cell* arguments) {
  HostPredicates& self = *rowOf(context).owner;
  const Row& row = self.enumeratorAt(context, arguments[0]);
  const Cell goal = expectGoalOfArity(context, arguments[1], row.arity);
  const std::size_t skip = expectNatural(context, arguments[2]);
  TermBridge bridge(context);
  const std::vector<Term> terms = argumentsForHost(context, bridge, goal);
  const Enumerator step =
      self.runHostCode(context, bridge, row, [&] { return row.start(Call(terms)); });

  std::vector<Cell> solutions;
  Yield yield = Yield::Solution;
  const std::size_t end = skip + std::max(skip, kFirstBatch);
  try {
    for (std::size_t count = 0; count < end && yield == Yield::Solution; ++count) {
      Call call(terms);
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

}  // namespace api
}  // namespace orrery
