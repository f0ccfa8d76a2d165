#pragma once

#include "engine/program/database.hpp"

namespace orrery {

class NativeCompiler;

/// Code and predicates that every machine of an engine uses.
struct Stubs {
  Stubs(Database& database, NativeCompiler* native);

  Code code{nullptr};
  const Instruction *answer, *noMore, *fail, *proceed, *resume, *disabled, *close, *rescan;
  Predicate *call, *callBody, *catcher, *cleaner, *runCleanup, *wake, *warnUnknown;
};

}  // namespace orrery
