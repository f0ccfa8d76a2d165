#include "api/engine_body.hpp"

#include <algorithm>

#include "api/open_query.hpp"
#include "api/settings.hpp"
#include "api/term_bridge.hpp"
#include "builtins/io/io.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/process/clocks.hpp"

namespace orrery::api {
namespace {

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
    : threads(options.pool ? options.pool->threads_ : nullptr),
      prolog(settingsFor(options, threads.get(), nullptr), prologOptionsFor(options, nullptr)) {
  joinTo(options);
  HostPredicates::addSupport(prolog.database());
  if (prolog.settings.ranks == 1) return;
#ifdef ORRERY_HAS_CLUSTER
  ranks = Ranks::make(prolog, std::move(options.network), options.workers);
#else
  throw std::invalid_argument("this build has no support for several ranks");
#endif
}

EngineBody::EngineBody(std::shared_ptr<const SnapshotBody> from, EngineOptions options)
    : snapshot(std::move(from)),
      threads(options.pool ? options.pool->threads_ : nullptr),
      prolog(
          settingsFor(options, options.pool ? threads.get() : snapshot->threadsFor(options.workers),
                      snapshot->prolog.get()),
          prologOptionsFor(options, snapshot->prolog.get()), Kinship::Extends, *snapshot->prolog),
      namelessTexts(snapshot->namelessTexts) {
  joinTo(options);
  hosts.inherit(snapshot->hosts);
}

/// Takes the options' streams.
void EngineBody::joinTo(EngineOptions& options) {
  StreamTable& streams = prolog.io().streams;
  if (options.input) streams.redirectInput(throughGate(gate, std::move(options.input)));
  if (options.output) {
    streams.redirectOutput(StandardStream::Output, throughGate(gate, std::move(options.output)));
  }
  if (options.errors) {
    streams.redirectOutput(StandardStream::Error, throughGate(gate, std::move(options.errors)));
  }
  prolog.host = this;
  prolog.runNested = runWithRoom;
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
