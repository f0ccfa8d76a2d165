// The primitives under system_control.pl and timing.pl: exceptions, cleanup, time limits and races.
#include <algorithm>
#include <chrono>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/program/goals.hpp"

namespace orrery {
namespace {

/// Failing is how a ball reaches its handler.
bool throwBall(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) instantiationError(context);
  context.ownTask().raise(arguments[0]);
  return false;
}

/// '$ball'(-Ball)
bool takeBall(Context& context, const Cell* arguments) {
  const Cell ball = context.ownTask().takeBall();
  // The tables that the exception has discarded may be what fills the memory.
  SharedState& shared = context.shared();
  if (ball && shared.tables && context.takeTurnIfDue() && !shared.storage.hasRoom(0)) {
    shared.tables->reclaim(context);
  }
  return ball && context.unify(arguments[0], ball);
}

bool choice(Context& context, const Cell* arguments) {
  return context.unify(arguments[0], Cell::integer(context.ownTask().choiceLevel()));
}

/// '$guard_cleanup'(+Cleanup). A program's own handler shows whether its goal left a choice point.
bool guardCleanup(Context& context, const Cell* arguments) {
  Database& database = context.prolog().database();
  if (!database.isInternal(stripModule(context, arguments[0], "system"_atom).module)) {
    database.stopSettling(context);
  }
  context.ownTask().guardCleanup();
  return true;
}

bool halt(Context& context, const Cell* arguments) {
  throw Halt{static_cast<int>(expectInteger(context, arguments[0]))};
}

bool stripModuleBuiltin(Context& context, const Cell* arguments) {
  const auto [module, term] = stripModule(context, arguments[0]);
  return context.unify(arguments[1], Cell::atom(module)) && context.unify(arguments[2], term);
}

/// '$set_deadline'(+Microseconds, -Outer): from now, unless the outer deadline is sooner.
bool setDeadline(Context& context, const Cell* arguments) {
  using std::chrono::microseconds;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  const std::int64_t wanted = std::chrono::duration_cast<microseconds>(now).count() +
                              std::min(expectInteger(context, arguments[0]), Cell::kMaxInteger / 2);
  const Cell outer = context.root(Root::Deadline);
  if (outer == kNil || outer.asInteger() < 0 || wanted < outer.asInteger()) {
    context.setRoot(Root::Deadline, Cell::integer(wanted));
  }
  context.requestPoll();
  return context.unify(arguments[1], outer);
}

/// Lifts the time limit, and gives the deadline to restore.
bool holdDeadline(Context& context, const Cell* arguments) {
  const Cell deadline = context.root(Root::Deadline);
  if (deadline != kNil) context.setRoot(Root::Deadline, kNil);
  return context.unify(arguments[0], deadline);
}

/// The same, except that the limit still ends a wait for another process.
bool deferDeadline(Context& context, const Cell* arguments) {
  const Cell deadline = context.root(Root::Deadline);
  if (deadline != kNil) {
    context.setRoot(Root::Deadline, Cell::integer(-std::abs(deadline.asInteger())));
  }
  return context.unify(arguments[0], deadline);
}

bool restoreDeadline(Context& context, const Cell* arguments) {
  if (arguments[0] == context.root(Root::Deadline)) return true;
  context.setRoot(Root::Deadline, arguments[0].isSmallInteger() ? arguments[0] : kNil);
  return true;
}

/// '$inference_limit'(+Inferences, +Outer, -End): so many from now, unless the outer limit is
/// sooner.
bool inferenceLimit(Context& context, const Cell* arguments) {
  auto end = static_cast<std::int64_t>(std::min<std::uint64_t>(
      context.inferences() + expectNatural(context, arguments[0]), Cell::kMaxInteger));
  if (context.hasFunctor(arguments[1], "$counter"_atom, 1)) {
    end = std::min(end, expectInteger(context, context.argument(arguments[1], 0)));
  }
  context.requestPoll();
  return context.unify(arguments[2], Cell::integer(end));
}

/// '$exchange_limit'(+New, -Old) sets Root::Limit.
bool exchangeLimit(Context& context, const Cell* arguments) {
  const Cell old = context.root(Root::Limit);
  const bool isLimit = context.hasFunctor(arguments[0], "$counter"_atom, 1);
  context.setRoot(Root::Limit, isLimit ? arguments[0] : kNil);
  context.requestPoll();
  return context.unify(arguments[1], old);
}

/// Until backtracking, no limit on inferences strikes.
bool holdLimit(Context& context, const Cell* /*arguments*/) {
  if (context.root(Root::Limit) == kNil) return true;
  context.setRoot(Root::Limit,
                  context.compound("$counter"_atom, {Cell::integer(Cell::kMaxInteger)}));
  return true;
}

bool shiftBall(Context& context, const Cell* arguments) {
  return context.ownTask().shift(arguments[0]);
}

/// resume_frame_(+Frame). With a $ in its name it would be compiled inline.
bool resumeFrame(Context& context, const Cell* arguments) {
  if (!context.ownTask().resumeFrame(arguments[0]))
    rejectTerm(context, "continuation", arguments[0]);
  return true;
}

/// '$exchange_delays'(+New, -Old) sets Root::Delays.
bool exchangeDelays(Context& context, const Cell* arguments) {
  const Cell old = context.root(Root::Delays);
  if (arguments[0] != old) context.setRoot(Root::Delays, arguments[0]);
  return context.unify(arguments[1], old);
}

bool enterRace(Context& context, const Cell* /*arguments*/) {
  context.ownTask().enterRace();
  return true;
}

bool winRace(Context& context, const Cell* /*arguments*/) { return context.ownTask().winRace(); }

constexpr Builtin kControlBuiltins[] = {
    {"throw", 1, Effect::Local, throwBall,
     "throw(+Ball): Unwinds to the nearest catch/3 whose catcher unifies with a copy of Ball."},
    {"$halt", 1, Effect::Ordered, onBehalf<halt, 1>},
    {"strip_module", 3, Effect::Pure, stripModuleBuiltin,
     "strip_module(:Term, -Module, -Plain): Takes the module qualifiers off a term.", 1},
    {"$ball", 1, Effect::Reads, takeBall},
    {"$choice", 1, Effect::Local, choice},
    {"$guard_cleanup", 1, Effect::Reads, guardCleanup},
    {"$set_deadline", 2, Effect::Ordered, setDeadline},
    {"$hold_deadline", 1, Effect::Local, holdDeadline},
    {"$defer_deadline", 1, Effect::Local, deferDeadline},
    {"$restore_deadline", 1, Effect::Local, restoreDeadline},
    {"$inference_limit", 3, Effect::Ordered, inferenceLimit},
    {"$exchange_limit", 2, Effect::Ordered, exchangeLimit},
    {"$hold_limit", 0, Effect::Local, holdLimit},
    {"shift", 1, Effect::Local, shiftBall,
     "shift(+Ball): Returns from the nearest reset/3 whose ball unifies, with the rest of its "
     "goal."},
    {"shift_for_copy", 1, Effect::Local, shiftBall, "shift_for_copy(+Ball): The same as shift/1."},
    {"resume_frame_", 1, Effect::Local, resumeFrame},
    {"$exchange_delays", 2, Effect::Local, exchangeDelays},
    {"$enter_race", 0, Effect::Local, enterRace},
    {"$win_race", 0, Effect::Local, winRace},
};

}  // namespace

BuiltinTable controlBuiltins() { return kControlBuiltins; }

}  // namespace orrery
