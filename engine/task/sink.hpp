#pragma once

#include <string_view>

namespace orrery {

/// Where text goes once it is due.
class Sink {
 public:
  virtual ~Sink() = default;
  /// Must not throw, but keep a failure for the builtin to raise.
  virtual void deliver(std::string_view bytes) = 0;
  virtual bool hasFailed() const = 0;

  /// Held text is delivered on trial, since the goals that wrote it were told that all went well.
  /// If it fails, the trial is undone and those goals run again. Calls do not nest: all but the
  /// first of each are ignored.
  virtual void beginTrial() = 0;
  virtual void endTrial(bool undo) = 0;
};

}  // namespace orrery
