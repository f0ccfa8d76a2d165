// Engine::addFacts. It runs as a query that calls assertz/1's own function for each row, so the
// rules, errors and limits are those of assertz/1, and it can be cancelled.
#include <algorithm>

#include "api/engine_body.hpp"
#include "api/host/support.hpp"
#include "api/open_query.hpp"
#include "api/utf8.hpp"
#include "engine/program/database.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace api {

struct FactFeed {
  /// Between two batches the machine looks at interrupts and at the memory that atoms take.
  static constexpr std::size_t kRowsInBatch = 512;

  std::size_t rows() const { return values.size() / arity; }

  std::string_view module;
  std::string_view name;
  std::size_t arity;
  std::span<const Term> values;
  std::size_t added = 0;
};

namespace {

Cell factFor(Store& store, Cell functor, std::span<const Term> row) {
  TermBridge bridge(store);
  if (functor == Cell::functor("."_atom, 2)) {
    const Cell first = bridge.toCell(row.front());
    return store.cons(first, bridge.toCell(row.back()));
  }
  const Cell fact = store.skeleton(functor);
  for (std::size_t index = 0; index < row.size(); ++index) {
    const Cell value = bridge.toCell(row[index]);
    store.at(Store::argumentsOf(fact) + index * sizeof(Cell)) = value;
  }
  return fact;
}

/// As if Prolog had called the builtin, which its errors therefore name.
void callOn(Context& context, const Builtin& row, Cell argument) {
  const ScopedPointer calling(context.builtin, &row);
  try {
    row.function(context, &argument);
  } catch (const PrologError& error) {
    const Cell ball = context.deref(error.ball);
    if (context.hasFunctor(ball, "error"_atom, 2) && context.argument(ball, 1).isVariable()) {
      const Cell functor = Cell::functor(context.atoms().intern(row.name), row.arity);
      context.unify(context.argument(ball, 1), context.indicator(functor));
    }
    throw;
  }
}

Term goalFor(const FactFeed& feed) {
  if (feed.values.empty()) {
    const Term indicator =
        Term::compound(":", {feed.module, Term::compound("/", {feed.name, feed.arity})});
    return Term::compound(";", {Term::compound("current_predicate", {indicator}),
                                Term::compound("dynamic", {indicator})});
  }
  if (feed.rows() <= FactFeed::kRowsInBatch) return "$host_facts";
  return Term::compound(",", {"repeat", "$host_facts"});
}

}  // namespace

bool addSomeFacts(Context& context, const Cell*) {
  FactFeed* const feed = EngineBody::of(context).factFeed;
  if (feed == nullptr || feed->values.empty()) return false;
  PrologSystem& prolog = context.prolog();
  const Cell assertz = Cell::functor(context.atoms().intern("assertz"), 1);
  const Builtin& row =
      *prolog.database().reservedBuiltin(assertz, prolog.settings.dialect)->builtin;

  const Cell module = context.atom(feed->module);
  const Cell functor = Cell::functor(context.atoms().intern(feed->name), feed->arity);
  const std::size_t end = std::min(feed->rows(), feed->added + FactFeed::kRowsInBatch);
  for (; feed->added < end; ++feed->added) {
    const Offset top = context.H;
    Cell fact =
        factFor(context, functor, feed->values.subspan(feed->added * feed->arity, feed->arity));
    if (module != "user"_cell) fact = context.compound(":"_atom, {module, fact});
    callOn(context, row, fact);
    context.H = top;
  }
  context.requestPoll();
  return feed->added == feed->rows();
}

}  // namespace api

void Engine::FlatRows::endRow() {
  const std::size_t found = values.size() - count * width;
  if (found == 0) throw std::invalid_argument(formatted("row {} is empty", count));
  if (count == 0) width = found;
  if (found != width) {
    throw std::invalid_argument(formatted("row {} has {} value{}, but row 0 has {}", count, found,
                                          found == 1 ? "" : "s", width));
  }
  ++count;
}

void Engine::FlatRows::blameRow() const {
  const auto inRow = [this](const std::exception& error) {
    return formatted("row {}: {}", count, error.what());
  };
  try {
    throw;
  } catch (const InvalidText& error) {
    throw InvalidText(inRow(error), error.offset());
  } catch (const TermMismatch& error) {
    throw TermMismatch(error.ball(), inRow(error));
  }
}

void Engine::addFacts(std::string_view name, std::size_t arity, std::span<const Term> values,
                      std::string_view module) {
  api::FactFeed feed{api::requireUtf8(module, "a module's name"),
                     api::requireUtf8(name, "a predicate's name"), arity, values};
  if (arity == 0 || arity > Predicate::kMaxArity) {
    throw std::invalid_argument(formatted("a row has from 1 to {} values", Predicate::kMaxArity));
  }
  if (values.size() % arity != 0) {
    throw std::invalid_argument(formatted("row {} has only {} of its {} values", feed.rows(),
                                          values.size() % arity, arity));
  }
  const std::shared_ptr<api::EngineBody> body = body_;
  const api::Gate::Entry entry = body->enter();
  const api::ScopedPointer feeding(body->factFeed, &feed);
  try {
    api::OpenQuery(body, api::goalFor(feed), {}, {}).next();
  } catch (const PrologException& error) {
    throw PrologException(error.ball(), formatted("{} of {} rows were added: {}", feed.added,
                                                  feed.rows(), error.what()));
  }
}

}  // namespace orrery
