// Engines: queries that a program opens itself, and asks for one answer at a time. Each is a Search
// with stacks of its own, which runs inside the builtin that asks. library/control/engines.pl has
// the predicates.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "engine/runtime/search.hpp"

namespace orrery {

/// Only a due task may touch them.
struct Engines {
  struct Entry {
    explicit Entry(Runtime& runtime) : charge(runtime.storage) {}

    /// Null once it has no more answers.
    std::unique_ptr<Search> search;
    Charge charge;
  };

  std::map<std::int64_t, Entry> open;
  /// The innermost last.
  std::vector<std::int64_t> running;
  std::int64_t made = 0;
};

}  // namespace orrery
