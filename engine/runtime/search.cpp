#include "engine/runtime/search.hpp"

#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// What the cleanup handlers of a search with such a limit may use between them, once it is closed.
constexpr double kCleanupSeconds = 1;
constexpr std::uint64_t kCleanupInferences = 10'000'000;

Query::Clock::time_point secondsFromNow(double seconds) {
  constexpr double kCentury = 3e9;
  return Query::Clock::now() + std::chrono::duration_cast<Query::Clock::duration>(
                                   std::chrono::duration<double>(std::min(seconds, kCentury)));
}

/// Of a query that is running: under its own limit, and those of call_with_time_limit/2.
std::optional<double> secondsLeftOf(const Query& query) {
  using Seconds = std::chrono::duration<double>;
  const Query::Clock::time_point now = Query::Clock::now();
  std::optional<double> seconds;
  if (query.limits.seconds) seconds = Seconds(query.deadline - now).count();
  if (const Cell end = query.machine().root(Root::Deadline); end != kNil && end.asInteger() > 0) {
    const Seconds left = std::chrono::microseconds(end.asInteger()) - now.time_since_epoch();
    seconds = std::min(left.count(), seconds.value_or(left.count()));
  }
  return seconds;
}

}  // namespace

Search::Search(Runtime& runtime, SearchLimits limits)
    : runtime_(runtime), query_(std::make_unique<Query>()) {
  query_->setLimits(limits);
  runtime_.scheduler().open(*query_);
}

Search::~Search() {
  close();
  runtime_.scheduler().dispose(*query_);
}

Context& Search::context() { return query_->machine(); }

void Search::start(Cell goal) { query_->machine().start(goal); }

Outcome Search::next() {
  Query& query = *query_;
  if (query.over) return Outcome::NoMore;
  if (query.answered) query.machine().backtrack();
  using Seconds = std::chrono::duration<double>;
  std::optional<double>& secondsLeft = query.limits.seconds;
  if (secondsLeft) query.deadline = secondsFromNow(*secondsLeft);
  const Outcome outcome = runtime_.scheduler().drive(query);
  if (secondsLeft) secondsLeft = Seconds(query.deadline - Query::Clock::now()).count();
  query.answered = outcome == Outcome::Answer;
  query.over = !query.answered;
  if (query.over) giveUp();
  query.machine().yieldToHost();
  // A program that halts goes no further, not even to clean up.
  if (outcome == Outcome::Halted) query.machine().cleanups.clear();
  return outcome;
}

Outcome Search::nextWithinOuterTime() {
  const Query* const outer = runtime_.scheduler().active();
  const std::optional<double> allowed = outer != nullptr ? secondsLeftOf(*outer) : std::nullopt;
  std::optional<double>& seconds = query_->limits.seconds;
  if (!allowed || (seconds && *seconds <= *allowed)) return next();
  const std::optional<double> own = std::exchange(seconds, allowed);
  const Outcome outcome = next();
  if (outcome != Outcome::Answer) return outcome;
  seconds = own ? std::optional(*own - (*allowed - *seconds)) : std::nullopt;
  return outcome;
}

Outcome Search::nextWithinOuterLimits() {
  const Query& outer = *runtime_.scheduler().active();
  SearchLimits limits{secondsLeftOf(outer), std::nullopt};
  if (const std::optional<std::uint64_t> most = outer.limits.inferences) {
    limits.inferences =
        *most - std::min(*most, outer.machine().inferences()) + query_->machine().inferences();
  }
  query_->setLimits(limits);
  const std::uint64_t before = query_->machine().inferences();
  const Outcome outcome = next();
  outer.machine().inheritedWork += query_->machine().inferences() - before;
  return outcome;
}

bool Search::runsOn(const Context& context) const { return &query_->machine() == &context; }

Cell Search::goal() { return context().deref(query_->machine().root(Root::Goal)); }

Cell Search::ball() {
  Machine& machine = query_->machine();
  if (const Cell ball = machine.takeBall()) machine.at(Context::rootOffset(Root::Goal)) = ball;
  return goal();
}

int Search::haltStatus() const { return query_->machine().haltStatus; }

bool Search::mayHaveMore() const {
  const Machine& machine = query_->machine();
  return !query_->over && machine.levelOf(machine.B) != Machine::kBaseLevel;
}

std::optional<double> Search::secondsLeft() const { return query_->limits.seconds; }

void Search::close() {
  Query& query = *query_;
  query.over = true;
  giveUp();
  if (query.machine().cleanups.empty()) return;
  if (query.limits.seconds) query.deadline = secondsFromNow(kCleanupSeconds);
  if (query.limits.inferences) {
    query.limits.inferences = query.machine().inferences() + kCleanupInferences;
  }
  while (!query.machine().cleanups.empty()) {
    query.machine().close();
    const Outcome outcome = runtime_.scheduler().drive(query);
    if (outcome == Outcome::Halted || outcome == Outcome::OutOfTime ||
        outcome == Outcome::OutOfInferences) {
      query.machine().cleanups.clear();
    }
    giveUp();
    query.machine().yieldToHost();
  }
}

/// The work done ahead, and the tables that a limit or an interrupt has left half filled.
void Search::giveUp() {
  runtime_.scheduler().dropSpeculation(*query_);
  if (const auto& tables = query_->machine().ledger.tables) tables->abandonFrom(0);
}

void cancelSearch(Runtime& runtime) { runtime.scheduler().cancel(); }

bool isSearchStopping(const Runtime& runtime) { return runtime.scheduler().isStopping(); }

}  // namespace orrery
