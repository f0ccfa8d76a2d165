#include "api/host/host_predicates.hpp"

#include <algorithm>
#include <set>

#include "api/host/host_code.hpp"
#include "api/host/support.hpp"
#include "api/utf8.hpp"
#include "engine/program/database.hpp"
#include "engine/runtime/search.hpp"
#include "parser/formatted.hpp"

namespace orrery::api {
namespace {

constexpr std::size_t kForeignExceptionsKept = 64;

}  // namespace

// Defining.

std::shared_ptr<HostPredicates::Row> HostPredicates::makeRow(const Signature& signature,
                                                             Builtin::Function function) {
  if (signature.arity > Predicate::kMaxArity) {
    throw std::invalid_argument(
        formatted("a predicate has {} arguments at most", Predicate::kMaxArity));
  }
  auto row = std::make_shared<Row>();
  row->module = requireUtf8(signature.options.module, "a module's name");
  row->ownName = requireUtf8(signature.name, "a predicate's name");
  row->name = row->ownName;
  row->arity = static_cast<std::uint32_t>(signature.arity);
  row->effect = signature.options.purity == Purity::Pure ? Effect::Pure : Effect::Host;
  row->function = function;
  return row;
}

std::size_t HostPredicates::addRow(std::shared_ptr<const Row> row) {
  const std::scoped_lock lock(mutex_);
  rows_.push_back(std::move(row));
  return inheritedRows() + rows_.size() - 1;
}

HostPredicates::Definitions HostPredicates::share() const {
  const std::scoped_lock lock(mutex_);
  if (rows_.empty()) return inherited_;
  Rows all = inherited_ ? *inherited_ : Rows();
  all.insert(all.end(), rows_.begin(), rows_.end());
  std::set<std::tuple<std::string_view, std::string_view, std::uint32_t>> later;
  for (auto row = all.rbegin(); row != all.rend(); ++row) {
    if (*row && !later.emplace((*row)->module, (*row)->name, (*row)->arity).second) row->reset();
  }
  return std::make_shared<const Rows>(std::move(all));
}

void HostPredicates::addSupport(Database& database) {
  static constexpr Builtin kSupport[] = {
      {"$host_open", 4, Effect::Host, openCursor},
      {"$host_step", 5, Effect::Host, stepCursor},
      {"$host_close", 1, Effect::Host, closeCursor},
      {"$host_batch", 5, Effect::Pure, enumerateBatch},
      {"$host_facts", 0, Effect::Ordered, addSomeFacts},
      {"$host_load_error", 3, Effect::Ordered, noteLoadError},
  };
  for (const Builtin& row : kSupport) database.addBuiltin(row);
}

void HostPredicates::define(Context& context, const Signature& signature,
                            std::function<bool(Call&)> function) {
  const std::shared_ptr<Row> row = makeRow(signature, callFunction);
  row->test = std::move(function);
  addRow(row);
  const Atom module = context.atoms().intern(signature.options.module);
  context.prolog().database().addHostBuiltin(context, module, *row);
}

void HostPredicates::defineEnumerator(Context& context, const Signature& signature,
                                      std::function<Enumerator(const Call&)> start) {
  const std::shared_ptr<Row> row = makeRow(signature, nullptr);
  row->start = std::move(start);
  const Cell index = Cell::natural(addRow(row));

  Database& database = context.prolog().database();
  const Atom module = context.atoms().intern(signature.options.module);
  const Cell functor = Cell::functor(context.atoms().intern(signature.name), signature.arity);
  if (Predicate* known = database.find(module, functor); known != nullptr && !known->internal) {
    database.abolish(context, *known);
  }
  const Cell head = context.skeleton(functor);
  const bool pure = signature.options.purity == Purity::Pure;
  const Cell body = context.compound(pure ? "$host_replay" : "$host_enumerate", {index, head});
  database.addClause(context, database.define(context, module, functor), head, body,
                     DialectId::Iso);
}

// Crossing into host code and back.

HostPredicates& HostPredicates::of(const Context& context) { return EngineBody::of(context).hosts; }

Call HostPredicates::callWith(std::span<const Term> arguments) {
  Call call(arguments);
  call.body_ = &body_;
  return call;
}

void HostPredicates::claimHostThread() const { HostFrame::claim(*this); }

bool HostPredicates::askWhetherStopping() { return toldToStop_ = isSearchStopping(body_.prolog); }

// Translates the exception that is being handled.
void HostPredicates::raiseInProlog(Context& context, TermBridge& bridge, const Row& row) {
  Term ball;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const Halted& halted) {
    throw Halt{halted.status()};
  } catch (const PrologException& exception) {
    ball = exception.ball();
  } catch (const Interrupted& interrupted) {
    // Cancelling reached only the innermost query, but was meant for the whole.
    if (interrupted.reason() == Interrupted::Reason::Cancelled) cancelSearch(context.prolog());
    ball = keepForeign(context, interrupted.what());
  } catch (const std::exception& exception) {
    ball = keepForeign(context, exception.what());
  } catch (...) {
    ball = keepForeign(context, "unknown C++ exception");
  }
  if (ball.is("error", 2) && ball[1].isVariable()) {
    ball = Term::compound("error", {ball[0], Term::compound("/", {row.name, row.arity})});
  }
  throw PrologError{bridge.toCell(ball)};
}

// The ball carries only the message, so that it is the same on any number of workers.
Term HostPredicates::keepForeign(Context& context, const std::string& what) {
  // Or else a later call's exception, with the same message, could take the place of this one.
  context.requireTurn();
  std::erase_if(foreign_, [&](const auto& kept) { return kept.first == what; });
  if (foreign_.size() == kForeignExceptionsKept) foreign_.erase(foreign_.begin());
  foreign_.emplace_back(what, std::current_exception());
  return errorBall(Term::compound("host_error", {Term::rawAtom(what)}));
}

void HostPredicates::rethrowIfForeign(const Term& ball) {
  if (!ball.is("error", 2) || !ball[0].is("host_error", 1)) return;
  for (const auto& [what, exception] : foreign_) {
    if (ball[0][0].is(what)) std::rethrow_exception(exception);
  }
}

bool HostPredicates::callFunction(Context& context, const Cell* arguments) {
  const Row& row = static_cast<const Row&>(*context.builtin);
  HostPredicates& self = of(context);
  TermBridge bridge(context);
  std::vector<Term> terms;
  terms.reserve(row.arity);
  for (const Cell argument : std::span(arguments, row.arity)) {
    terms.push_back(bridge.toTerm(argument));
  }
  Call call = self.callWith(terms);
  if (!self.runHostCode(context, bridge, row, [&] { return row.test(call); })) return false;
  return std::ranges::all_of(call.results(), [&](const Call::Result& result) {
    return context.unify(arguments[result.index], bridge.toCell(result.value));
  });
}

}  // namespace orrery::api
