#pragma once

#include "engine/program/database.hpp"

namespace orrery {

class NativeCompiler;

/// Code and predicates that every machine of an engine uses.
struct Stubs {
  /// Fills in the code, which must be empty.
  Stubs(Code& code, Database& database, NativeCompiler* native);

  /// Null when all code is emulated.
  NativeCompiler* native;
  const Instruction *answer, *noMore, *fail, *proceed, *resume, *disabled, *close, *rescan;
  Predicate *call, *callBody, *catcher, *cleaner, *runCleanup, *wake, *warnUnknown;
};

}  // namespace orrery
