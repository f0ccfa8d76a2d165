#include "api/snapshot.hpp"

#include "api/engine_body.hpp"
#include "api/forks.hpp"
#include "api/settings.hpp"
#include "engine/parallel/shared_threads.hpp"
#include "engine/process/cores.hpp"

namespace orrery {
namespace {

/// A line of snapshots, each taken of an engine that started from the last, has one pool.
std::shared_ptr<SharedThreads> threadsAfter(const api::EngineBody& engine) {
  if (engine.threads) return engine.threads;
  const Settings& settings = engine.prolog.settings;
  if (settings.threads != nullptr) return engine.snapshot->threads;
  return std::make_shared<SharedThreads>(settings.workers - 1);
}

}  // namespace

WorkerPool::WorkerPool(unsigned threads) {
  api::checkWorkerCount(threads);
  threads_ = std::make_shared<SharedThreads>(threads != 0 ? threads : usableCores() - 1);
}

unsigned WorkerPool::threads() const { return threads_->count; }

SharedThreads* api::SnapshotBody::threadsFor(unsigned workers) const {
  return workers <= threads->count + 1 ? threads.get() : nullptr;
}

Snapshot Engine::snapshot() {
  const std::shared_ptr<api::EngineBody> body = body_;
  const Snapshot taken(body->withContext([&](Context& context) {
    return std::make_shared<api::SnapshotBody>(
        api::SnapshotBody{.hosts = body->hosts.share(),
                          .prolog = PrologSystem::freeze(context),
                          .threads = threadsAfter(*body),
                          .namelessTexts = body->namelessTexts});
  }));
  // This compiles what every query goes through, which spares the first to be asked a millisecond.
  Engine(taken).prepareTerm("true").once();
  return taken;
}

Engine::Engine(const Snapshot& snapshot, EngineOptions options)
    : body_(withStandardModes(
          [&] { return std::make_unique<api::EngineBody>(snapshot.body_, std::move(options)); })) {
  api::carryAcrossForks(body_);
}

}  // namespace orrery
