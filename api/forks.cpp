#include "api/forks.hpp"

#include <pthread.h>

#include <vector>

#include "api/engine_body.hpp"
#include "builtins/io/io.hpp"
#include "engine/parallel/scheduler.hpp"
#include "engine/process/process_lock.hpp"

namespace orrery::api {
namespace {

/// Text that stayed in a buffer would be written by both processes. Whatever a reader does not take
/// at once is left to the parent, since that reader may be the child to come.
void flushBeforeFork(StreamTable& streams) {
  const Waiter::Limit noWait(streams.devices.waiter, [] { return true; });
  for (OpenStream* open : streams.all()) {
    if (!open->stream().isInput() && open->stream().device().isDescriptor()) open->flush();
  }
}

class LiveEngines {
 public:
  /// Never destroyed, since a process may fork while it exits.
  static LiveEngines& instance() {
    static auto* const kInstance = new LiveEngines;
    return *kInstance;
  }

  void add(const std::shared_ptr<EngineBody>& body) {
    const ProcessLock lock;
    if (all_.size() == all_.capacity()) {
      std::erase_if(all_, [](const std::weak_ptr<EngineBody>& each) { return each.expired(); });
      all_.reserve(2 * all_.size());
    }
    all_.push_back(body);
  }

 private:
  LiveEngines() {
    // The last handler to be registered is the first to run. Workers may need the ProcessLock in
    // order to finish, so its handler must be registered before these.
    static_cast<void>(ProcessLock());
    if (::pthread_atfork([] { instance().prepare(); }, [] { instance().forking_.unlock(); },
                         [] { instance().resumeInChild(); }) != 0) {
      throw std::bad_alloc();
    }
  }

  std::vector<std::weak_ptr<EngineBody>> snapshot() const {
    const ProcessLock lock;
    return all_;
  }

  void prepare() noexcept {
    forking_.lock();
    for (const std::weak_ptr<EngineBody>& each : snapshot()) {
      const std::shared_ptr<EngineBody> body = each.lock();
      if (!body) continue;
      body->gate.ifQuiet([&prolog = body->prolog] {
        prolog.scheduler().endThreads();
        if (!prolog.scheduler().hasThreads()) flushBeforeFork(prolog.io().streams);
      });
    }
  }

  /// Another thread may have entered an engine since it was prepared, so only now can one tell.
  void resumeInChild() noexcept {
    for (const std::weak_ptr<EngineBody>& each : all_) {
      const std::shared_ptr<EngineBody> body = each.lock();
      if (!body || body->gate.isLost()) continue;
      // A child's processor time starts from zero.
      body->prolog.stopwatch.lastRuntime = 0;
      if (body->gate.isQuiet() && !body->prolog.scheduler().hasThreads()) continue;
      body->gate.markLost();
      lost_.push_back(body);
    }
    forking_.unlock();
  }

  /// Held throughout a fork, so that a child never finds another fork's preparations under way.
  std::mutex forking_;
  /// Guarded by the ProcessLock.
  std::vector<std::weak_ptr<EngineBody>> all_;
  std::vector<std::shared_ptr<EngineBody>> lost_;
};

}  // namespace

void carryAcrossForks(const std::shared_ptr<EngineBody>& body) {
  LiveEngines::instance().add(body);
}

}  // namespace orrery::api
