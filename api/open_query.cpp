#include "api/open_query.hpp"

#include <algorithm>

#include "api/host/support.hpp"
#include "api/term_bridge.hpp"
#include "api/utf8.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace api {
namespace {

[[noreturn]] void rejectParameter(std::string_view name,
                                  const std::vector<TermBridge::Variable>& variables) {
  requireUtf8(name, "a parameter's name");
  std::string known;
  for (const auto& [variable, cell] : variables) {
    if (!variable.name().empty()) known += (known.empty() ? "" : ", ") + variable.name();
  }
  throw std::invalid_argument(
      formatted("the query has no variable {} to take a parameter; it has {}", name,
                known.empty() ? "none" : known));
}

}  // namespace

OpenQuery::OpenQuery(std::shared_ptr<EngineBody> body, const Term& goal,
                     const Parameters& parameters, const Limits& limits)
    : body_(std::move(body)) {
  const Gate::Entry entry = body_->enter();
  withRoom([&] { open(goal, parameters, limits); });
}

void OpenQuery::open(const Term& goal, const Parameters& parameters, const Limits& limits) {
  search_.emplace(body_->prolog, SearchLimits{limits.seconds, limits.inferences});
  Store& store = search_->context();
  try {
    try {
      search_->start(buildGoal(store, goal, parameters));
    } catch (const PrologError& error) {
      body_->raise(store, error.ball);
    }
  } catch (...) {
    // Here, and not after the thread has left the gate.
    search_.reset();
    throw;
  }
}

OpenQuery::~OpenQuery() {
  if (!search_) return;
  if (body_->gate.isLost()) {
    // The search is forgotten, and not destroyed.
    std::construct_at(&search_);
    return;
  }
  const Gate::Entry entry(body_->gate);
  endSearch();
}

void OpenQuery::dispose(std::unique_ptr<OpenQuery> query) {
  if (!query || !query->search_) return;
  const std::shared_ptr<EngineBody> body = query->body_;
  body->gate.dispose(std::move(query));
}

void OpenQuery::dropSearch() {
  search_.reset();
  body_->hosts.closeCursorsOf(cursors_);
}

void OpenQuery::endSearch() {
  if (!search_) return;
  body_->cancelled = false;
  // Cleanup handlers run here.
  running_ = true;
  withRoom([this] { dropSearch(); });
  running_ = false;
  body_->flushStandardOutput(patience_);
}

// '$host_query'(Goal, Shown) calls Goal; Shown lists the variables that an answer reports.
Cell OpenQuery::buildGoal(Store& store, const Term& goal, const Parameters& parameters) {
  TermBridge bridge(store);
  const Cell body = bridge.toCell(goal);
  const std::vector<TermBridge::Variable>& variables = bridge.variables();

  TermBridge values(store);
  for (const Parameter& parameter : parameters) {
    const auto found = std::ranges::find_if(variables, [&](const TermBridge::Variable& variable) {
      return variable.term.name() == parameter.name;
    });
    if (parameter.name.empty() || found == variables.end()) {
      rejectParameter(parameter.name, variables);
    }
    if (std::ranges::count(parameters, parameter.name, &Parameter::name) > 1) {
      throw std::invalid_argument(formatted("parameter {} is given twice", parameter.name));
    }
    store.bind(found->cell, values.toCell(parameter.value));
  }

  Cell shown = kNil;
  for (const auto& [variable, cell] : variables) {
    const std::string& name = variable.name();
    if (name.empty() || name.starts_with('_') || store.deref(cell) != cell) continue;
    answer_.bindings_.push_back({name, {}});
    shown = store.cons(cell, shown);
  }
  return store.compound(body_->hostQuery, {body, shown});
}

void OpenQuery::readAnswer() {
  Store& store = search_->context();
  TermBridge bridge(store);
  Cell shown = store.argument(store.deref(search_->goal()), 1);
  for (auto binding = answer_.bindings_.rbegin(); shown != kNil; ++binding) {
    binding->value = bridge.toTerm(store.argument(shown, 0));
    shown = store.argument(shown, 1);
  }
}

