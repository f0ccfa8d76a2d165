// Predicates that the host wrote.
//
// A deterministic one is a row of builtins like any other. An enumerator is a clause that calls
// library(host), which drives it through the support builtins here: an impure one step by step,
// through a cursor; a pure one in batches that need no state, since any worker may backtrack
// into it. A generator is an enumerator too: see generator.cpp.
//
// Rows are immutable, and know no engine, so several engines can run the same ones.
#pragma once

#include <exception>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "api/term_bridge.hpp"
#include "engine/task/context.hpp"

namespace orrery {
class Database;
class Search;
}  // namespace orrery

namespace orrery::api {

class HostPredicates {
 public:
  struct Signature {
    std::string_view name;
    std::size_t arity;
    HostOptions options;
  };

  struct Row : Builtin {
    std::string ownName;
    std::string module;
    std::function<bool(Call&)> test;
    std::function<Enumerator(const Call&)> start;
  };
  /// An enumerator is known to Prolog by its place here.
  using Rows = std::vector<std::shared_ptr<const Row>>;
  using Definitions = std::shared_ptr<const Rows>;

  /// A query, with the cursors that it has opened and not closed.
  struct CursorOwner {
    const Search* search = nullptr;
    std::size_t cursors = 0;
  };

  /// Only keeps the reference, so the body may still be under construction.
  explicit HostPredicates(EngineBody& body) : body_(body) {}

  /// Adds the builtins that every engine has; see support.hpp.
  static void addSupport(Database& database);
  /// All rows, inherited ones included, or null if there are none. So that a line of snapshots does
  /// not pile them up, one that a later row has replaced is null.
  Definitions share() const;
  /// Takes over another engine's rows, before this one has any of its own.
  void inherit(Definitions definitions) { inherited_ = std::move(definitions); }

  void define(Context& context, const Signature& signature, std::function<bool(Call&)> function);
  void defineEnumerator(Context& context, const Signature& signature,
                        std::function<Enumerator(const Call&)> start);

  /// Inside a pure predicate of this engine, has the call repeated once it is due and on the
  /// host's thread. Anywhere else it does nothing.
  void claimHostThread() const;
  /// If the answer is yes, the result of the host predicate that asked is ignored.
  bool askWhetherStopping();
  /// If the ball stands for a C++ exception, throws that.
  void rethrowIfForeign(const Term& ball);
  /// For a query that ended without running its cleanup handlers, as one that halts does.
  void closeCursorsOf(CursorOwner& owner);

  /// The innermost query that is running, or null.
  CursorOwner* running = nullptr;

 private:
  struct Cursor {
    const Row* row;
    std::vector<Term> arguments;
    std::vector<Term> variables;
    Enumerator step;
    CursorOwner* owner = nullptr;
  };

  static HostPredicates& of(const Context& context);
  static bool callFunction(Context& context, const Cell* arguments);
  static bool openCursor(Context& context, const Cell* arguments);
  static bool stepCursor(Context& context, const Cell* arguments);
  static bool closeCursor(Context& context, const Cell* arguments);
  static bool enumerateBatch(Context& context, const Cell* arguments);

  static std::shared_ptr<Row> makeRow(const Signature& signature, Builtin::Function function);
  std::size_t addRow(std::shared_ptr<const Row> row);
  std::size_t inheritedRows() const { return inherited_ ? inherited_->size() : 0; }
  Call callWith(std::span<const Term> arguments);
  void close(std::int64_t cursor);
  const Row& enumeratorAt(Context& context, Cell index);
  template <class Action>
  auto runHostCode(Context& context, TermBridge& bridge, const Row& row, Action action);
  [[noreturn]] void raiseInProlog(Context& context, TermBridge& bridge, const Row& row);
  Term keepForeign(Context& context, const std::string& what);

  EngineBody& body_;
  /// Only the task that is due uses it.
  bool toldToStop_ = false;
  /// Guards `rows_`, which pure predicates reach from any worker.
  mutable std::mutex mutex_;
  Definitions inherited_;
  /// Never shrinks: compiled code may point to a row that has been replaced.
  Rows rows_;
  /// The latest C++ exceptions that entered Prolog, under their messages. Only the due task adds
  /// one.
  std::vector<std::pair<std::string, std::exception_ptr>> foreign_;
  std::unordered_map<std::int64_t, std::shared_ptr<Cursor>> cursors_;
  std::int64_t cursorsOpened_ = 0;
};

}  // namespace orrery::api
