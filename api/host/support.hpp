// The builtins through which Prolog works for its host. They are the same rows in every engine, and
// find theirs with EngineBody::of.
#pragma once

#include <utility>

#include "engine/task/context.hpp"

namespace orrery::api {

/// '$host_facts': adds the next few rows of the FactFeed, and succeeds if they were the last.
bool addSomeFacts(Context& context, const Cell* arguments);
/// '$host_load_error'(+File, +Line, +Message)
bool noteLoadError(Context& context, const Cell* arguments);

/// Points a variable at something while it lives.
template <class Target>
class ScopedPointer {
 public:
  ScopedPointer(Target*& pointer, Target* target)
      : pointer_(pointer), before_(std::exchange(pointer, target)) {}
  ~ScopedPointer() { pointer_ = before_; }
  ScopedPointer(const ScopedPointer&) = delete;
  ScopedPointer& operator=(const ScopedPointer&) = delete;

 private:
  Target*& pointer_;
  Target* before_;
};

}  // namespace orrery::api
