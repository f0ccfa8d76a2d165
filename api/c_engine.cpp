// Engines, queries and host predicates for C: a client of the C++ interface.
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "api/c_terms.hpp"
#include "api/utf8.hpp"
#include "parser/formatted.hpp"

struct orrery_engine {
  orrery::Engine engine;
  std::string message{};
  std::optional<orrery::Term> ball{};
  int haltStatus = 0;
  std::optional<orrery::LoadFailure> loadFailure{};
  /// A failure is kept after its thread has left the engine, when another may have entered.
  std::mutex keeping{};
};

struct orrery_query {
  orrery_engine& owner;
  orrery::PreparedQuery prepared;
  std::map<std::string, orrery::Term> parameters{};
  orrery::Limits limits{};
  std::optional<orrery::Answers> answers{};
  const orrery::Answer* answer = nullptr;
  std::atomic<std::thread::id> user{std::thread::id()};
};

struct orrery_snapshot {
  orrery::Snapshot snapshot;
};

struct orrery_pool {
  orrery::WorkerPool pool;
};

struct orrery_call {
  orrery::Call* call = nullptr;
  std::exception_ptr failure;
  std::uint64_t step = 0;
  std::unique_ptr<void, void (*)(void*)> state{nullptr, nullptr};
};

namespace {

using orrery::api::lend;
using orrery::api::orZero;
using orrery::api::termOf;

orrery_status statusOf(orrery::Interrupted::Reason reason) {
  using Reason = orrery::Interrupted::Reason;
  if (reason == Reason::TimeLimit) return ORRERY_TIME_LIMIT;
  return reason == Reason::InferenceLimit ? ORRERY_INFERENCE_LIMIT : ORRERY_CANCELLED;
}

/// Runs an action, and keeps what it throws for the functions that describe errors.
template <class Action>
orrery_status guarded(orrery_engine& engine, Action action) noexcept {
  const auto keep = [&]<class Error>(const Error& error, orrery_status status) {
    const std::scoped_lock lock(engine.keeping);
    engine.message = error.what();
    engine.ball.reset();
    engine.loadFailure.reset();
    if constexpr (std::same_as<Error, orrery::PrologException>) engine.ball = error.ball();
    if constexpr (std::same_as<Error, orrery::LoadFailure>) engine.loadFailure = error;
    if constexpr (std::same_as<Error, orrery::Halted>) engine.haltStatus = error.status();
    return status;
  };
  try {
    action();
    return ORRERY_OK;
  } catch (const orrery::PrologException& error) {
    return keep(error, ORRERY_EXCEPTION);
  } catch (const orrery::LoadFailure& error) {
    return keep(error, ORRERY_LOAD_FAILURE);
  } catch (const orrery::Halted& error) {
    return keep(error, ORRERY_HALTED);
  } catch (const orrery::Interrupted& error) {
    return keep(error, statusOf(error.reason()));
  } catch (const orrery::ConcurrentUse&) {
    return ORRERY_BUSY;
  } catch (const std::bad_alloc& error) {
    return keep(error, ORRERY_NO_MEMORY);
  } catch (const std::exception& error) {
    return keep(error, ORRERY_MISUSE);
  } catch (...) {
    // The engine putting off a pure predicate. This may be any thread, so nothing is kept.
    return ORRERY_POSTPONED;
  }
}

/// The same for an action on a query, whose own state the engine's gate does not protect.
template <class Action>
orrery_status guarded(orrery_query& query, Action action) noexcept {
  const std::thread::id self = std::this_thread::get_id();
  std::thread::id before;
  if (!query.user.compare_exchange_strong(before, self) && before != self) return ORRERY_BUSY;
  const orrery_status status = guarded(query.owner, action);
  query.user = before;
  return status;
}

const orrery::LoadFailure::Error* loadErrorAt(const orrery_engine* engine, std::size_t index) {
  return index < orrery_load_error_count(engine) ? &engine->loadFailure->details()[index] : nullptr;
}

std::function<void(std::string_view)> sinkFor(orrery_sink sink, void* data) {
  if (sink == nullptr) return nullptr;
  return [sink, data](std::string_view bytes) { sink(bytes.data(), bytes.size(), data); };
}

orrery::EngineOptions engineOptionsFor(const orrery_options* givenOrNull) {
  const orrery_options given = givenOrNull == nullptr ? orrery_options{} : *givenOrNull;
  orrery::EngineOptions options;
  options.workers = given.workers;
  if (given.parallel_all != 0) options.parallelism = orrery::Parallelism::All;
  if (given.memory_limit != 0) options.memoryLimit = given.memory_limit;
  options.systemAccess = given.deny_system == 0;
  options.output = sinkFor(given.output, given.data);
  options.errors = sinkFor(given.errors, given.data);
  return options;
}

struct Callback {
  orrery_predicate predicate;
  void* data;

