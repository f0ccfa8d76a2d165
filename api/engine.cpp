
#include "api/engine_body.hpp"
#include "api/forks.hpp"
#include "api/term_bridge.hpp"
#include "api/utf8.hpp"
#include "builtins/io/io.hpp"
#include "builtins/io/writer.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

const char* describeReason(Interrupted::Reason reason) {
  switch (reason) {
    case Interrupted::Reason::TimeLimit: return "the query ran out of time";
    case Interrupted::Reason::InferenceLimit: return "the query ran out of inferences";
    case Interrupted::Reason::Cancelled: break;
  }
  return "the query was cancelled";
}

const syntax::Dialect& hostSyntax(const Context& context) {
  return ioOf(context).syntaxes.of(context.shared().settings.dialect);
}

/// The term, and whether it holds Dict.Key.
std::pair<Term, bool> parseWith(api::EngineBody& body, std::string_view text,
                                std::string_view what) {
  api::requireUtf8(text, what);
  return body.withContext([&](Context& context) {
    const ParsedTerm parsed = parseTerm(context, hostSyntax(context), text);
    api::TermBridge bridge(context);
    for (Cell names = parsed.variableNames; names != kNil; names = context.argument(names, 1)) {
      const Cell pair = context.argument(names, 0);
      bridge.link(Term::variable(context.text(context.argument(pair, 0))),
                  context.argument(pair, 1));
    }
    return std::pair(bridge.toTerm(parsed.term), parsed.hasDots);
  });
}

double secondsIn(const Statistics::Counter& nanoseconds) {
  return withStandardModes([&] { return static_cast<double>(nanoseconds) / 1e9; });
}

}  // namespace

std::string_view v1::version() { return ORRERY_VERSION; }

Dialect v1::dialectNamed(std::string_view name) {
  if (const std::optional<DialectId> found = findDialect(name)) return static_cast<Dialect>(*found);
  throw std::invalid_argument(formatted("there is no dialect \"{}\"; choose iso or swi", name));
}

Halted::Halted(int status)
    : Exception(formatted("the program halted with status {}", status)), status_(status) {}

Interrupted::Interrupted(Reason reason) : Exception(describeReason(reason)), reason_(reason) {}

// Not make_shared: the list of engines would keep the memory of those that are gone.
Engine::Engine(EngineOptions options)
    : body_(withStandardModes(
          [&] { return std::make_unique<api::EngineBody>(std::move(options)); })) {
  api::carryAcrossForks(body_);
}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Answers Engine::query(std::string_view goal, const Parameters& parameters, const Limits& limits) {
  return prepare(goal).query(parameters, limits);
}

std::optional<Answer> Engine::once(std::string_view goal, const Parameters& parameters,
                                   const Limits& limits) {
  return prepare(goal).once(parameters, limits);
}

PreparedQuery Engine::prepare(std::string_view goal) {
  auto [term, hasDots] = parseWith(*body_, goal, "the goal");
  return {body_, hasDots ? Term::compound("$call_with_dots", {std::move(term)}) : std::move(term)};
}

PreparedQuery Engine::prepareTerm(Term goal) { return {body_, std::move(goal)}; }

Dialect Engine::dialect() const { return static_cast<Dialect>(body_->prolog.settings.dialect); }

std::uint64_t Engine::syntaxVersion() const { return body_->prolog.io().syntaxes.version; }

Term Engine::parse(std::string_view text) { return parseWith(*body_, text, "the term").first; }

std::string Engine::format(const Term& term) {
  return body_->withContext([&](Context& context) {
    api::TermBridge bridge(context);
    const Cell cell = bridge.toCell(term);
    WriteOptions options = kAsWriteq;
    for (const auto& [variable, place] : bridge.variables()) {
      if (variable.name().empty()) continue;
      const Cell pair = context.compound("="_atom, {context.atom(variable.name()), place});
      options.variableNames = context.cons(pair, options.variableNames);
    }
    return writeTerm(context, hostSyntax(context), cell, options);
  });
}

void Engine::define(std::string_view name, std::size_t arity, std::function<bool(Call&)> function,
                    const HostOptions& options) {
  body_->withContext([&](Context& context) {
    body_->hosts.define(context, {name, arity, options}, std::move(function));
  });
}

void Engine::defineEnumerator(std::string_view name, std::size_t arity,
                              std::function<Enumerator(const Call&)> start,
                              const HostOptions& options) {
  body_->withContext([&](Context& context) {
    body_->hosts.defineEnumerator(context, {name, arity, options}, std::move(start));
  });
}

void Engine::cancel() noexcept {
  body_->cancelled = true;
  cancelSearch(body_->prolog);
}

bool Engine::isStopping() {
  // The host's code may be running on any worker. Any other caller has to enter.
  const api::Gate::Excursion* const excursion = api::Gate::Excursion::innermost();
  std::optional<api::Gate::Entry> entry;
  body_->hosts.claimHostThread();
  if (excursion == nullptr || !excursion->isFrom(body_->gate)) entry.emplace(body_->gate);
  return body_->hosts.askWhetherStopping();
}

void Engine::onPoll(std::function<void()> handler) {
  const api::Gate::Entry entry = body_->enter();
  body_->onPoll(std::move(handler));
}

void Engine::onBrokenPipe(std::function<void()> handler) {
  const api::Gate::Entry entry = body_->enter();
  body_->onBrokenPipe(std::move(handler));
}

EngineStatistics Engine::statistics() const {
  const Statistics& totals = body_->prolog.statistics;
  const double share = totals.shareDone;
  return {.inferences = totals.inferences,
          .wastedInferences = totals.wastedInferences,
          .handOvers = totals.handOvers,
          .bytesCopied = totals.bytesCopied,
          .collections = totals.collections,
          .collectedBytes = totals.collectedBytes,
          .collectionSeconds = secondsIn(totals.collectionNanoseconds),
          .simulatedSeconds = secondsIn(totals.simulatedNanoseconds),
          .nativePredicates = totals.nativePredicates,
          .busyWorkers = totals.busyWorkers,
          .shareDone = share > 0 ? std::optional(share) : std::nullopt,
          .tables = totals.tables,
          .tableAnswers = totals.tableAnswers,
          .remoteTasks = totals.remoteTasks,
          .remoteInferences = totals.remoteInferences,
          .messages = totals.messages,
          .messageBytes = totals.messageBytes};
}

void Engine::flush() {
  const api::Gate::Entry entry = body_->enter();
  body_->flushAll();
}

ClauseExtent v1::measureClause(std::string_view text) { return measureClause(text, Dialect::Iso); }

ClauseExtent v1::measureClause(std::string_view text, Dialect dialect) {
  return withStandardModes([text, id = static_cast<DialectId>(dialect)]() -> ClauseExtent {
    const syntax::Completeness completeness = syntax::completenessOf(text, notationOf(id));
    if (completeness != syntax::Completeness::Complete) {
      return {.blank = completeness == syntax::Completeness::Blank};
    }
    // Where a clause ends does not depend on operators, nor on whether it is correct.
    syntax::Cursor cursor;
    syntax::Reader().read(initialSyntaxOf(id), text, cursor);
    return {.length = cursor.offset};
  });
}

}  // namespace orrery
