// Predicates that the host wrote.
//
// A deterministic one is a row of builtins like any other. An enumerator is a clause that calls
// library(host), which drives it through the support builtins here: an impure one step by step,
// through a cursor; a pure one in batches that need no state, since any worker may backtrack
// into it.
#pragma once

#include <deque>
#include <exception>
#include <mutex>
#include <unordered_map>

#include "api/gate.hpp"
#include "api/term_bridge.hpp"
#include "engine/runtime/runtime.hpp"
#include "engine/task/context.hpp"

namespace orrery {
class Database;
}

namespace orrery::api {

class HostPredicates {
 public:
  struct Signature {
    std::string_view name;
    std::size_t arity;
    HostOptions options;
  };

  explicit HostPredicates(Gate& gate) : gate_(gate) {}

  void addSupport(Database& database);
  void define(Context& context, const Signature& signature, std::function<bool(Call&)> function);
  void defineEnumerator(Context& context, const Signature& signature,
                        std::function<Enumerator(const Call&)> start);

  /// Inside a pure predicate of this engine, has the call repeated once it is due and on the
  /// host's thread. Anywhere else it does nothing.
  void claimHostThread() const;
  /// If the answer is yes, the result of the host predicate that asked is ignored.
  bool askWhetherStopping(const Runtime& runtime);
  /// If the ball stands for a C++ exception, throws that.
  void rethrowIfForeign(const Term& ball);

 private:
  struct Row : Builtin {
    HostPredicates* owner = nullptr;
    std::string ownName;
    std::function<bool(Call&)> test;
    std::function<Enumerator(const Call&)> start;
  };
  struct Cursor {
    const Row* row;
    std::vector<Term> arguments;
    std::vector<Term> variables;
    Enumerator step;
  };

  static const Row& rowOf(const Context& context) {
    return static_cast<const Row&>(*context.builtin);
  }
  static bool callFunction(Context& context, const Cell* arguments);
  static bool openCursor(Context& context, const Cell* arguments);
  static bool stepCursor(Context& context, const Cell* arguments);
  static bool closeCursor(Context& context, const Cell* arguments);
  static bool enumerateBatch(Context& context, const Cell* arguments);

  Row& addRow(const Signature& signature, Builtin::Function function);
  const Row& enumeratorAt(Context& context, Cell index);
  template <class Action>
  auto runHostCode(Context& context, TermBridge& bridge, const Row& row, Action action);
  [[noreturn]] void raiseInProlog(Context& context, TermBridge& bridge, const Row& row);
  Term keepForeign(const std::string& what);

  Gate& gate_;
  /// Only the task that is due uses it.
  bool toldToStop_ = false;
  /// Guards `rows_` and `foreign_`, which pure predicates reach from any worker.
  std::mutex mutex_;
  /// Never shrinks: compiled code may point to a row that has been replaced.
  std::deque<Row> rows_;
  /// The latest C++ exceptions that entered Prolog, under their messages.
  std::deque<std::pair<std::string, std::exception_ptr>> foreign_;
  std::unordered_map<std::int64_t, std::shared_ptr<Cursor>> cursors_;
  std::int64_t cursorsOpened_ = 0;
};

}  // namespace orrery::api