void OpenQuery::requireIdle() const {
  if (running_) throw std::logic_error("a query cannot be used by a predicate that it has called");
}

Outcome OpenQuery::run() {
  body_->cancelled = false;
  running_ = true;
  cursors_.search = &*search_;
  const ScopedPointer owning(body_->hosts.running, &cursors_);
  Outcome outcome = search_->nextWithinOuterTime();
  running_ = false;
  // If it was the time of a query around this one, the host predicate's result is then ignored.
  if (outcome == Outcome::OutOfTime) body_->hosts.askWhetherStopping();
  patience_ = outcome == Outcome::Cancelled ? 0 : search_->secondsLeft();
  if (body_->flushStandardOutput(patience_)) return outcome;
  patience_ = 0;
  if (outcome == Outcome::Answer || outcome == Outcome::NoMore) {
    outcome = body_->cancelled ? Outcome::Cancelled : Outcome::OutOfTime;
  }
  return outcome;
}

Answer* OpenQuery::next() {
  const Gate::Entry entry = body_->enter();
  requireIdle();
  return search_ ? withRoom([this] { return advance(); }) : nullptr;
}

Answer* OpenQuery::advance() {
  try {
    switch (run()) {
      case Outcome::Answer:
        mayHaveMore_ = search_->mayHaveMore();
        try {
          readAnswer();
        } catch (const PrologError& error) {
          body_->raise(search_->context(), error.ball);
        }
        if (!mayHaveMore_) dropSearch();
        return &answer_;
      case Outcome::NoMore: break;
      case Outcome::Error: body_->raise(search_->context(), search_->ball());
      case Outcome::Halted: throw Halted(search_->haltStatus());
      case Outcome::Cancelled: throw Interrupted(Interrupted::Reason::Cancelled);
      case Outcome::OutOfTime: throw Interrupted(Interrupted::Reason::TimeLimit);
      case Outcome::OutOfInferences: throw Interrupted(Interrupted::Reason::InferenceLimit);
    }
  } catch (...) {
    running_ = false;
    close();
    throw;
  }
  close();
  return nullptr;
}

void OpenQuery::close() {
  const Gate::Entry entry = body_->enter();
  requireIdle();
  mayHaveMore_ = false;
  endSearch();
}

}  // namespace api

const Term& Answer::operator[](std::string_view name) const {
  const auto found = std::ranges::find(bindings_, name, &Binding::name);
  if (found == bindings_.end()) {
    throw std::out_of_range(formatted("the answer has no variable {}", name));
  }
  return found->value;
}

Answers::Answers(std::unique_ptr<api::OpenQuery> query) : query_(std::move(query)) {}
Answers::Answers(Answers&&) noexcept = default;

Answers& Answers::operator=(Answers&& other) noexcept {
  std::unique_ptr<api::OpenQuery> incoming = std::move(other.query_);
  api::OpenQuery::dispose(std::exchange(query_, std::move(incoming)));
  return *this;
}

Answers::~Answers() { api::OpenQuery::dispose(std::move(query_)); }

const Answer* Answers::next() { return query_ ? query_->next() : nullptr; }

bool Answers::mayHaveMore() const { return query_ && query_->mayHaveMore(); }

void Answers::close() {
  if (query_) query_->close();
}

std::shared_ptr<api::EngineBody> PreparedQuery::body() const {
  if (std::shared_ptr<api::EngineBody> body = body_.lock()) return body;
  throw std::logic_error("the engine of this prepared query is gone");
}

Answers PreparedQuery::query(const Parameters& parameters, const Limits& limits) const {
  return Answers(std::make_unique<api::OpenQuery>(body(), goal_, parameters, limits));
}

std::optional<Answer> PreparedQuery::once(const Parameters& parameters,
                                          const Limits& limits) const {
  const std::shared_ptr<api::EngineBody> engine = body();
  // One crossing serves for opening, running and closing.
  const api::Gate::Entry entry = engine->enter();
  api::OpenQuery query(engine, goal_, parameters, limits);
  if (Answer* answer = query.next()) return std::move(*answer);
  return std::nullopt;
}

}  // namespace orrery