  orrery_result operator()(orrery_call& frame, orrery::Call& call) const {
    frame.call = &call;
    const orrery_result result = predicate(&frame, data);
    ++frame.step;
    if (frame.failure) std::rethrow_exception(frame.failure);
    return result;
  }
};

orrery::Enumerator enumeratorFor(Callback callback) {
  return [callback, frame = std::make_shared<orrery_call>()](orrery::Call& call) {
    const orrery_result result = callback(*frame, call);
    if (result == ORRERY_SUCCEED_AND_RETRY) return orrery::Yield::Solution;
    return result == ORRERY_FAIL ? orrery::Yield::NoMore : orrery::Yield::LastSolution;
  };
}

/// What goes wrong here is thrown when the C function has returned.
template <class Action>
void deferringFailure(orrery_call& frame, Action action) noexcept {
  try {
    action();
  } catch (const std::exception&) {
    frame.failure = std::current_exception();
  }
}

}  // namespace

// The text is a literal, and so ends in a NUL.
const char* orrery_version() { return orrery::version().data(); }

orrery_engine* orrery_engine_new(const orrery_options* options) {
  return orrery_engine_new_in(nullptr, options);
}

orrery_engine* orrery_engine_new_in(const char* dialect, const orrery_options* options) {
  return orZero([&] {
    auto chosen = engineOptionsFor(options);
    if (dialect != nullptr) chosen.dialect = orrery::dialectNamed(dialect);
    return new orrery_engine{orrery::Engine(std::move(chosen))};
  });
}

void orrery_engine_free(orrery_engine* engine) { delete engine; }

orrery_status orrery_consult_file(orrery_engine* engine, const char* path) {
  return guarded(*engine, [&] { engine->engine.consultFile(path); });
}

orrery_status orrery_consult_text(orrery_engine* engine, const char* text) {
  return guarded(*engine, [&] { engine->engine.consultText(text); });
}

orrery_status orrery_add_facts(orrery_engine* engine, const char* name, size_t arity,
                               const orrery_term* const* values, size_t rows) {
  return guarded(*engine, [&] {
    std::vector<orrery::Term> terms;
    terms.reserve(rows * arity);
    for (const orrery_term* value : std::span(values, rows * arity)) {
      if (value == nullptr) {
        throw std::invalid_argument(orrery::formatted("row {} has a NULL", terms.size() / arity));
      }
      terms.push_back(termOf(value));
    }
    engine->engine.addFacts(name, arity, terms);
  });
}

void orrery_cancel(orrery_engine* engine) { engine->engine.cancel(); }

const char* orrery_error_message(const orrery_engine* engine) { return engine->message.c_str(); }

const orrery_term* orrery_error_ball(const orrery_engine* engine) {
  return engine->ball ? lend(*engine->ball) : nullptr;
}

int orrery_halt_status(const orrery_engine* engine) { return engine->haltStatus; }

size_t orrery_load_error_count(const orrery_engine* engine) {
  return engine->loadFailure ? engine->loadFailure->details().size() : 0;
}

const char* orrery_load_error_file(const orrery_engine* engine, size_t index) {
  const auto* error = loadErrorAt(engine, index);
  return error == nullptr ? nullptr : error->file.c_str();
}

size_t orrery_load_error_line(const orrery_engine* engine, size_t index) {
  const auto* error = loadErrorAt(engine, index);
  return error == nullptr ? 0 : error->line;
}

const char* orrery_load_error_message(const orrery_engine* engine, size_t index) {
  const auto* error = loadErrorAt(engine, index);
  return error == nullptr ? nullptr : error->message.c_str();
}

// Snapshots and pools.

orrery_status orrery_snapshot_new(orrery_engine* engine, orrery_snapshot** snapshot) {
  *snapshot = nullptr;
  return guarded(*engine, [&] { *snapshot = new orrery_snapshot{engine->engine.snapshot()}; });
}

orrery_snapshot* orrery_snapshot_copy(const orrery_snapshot* snapshot) {
  return new (std::nothrow) orrery_snapshot(*snapshot);
}

void orrery_snapshot_free(orrery_snapshot* snapshot) { delete snapshot; }

orrery_pool* orrery_pool_new(unsigned threads) {
  return orZero([&] { return new orrery_pool{orrery::WorkerPool(threads)}; });
}

void orrery_pool_free(orrery_pool* pool) { delete pool; }

