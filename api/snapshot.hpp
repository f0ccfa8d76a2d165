// What stands behind a Snapshot.
#pragma once

#include <memory>

#include "api/host/host_predicates.hpp"
#include "builtins/common/prolog_system.hpp"

namespace orrery::api {

struct SnapshotBody {
  /// For an engine that is given no pool. Null if it asks for more workers than the snapshot has.
  SharedThreads* threadsFor(unsigned workers) const;

  // The program's builtins are these rows, which must therefore be destroyed after it.
  HostPredicates::Definitions hosts;
  std::unique_ptr<PrologSystem> prolog;
  std::shared_ptr<SharedThreads> threads;
  std::size_t namelessTexts;
};

}  // namespace orrery::api
