#include "api/engine_body.hpp"

#include <algorithm>

#include "api/open_query.hpp"
#include "api/term_bridge.hpp"
#include "builtins/io/io.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/process/clocks.hpp"
#include "engine/process/environment.hpp"
#include "parser/formatted.hpp"

namespace orrery::api {
namespace {

constexpr unsigned kMaxWorkers = 1024;

Sharing sharingFor(Parallelism parallelism) {
  if (parallelism == Parallelism::All) return Sharing::All;
  return parallelism == Parallelism::None ? Sharing::None : Sharing::Declared;
}

NativeMode nativeModeFor(NativeCode code) {
  if (code == NativeCode::Always) return NativeMode::Always;
  return code == NativeCode::Off ? NativeMode::Off : NativeMode::Hot;
}

Settings settingsFor(const EngineOptions& options) {
  if (options.workers > kMaxWorkers || options.simulatedWorkers > kMaxWorkers) {
    throw std::invalid_argument(formatted("an engine has {} workers at most", kMaxWorkers));
  }
  Settings settings = Settings::fromEnvironment();
  if (options.workers != 0) settings.workers = options.workers;
  settings.sharing = sharingFor(options.parallelism);
  settings.grain = options.grain;
  settings.simulatedWorkers = options.simulatedWorkers;
  if (options.clock == ClockKind::Measured) settings.simulatedTime = SimulatedTime::Measured;
  if (!options.costs.empty()) {
    const SimulatedCosts costs = simulatedCosts(kCostPresets.front(), options.costs);
    for (const NamedCost& cost : kNamedCosts) {
      settings.costs.*cost.field = costs.at(std::string(cost.name));
    }
  }
  settings.seed = options.seed;
  if (options.memoryLimit) settings.memoryLimit = *options.memoryLimit;
  if (options.nativeCode) settings.native = nativeModeFor(*options.nativeCode);
  const std::string named = environmentVariable("ORRERY_DIALECT").value_or("");
  static_assert(static_cast<DialectId>(Dialect::Swi) == DialectId::Swi);
  if (options.dialect || !named.empty()) {
    settings.dialect =
        static_cast<DialectId>(options.dialect ? *options.dialect : dialectNamed(named));
  }
  if (options.alwaysCollect) settings.alwaysCollect = true;
  return settings;
}

Term ballForHost(Store& store, Cell ball) {
  try {
    return TermBridge(store).toTerm(ball);
  } catch (const PrologError& cyclic) {
    return TermBridge(store).toTerm(cyclic.ball);
  }
}

template <class Result, class... Arguments>
std::function<Result(Arguments...)> throughGate(Gate& gate,
                                                std::function<Result(Arguments...)> hostCode) {
  return [&gate, hostCode = std::move(hostCode)](Arguments... arguments) {
    const Gate::Excursion excursion(gate);
    return hostCode(arguments...);
  };
}

}  // namespace

EngineBody::EngineBody(EngineOptions options)
    : prolog(settingsFor(options), {.systemAccess = options.systemAccess,
                                    .arguments = std::move(options.arguments),
                                    .kept = std::move(options.kept)}) {
  StreamTable& streams = prolog.io().streams;
  if (options.input) streams.redirectInput(throughGate(gate, std::move(options.input)));
  if (options.output) {
    streams.redirectOutput(StandardStream::Output, throughGate(gate, std::move(options.output)));
  }
  if (options.errors) {
    streams.redirectOutput(StandardStream::Error, throughGate(gate, std::move(options.errors)));
  }
  prolog.host = this;
  HostPredicates::addSupport(prolog.database());
}

void EngineBody::raise(Store& store, Cell ball) {
  // See '$reporting'/1.
  ball = store.deref(ball);
  const bool isTraced = store.hasFunctor(ball, store.atom("$backtrace").asAtom(), 2);
  const Term frames = ballForHost(store, isTraced ? store.argument(ball, 1) : kNil);
  const Term term = ballForHost(store, isTraced ? store.argument(ball, 0) : ball);
  hosts.rethrowIfForeign(term);
  throw PrologException(term, messageFor(term, frames));
}

// The message is made in Prolog, which may itself fail for the same reason as the query did.
std::string EngineBody::messageFor(const Term& ball, const Term& frames) {
  if (describing_) return excerptOf(ball);
  describing_ = true;
  std::string message;
  try {
    const Term goal = Term::compound(
        "$uncaught_text", {Term::variable("B"), Term::variable("F"), Term::variable("Text")});
    OpenQuery query(shared_from_this(), goal, {{"B", ball}, {"F", frames}}, {});
    if (const Answer* answer = query.next()) message = (*answer)["Text"].name();
  } catch (const std::exception&) {
    message.clear();
  }
  describing_ = false;
  return message.empty() ? excerptOf(ball) : message;
}

void EngineBody::onPoll(std::function<void()> handler) {
  Poller& poller = prolog.scheduler().poller;
  if (!handler) return poller.setHook(nullptr);
  poller.setHook([this, poll = throughGate(gate, std::move(handler))] {
    // Host code gets here by asking whether the query is stopping.
    if (!gate.isInHostCode()) poll();
  });
}

void EngineBody::onBrokenPipe(std::function<void()> handler) {
  prolog.io().streams.devices.onBrokenPipe =
      handler ? throughGate(gate, std::move(handler)) : nullptr;
}

bool EngineBody::flushStandardOutput(std::optional<double> seconds) {
  StreamTable& streams = prolog.io().streams;
  OpenStream& open = streams.standard(StandardStream::Output);
  if (open.output().isFlushed()) return true;
  const double end = seconds ? steadySeconds() + *seconds : 0;
  const Waiter::Limit limit(streams.devices.waiter, [this, end] {
    return cancelled || (end != 0 && steadySeconds() >= end);
  });
  open.flush();
  return open.output().isFlushed();
}

void EngineBody::flushAll() {
  StreamTable& streams = prolog.io().streams;
  cancelled = false;
  const Waiter::Limit limit(streams.devices.waiter, [this] { return cancelled.load(); });
  if (const auto failure = streams.flushAll()) throw Exception(*failure);
  const auto isBehind = [](const OpenStream* open) { return open->stream().device().isBehind(); };
  if (std::ranges::any_of(streams.all(), isBehind)) {
    throw Interrupted(Interrupted::Reason::Cancelled);
  }
}

}  // namespace orrery::api