orrery_engine* orrery_engine_new_from(const orrery_snapshot* snapshot, const orrery_pool* pool,
                                      const orrery_options* options) {
  return orZero([&] {
    auto chosen = engineOptionsFor(options);
    if (pool != nullptr) chosen.pool = pool->pool;
    if (snapshot == nullptr) return new orrery_engine{orrery::Engine(std::move(chosen))};
    return new orrery_engine{orrery::Engine(snapshot->snapshot, std::move(chosen))};
  });
}

// Queries.

orrery_status orrery_query_new(orrery_engine* engine, const char* goal, orrery_query** query) {
  *query = nullptr;
  return guarded(*engine, [&] {
    *query = new orrery_query{*engine, engine->engine.prepare(goal)};
  });
}

orrery_status orrery_query_bind(orrery_query* query, const char* name, const orrery_term* value) {
  return guarded(*query, [&] {
    if (query->answers) throw std::logic_error("the query has started: reset it first");
    orrery::api::requireUtf8(name, "a parameter's name");
    query->parameters[name] = termOf(value);
  });
}

void orrery_query_limit(orrery_query* query, double seconds, uint64_t inferences) {
  query->limits = {};
  if (seconds > 0) query->limits.seconds = seconds;
  if (inferences > 0) query->limits.inferences = inferences;
}

orrery_status orrery_query_next(orrery_query* query) {
  bool isOver = false;
  const orrery_status status = guarded(*query, [&] {
    query->answer = nullptr;
    if (!query->answers) {
      orrery::Parameters parameters;
      for (const auto& [name, value] : query->parameters) parameters.push_back({name, value});
      query->answers = query->prepared.query(parameters, query->limits);
    }
    query->answer = query->answers->next();
    isOver = query->answer == nullptr;
  });
  return isOver ? ORRERY_NO_MORE : status;
}

orrery_status orrery_query_reset(orrery_query* query) {
  return guarded(*query, [&] {
    if (query->answers) query->answers->close();
    query->answer = nullptr;
    query->answers.reset();
    query->parameters.clear();
  });
}

void orrery_query_free(orrery_query* query) { delete query; }

size_t orrery_answer_size(const orrery_query* query) {
  return query->answer == nullptr ? 0 : query->answer->bindings().size();
}

const char* orrery_answer_name(const orrery_query* query, size_t index) {
  if (index >= orrery_answer_size(query)) return nullptr;
  return query->answer->bindings()[index].name.c_str();
}

const orrery_term* orrery_answer_value(const orrery_query* query, const char* name) {
  if (query->answer == nullptr) return nullptr;
  const auto bindings = query->answer->bindings();
  const auto found = std::ranges::find(bindings, name, &orrery::Answer::Binding::name);
  return found == bindings.end() ? nullptr : lend(found->value);
}

// Host predicates.

orrery_status orrery_define(orrery_engine* engine, const char* name, size_t arity, int flags,
                            orrery_predicate predicate, void* data) {
  const Callback callback{predicate, data};
  const orrery::HostOptions options{(flags & ORRERY_PURE) != 0 ? orrery::Purity::Pure
                                                               : orrery::Purity::Impure};
  return guarded(*engine, [&] {
    if ((flags & ORRERY_NONDETERMINISTIC) != 0) {
      const auto start = [callback](const orrery::Call&) { return enumeratorFor(callback); };
      return engine->engine.defineEnumerator(name, arity, start, options);
    }
    const auto test = [callback](orrery::Call& call) {
      orrery_call frame;
      return callback(frame, call) != ORRERY_FAIL;
    };
    engine->engine.define(name, arity, test, options);
  });
}

const orrery_term* orrery_call_argument(const orrery_call* call, size_t index) {
  return index < call->call->arguments().size() ? lend((*call->call)[index]) : nullptr;
}

void orrery_call_bind(orrery_call* call, size_t index, const orrery_term* value) {
  deferringFailure(*call, [&] { call->call->bind(index, termOf(value)); });
}

void orrery_call_raise(orrery_call* call, const orrery_term* ball) {
  deferringFailure(*call, [&] { throw orrery::PrologException(termOf(ball)); });
}

orrery_engine* orrery_call_engine(const orrery_call* call) {
  return orZero([&] { return new orrery_engine{call->call->engine()}; });
}

uint64_t orrery_call_step(const orrery_call* call) { return call->step; }

void orrery_call_set_state(orrery_call* call, void* state, void (*release)(void* state)) {
  if (state == call->state.get()) static_cast<void>(call->state.release());
  call->state = {state, release != nullptr ? release : +[](void*) {}};
}

void* orrery_call_state(const orrery_call* call) { return call->state.get(); }
