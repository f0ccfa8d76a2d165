// The primitives under catch_with_backtrace/3. library/errors/prolog_stack.pl says what they give.
#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/program/rule_form.hpp"
#include "engine/program/term_keys.hpp"
#include "engine/task/backtrace.hpp"

namespace orrery {
namespace {

/// The argument numbers that lead from a clause's body to one of its goals; see Origin::goal.
Cell pathToGoal(Store& store, const Clause& clause, std::size_t arity, std::uint32_t goal) {
  struct Step {
    const Cell* cell;
    std::size_t depth;
    std::size_t argument;
  };
  const std::span<const Cell> cells = clause.cells();
  const TermCells terms(cells.data());
  std::vector<Cell> path;
  std::vector<bool> isSeen(cells.size());
  for (std::vector<Step> pending{{&cells[arity], 0, 0}}; !pending.empty();) {
    const auto [cell, depth, argument] = pending.back();
    pending.pop_back();
    const auto index = static_cast<std::size_t>(cell - cells.data());
    path.resize(depth);
    if (depth != 0) path.back() = Cell::natural(argument);
    if (index + 1 == goal) return store.list(path);
    if (!cell->isStructure() || isSeen[index]) continue;
    isSeen[index] = true;
    const std::span<const Cell> arguments = terms.argumentsOf(*cell);
    for (std::size_t number = arguments.size(); number > 0; --number) {
      pending.push_back({&arguments[number - 1], depth + 1, number});
    }
  }
  return store.atom("head");
}

/// The first few rules that have the form of this one.
std::vector<const Clause*> rulesLike(const Clause& sample, const Predicate& predicate) {
  constexpr std::size_t kMostAlike = 4;
  const RuleForm form(sample.cells(), predicate.arity());
  std::vector<const Clause*> alike;
  for (const Clause* clause : predicate.clauses.list()) {
    if (alike.size() < kMostAlike && clause->tree && clause->size == sample.size &&
        RuleForm(clause->cells(), predicate.arity()) == form) {
      alike.push_back(clause);
    }
  }
  return alike;
}

/// A list of Reference-Path, for each goal that the entry may stand for.
Cell sitesOf(Context& context, const Backtrace::Entry& entry) {
  Predicate& predicate =
      *context.prolog().database().find(entry.predicate->module, entry.predicate->functor);
  const Clause* clause = entry.clause == 0 ? nullptr : predicate.clauses.bornAt(entry.clause);
  if (clause == nullptr) return kNil;
  const bool isShared = entry.kind == Backtrace::Kind::SharedGoal;
  const Cell path = pathToGoal(context, *clause, predicate.arity(), entry.goal);
  std::vector<Cell> sites;
  for (const Clause* rule : isShared ? rulesLike(*clause, predicate) : std::vector{clause}) {
    sites.push_back(
        context.compound("-"_atom, {clauseReference(context, predicate, rule->born), path}));
  }
  return context.list(sites);
}

Cell describeFrame(Context& context, const Backtrace::Entry& entry, Cell goal) {
  using Kind = Backtrace::Kind;
  const auto predicate = [&] {
    return context.compound(":"_atom, {Cell::atom(entry.predicate->module),
                                       context.indicator(entry.predicate->shown().functor)});
  };
  switch (entry.kind) {
    case Kind::Library: return context.compound("library", {predicate()});
    case Kind::Woken: return context.atom("woken");
    case Kind::Rethrown: return context.atom("rethrown");
    case Kind::Caught: return context.compound("called", {goal});
    case Kind::Omitted: return context.compound("omitted", {Cell::natural(entry.times)});
    case Kind::Goal:
    case Kind::SharedGoal: break;
  }
  return context.compound("frame",
                          {predicate(), sitesOf(context, entry), Cell::natural(entry.times)});
}

Cell describeFrames(Context& context, const Backtrace& trace, Cell goal) {
  std::vector<Cell> frames;
  for (const Backtrace::Entry& entry : trace.entries()) {
    frames.push_back(describeFrame(context, entry, goal));
  }
  return context.list(frames);
}

/// '$keep_backtrace'(+Goal), for the ball that has just been caught from Goal.
bool keepBacktrace(Context& context, const Cell* arguments) {
  const Cell caught = context.root(Root::Caught);
  if (caught == kNil) return false;
  Backtrace trace;
  trace.unpack(context, context.argument(caught, 1));
  trace.add({Backtrace::Kind::Caught});
  context.ownTask().traceCallers(trace);
  context.setRoot(Root::Traced,
                  context.compound("$saved"_atom, {context.argument(caught, 0), trace.pack(context),
                                                   arguments[0]}));
  return true;
}

/// Not merely an equal one. A catcher such as error(Formal, Context) is made of the ball's parts.
bool isSameBall(const Store& store, Cell left, Cell right) {
  if (left == right) return true;
  if (!left.isCompound() || !right.isCompound()) return false;
  const Cell functor = store.functorOf(left);
  if (functor != store.functorOf(right)) return false;
  for (std::size_t index = 0; index < functor.arity(); ++index) {
    if (store.argument(left, index) != store.argument(right, index)) return false;
  }
  return true;
}

/// '$kept_backtrace'(+Ball, -Frames) fails unless that is the ball whose backtrace was last kept.
bool keptBacktrace(Context& context, const Cell* arguments) {
  const Cell traced = context.root(Root::Traced);
  if (traced == kNil || !isSameBall(context, context.argument(traced, 0), arguments[0]))
    return false;
  context.requireTurn();
  Backtrace trace;
  trace.unpack(context, context.argument(traced, 1));
  return context.unify(arguments[1], describeFrames(context, trace, context.argument(traced, 2)));
}

/// '$frames'(-Frames), for the calls that lead here.
bool presentFrames(Context& context, const Cell* arguments) {
  Backtrace trace;
  context.ownTask().traceCallers(trace);
  return context.unify(arguments[0], describeFrames(context, trace, {}));
}

/// The top of a term, for as long as there is room. A new variable stands for each other part.
Cell outlineOf(Store& store, Cell term, std::size_t& room) {
  if (term.isAtom()) return term;
  if (!term.isCompound() || store.functorOf(term).arity() > room) return store.variable();
  // Data is of no interest, but for the parameters of a lambda.
  constexpr std::size_t kRoomForList = 8;
  std::size_t roomInList = std::min(room, kRoomForList);
  std::size_t& left = term.isList() && room > kRoomForList ? roomInList : room;
  const Cell functor = store.functorOf(term);
  left -= functor.arity();
  std::vector<Cell> parts;
  for (std::size_t index = 0; index < functor.arity(); ++index) {
    parts.push_back(outlineOf(store, store.argument(term, index), left));
  }
  return store.compound(functor.name(), parts);
}

/// '$outline'(+Goal, -Outline) tells what Goal calls, and keeps none of its data alive.
bool outlineGoal(Context& context, const Cell* arguments) {
  std::size_t room = 128;
  return context.unify(arguments[1], outlineOf(context, arguments[0], room));
}

constexpr Builtin kBacktraceBuiltins[] = {
    {"$outline", 2, Effect::Pure, outlineGoal},
    {"$keep_backtrace", 1, Effect::Local, keepBacktrace},
    {"$kept_backtrace", 2, Effect::Reads, keptBacktrace},
    {"$frames", 1, Effect::Ordered, presentFrames},
};

}  // namespace

BuiltinTable backtraceBuiltins() { return kBacktraceBuiltins; }

}  // namespace orrery
