// What the machine knows of the back end that compiles hot paths to the processor's instructions.
//
// Native code is a faster way to run the same Instructions. Whenever it hands over to the machine,
// the registers, frames and choice points are as the emulator would have made them. Continuations
// and alternatives stay Instruction addresses, so the collector, the scheduler and exceptions never
// learn of it.
#pragma once

#include <memory>

#include "engine/code/code.hpp"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace orrery {

class Machine;
struct SharedState;

class NativeCompiler {
 public:
  virtual ~NativeCompiler() = default;

  /// Defined in engine/native/, if that is built. Null where executable memory is refused.
  static std::unique_ptr<NativeCompiler> make(SharedState& shared);

  /// Runs native code from P, or makes some if it is often wanted there. Returns with P at an
  /// instruction for the emulator.
  virtual void run(Machine& machine) = 0;

  /// The `native` of a new instruction: the way back to the emulator, or for a builtin, a table or
  /// call/N, code that runs it without the emulator.
  virtual const void* sharedCodeFor(const Instruction& instruction) const = 0;

  /// Puts out of use any native code that counts on the predicate's earlier entry.
  virtual void noteEntryChanged(const Predicate& predicate) = 0;
  /// As the Linker's namesakes, for the native code that is out of use.
  virtual std::size_t garbageCount() const = 0;
  virtual void reclaim() = 0;

  // ThreadSanitizer cannot see native code load a predicate's entry. These tell it that what was
  // written before instructions were published is visible to whoever comes out of native code.
#ifdef __SANITIZE_THREAD__
  void notePublished() { __tsan_release(this); }
  void noteLeft() { __tsan_acquire(this); }
#else
  void notePublished() {}
  void noteLeft() {}
#endif
};

}  // namespace orrery
