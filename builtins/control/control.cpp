// The primitives under system_control.pl and time.pl: exceptions, cleanup, time limits and races.
#include <algorithm>
#include <chrono>

#include "builtins/common/builtin.hpp"
#include "engine/machine/machine.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// Failing is how a ball reaches its handler.
bool throwBall(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) instantiationError(context);
  Machine::of(context).raise(arguments[0]);
  return false;
}

/// '$ball'(+Kept, -Ball). Naming a variable in Kept makes its clause's choice point save it.
bool takeBall(Context& context, const Cell* arguments) {
  const Cell ball = Machine::of(context).takeBall();
  return ball && context.unify(arguments[1], ball);
}

bool choice(Context& context, const Cell* arguments) {
  const Machine& machine = Machine::of(context);
  return context.unify(arguments[0], Cell::integer(machine.levelOf(machine.B)));
}

bool guardCleanup(Context& context, const Cell* /*arguments*/) {
  Machine::of(context).guardCleanup();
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
  const Cell outer = Machine::of(context).root(Root::Deadline);
  if (outer == kNil || outer.asInteger() < 0 || wanted < outer.asInteger()) {
    context.assign(Machine::rootOffset(Root::Deadline), Cell::integer(wanted));
  }
  context.requestPoll();
  return context.unify(arguments[1], outer);
}

/// Lifts the time limit, and gives the deadline to restore.
bool holdDeadline(Context& context, const Cell* arguments) {
  const Cell deadline = Machine::of(context).root(Root::Deadline);
  if (deadline != kNil) context.assign(Machine::rootOffset(Root::Deadline), kNil);
  return context.unify(arguments[0], deadline);
}

/// The same, except that the limit still ends a wait for another process.
bool deferDeadline(Context& context, const Cell* arguments) {
  const Cell deadline = Machine::of(context).root(Root::Deadline);
  if (deadline != kNil) {
    context.assign(Machine::rootOffset(Root::Deadline),
                   Cell::integer(-std::abs(deadline.asInteger())));
  }
  return context.unify(arguments[0], deadline);
}

bool restoreDeadline(Context& context, const Cell* arguments) {
  if (arguments[0] == Machine::of(context).root(Root::Deadline)) return true;
  context.assign(Machine::rootOffset(Root::Deadline),
                 arguments[0].isSmallInteger() ? arguments[0] : kNil);
  return true;
}

/// Notes '$race'(Id, Level, Task) among the races under way.
bool enterRace(Context& context, const Cell* /*arguments*/) {
  Machine& machine = Machine::of(context);
  const Cell race = context.compound(
      "$race"_atom, {Cell::natural(context.runtime().scheduler().uniqueId()),
                     Cell::integer(machine.levelOf(machine.B)), Cell::natural(machine.birth)});
  context.assign(Machine::rootOffset(Root::Races), context.cons(race, machine.root(Root::Races)));
  return true;
}

/// A task that joined the race late waits for the scheduler to put it in the leader's place.
bool winRace(Context& context, const Cell* /*arguments*/) {
  Machine& machine = Machine::of(context);
  const Cell races = machine.root(Root::Races);
  if (races == kNil) return false;
  const Cell race = context.argument(races, 0);
  if (static_cast<BoundaryId>(context.argument(race, 2).asInteger()) != machine.birth) {
    machine.claimRace(context.argument(race, 0).asInteger());
  }
  context.assign(Machine::rootOffset(Root::Races), context.argument(races, 1));
  return true;
}

constexpr Builtin kControlBuiltins[] = {
    {"throw", 1, Effect::Pure, throwBall,
     "throw(+Ball): Unwinds to the nearest catch/3 whose catcher unifies with a copy of Ball."},
    {"halt", 1, Effect::Ordered, halt, "halt(+Status): Ends the program with this exit status."},
    {"strip_module", 3, Effect::Pure, stripModuleBuiltin,
     "strip_module(:Term, -Module, -Plain): Takes the module qualifiers off a term.", 1},
    {"$ball", 2, Effect::Pure, takeBall},
    {"$choice", 1, Effect::Pure, choice},
    {"$guard_cleanup", 0, Effect::Pure, guardCleanup},
    {"$set_deadline", 2, Effect::Ordered, setDeadline},
    {"$hold_deadline", 1, Effect::Pure, holdDeadline},
    {"$defer_deadline", 1, Effect::Pure, deferDeadline},
    {"$restore_deadline", 1, Effect::Pure, restoreDeadline},
    {"$enter_race", 0, Effect::Pure, enterRace},
    {"$win_race", 0, Effect::Reads, winRace},
};

}  // namespace

BuiltinTable controlBuiltins() { return kControlBuiltins; }

}  // namespace orrery
