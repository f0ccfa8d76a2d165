#include "builtins/control/engines.hpp"

#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/process/waiter.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

/// What the stacks of an engine that has run take at least.
constexpr std::size_t kEngineBytes = std::size_t{128} << 10;
constexpr std::size_t kSpentEngineBytes = 128;
/// Each that runs inside another takes a piece of the thread's stack.
constexpr std::size_t kMostNestedEngines = 200;

Engines& enginesOf(const Context& context) { return context.prolog().engines(); }

Cell engineTerm(Store& store, Cell number) { return store.compound("$engine", {number}); }

Engines::Entry& expectIdleEngine(Context& context, Cell number) {
  Engines& engines = enginesOf(context);
  const auto found = engines.open.find(expectInteger(context, number));
  if (found == engines.open.end()) existenceError(context, "engine", engineTerm(context, number));
  if (std::ranges::count(engines.running, found->first) != 0) {
    permissionError(context, "resume", "engine", engineTerm(context, number));
  }
  return found->second;
}

/// While it lives, the engine counts as running.
class RunningEngine {
 public:
  RunningEngine(Context& context, Cell number) : running_(enginesOf(context).running) {
    if (running_.size() == kMostNestedEngines) resourceError(context, "nested_engines");
    running_.push_back(number.asInteger());
  }
  ~RunningEngine() { running_.pop_back(); }
  RunningEngine(const RunningEngine&) = delete;
  RunningEngine& operator=(const RunningEngine&) = delete;

 private:
  std::vector<std::int64_t>& running_;
};

/// '$engine_open'(+Goal, -Number)
bool openEngine(Context& context, const Cell* arguments) {
  PrologSystem& prolog = context.prolog();
  context.requireRoom(prolog.storage, [] { return kEngineBytes; });
  auto search = std::make_unique<Search>(prolog);
  search->start(Record(context, arguments[0]).load(search->context()));
  Engines& engines = enginesOf(context);
  Engines::Entry& entry = engines.open.try_emplace(++engines.made, prolog).first->second;
  entry.search = std::move(search);
  entry.charge.set(kEngineBytes);
  return context.unify(arguments[1], Cell::integer(engines.made));
}

/// For the work of a running engine. Only one engine's is done on the stack of the host's thread.
template <class Work>
void withRoomForEngine(Context& context, Work work) {
  if (enginesOf(context).running.size() == 1) return work();
  context.prolog().runNested(std::ref(work));
}

/// '$engine_next'(+Number, -Reply): the(Answer), no, exception(Ball), or `spent` after those two.
bool nextOfEngine(Context& context, const Cell* arguments) {
  Engines::Entry& entry = expectIdleEngine(context, arguments[0]);
  if (!entry.search) return context.unify(arguments[1], context.atom("spent"));
  const RunningEngine running(context, arguments[0]);
  Search& search = *entry.search;
  Outcome outcome = Outcome::NoMore;
  withRoomForEngine(context, [&] { outcome = search.nextWithinOuterLimits(); });
  const auto copied = [&](Cell term) { return Record(search.context(), term).load(context); };
  if (outcome == Outcome::Answer) {
    return context.unify(arguments[1], context.compound("the", {copied(search.goal())}));
  }
  const Cell reply = outcome == Outcome::Error
                         ? context.compound("exception", {copied(search.ball())})
                         : context.atom("no");
  const int status = search.haltStatus();
  withRoomForEngine(context, [&] { entry.search.reset(); });
  entry.charge.set(kSpentEngineBytes);
  if (outcome == Outcome::Halted) throw Halt{status};
  if (outcome == Outcome::Cancelled) cancelSearch(context.prolog());
  if (outcome == Outcome::Cancelled || outcome == Outcome::OutOfTime) throw WaitGivenUp{};
  if (outcome == Outcome::OutOfInferences) resourceError(context, "inferences");
  return context.unify(arguments[1], reply);
}

/// '$engine_close'(+Number) runs its cleanup handlers.
bool closeEngine(Context& context, const Cell* arguments) {
  Engines::Entry& entry = expectIdleEngine(context, arguments[0]);
  const RunningEngine running(context, arguments[0]);
  withRoomForEngine(context, [&] { entry.search.reset(); });
  enginesOf(context).open.erase(arguments[0].asInteger());
  return true;
}

/// '$engine_answer'(+Term) fails when the engine is asked for the next.
bool answerFromEngine(Context& context, const Cell* arguments) {
  const Engines& engines = enginesOf(context);
  const Search* innermost =
      engines.running.empty() ? nullptr : engines.open.at(engines.running.back()).search.get();
  if (innermost == nullptr || !innermost->runsOn(context)) {
    permissionError(context, "yield", "query", "user"_cell);
  }
  context.setRoot(Root::Goal, arguments[0]);
  context.ownTask().returnToHost();
  return true;
}

/// '$engine_self'(-Number) fails outside an engine.
bool runningEngine(Context& context, const Cell* arguments) {
  const std::vector<std::int64_t>& running = enginesOf(context).running;
  return !running.empty() && context.unify(arguments[0], Cell::integer(running.back()));
}

/// '$engine'(+From, -Number): the first that is open, from that number on.
bool engineFrom(Context& context, const Cell* arguments) {
  const auto& open = enginesOf(context).open;
  const auto found = open.lower_bound(expectInteger(context, arguments[0]));
  return found != open.end() && context.unify(arguments[1], Cell::integer(found->first));
}

constexpr Builtin kEngineBuiltins[] = {
    {"$engine_open", 2, Effect::Host, openEngine},
    {"$engine_next", 2, Effect::Host, nextOfEngine},
    {"$engine_close", 1, Effect::Host, closeEngine},
    {"$engine_answer", 1, Effect::Ordered, answerFromEngine},
    {"$engine_self", 1, Effect::Ordered, runningEngine},
    {"$engine", 2, Effect::Ordered, engineFrom},
};

}  // namespace

BuiltinTable engineBuiltins() { return kEngineBuiltins; }

}  // namespace orrery
