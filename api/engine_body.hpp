// What stands behind an Engine. Open queries share it, so it goes when the last of them has.
#pragma once

#include <memory>

#include "api/gate.hpp"
#include "api/host/fiber.hpp"
#include "api/host/host_predicates.hpp"
#include "api/orrery.hpp"
#include "api/snapshot.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/parallel/ranks.hpp"
#include "engine/runtime/search.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::api {

struct FactFeed;

class EngineBody : public std::enable_shared_from_this<EngineBody> {
 public:
  explicit EngineBody(EngineOptions options);
  EngineBody(std::shared_ptr<const SnapshotBody> from, EngineOptions options);
  ~EngineBody() { lastEntry.emplace(gate, Gate::Errand::Tidying); }

  /// The engine that is calling a builtin.
  static EngineBody& of(const Context& context) {
    return *static_cast<EngineBody*>(context.callingSystem().host);
  }

  /// Keep the result during anything that needs the engine to itself. Inside a pure host predicate
  /// it waits until that is so.
  [[nodiscard]] Gate::Entry enter() {
    hosts.claimHostThread();
    return Gate::Entry(gate);
  }

  /// Runs a function of a heap outside any query, and turns its Prolog errors into the host's.
  template <class Action>
  auto withContext(Action action) {
    const Gate::Entry entry = enter();
    return withRoom([&] {
      Search search(prolog);
      try {
        return action(search.context());
      } catch (const PrologError& error) {
        raise(search.context(), error.ball);
      }
    });
  }

  /// Throws a ball to the host, with the message that the top level would print.
  [[noreturn]] void raise(Store& store, Cell ball);
  void onPoll(std::function<void()> handler);
  void onBrokenPipe(std::function<void()> handler);
  /// Waits for a slow reader for so long at most, and not after a cancellation. False if some text
  /// has had to stay behind.
  bool flushStandardOutput(std::optional<double> seconds);
  /// Throws Exception if output is lost, and Interrupted if it is cancelled.
  void flushAll();

  /// What it has started from, and the pool that it was given. Either may be null.
  const std::shared_ptr<const SnapshotBody> snapshot;
  const std::shared_ptr<SharedThreads> threads;

  Gate gate;
  /// Lasts while the members below are destroyed, which may run cleanup handlers and host code.
  std::optional<Gate::Entry> lastEntry;
  /// Set by every cancellation, for the sake of the waits that are outside any search.
  std::atomic<bool> cancelled{false};
  // The system's rows point into `hosts`, which must therefore be destroyed after it.
  HostPredicates hosts{*this};
  PrologSystem prolog;
  /// Null if it has only one.
  std::unique_ptr<Ranks> ranks;
  const Atom hostQuery = prolog.atoms.pin(prolog.atoms.intern("$host_query"));
  std::size_t namelessTexts = 0;
  /// Where the innermost consultFile or consultText collects its errors, or null.
  std::vector<LoadFailure::Error>* loadErrors = nullptr;
  /// What the innermost addFacts is adding, or null.
  FactFeed* factFeed = nullptr;

 private:
  void joinTo(EngineOptions& options);
  std::string messageFor(const Term& ball, const Term& frames);

  bool describing_ = false;
};

}  // namespace orrery::api
