// What the machine knows of the back end that compiles hot code to the processor's instructions.
//
// Native code is a faster way to run the same Instructions, on the same frames and choice points.
// Continuations and alternatives stay Instruction addresses, so the collector, the scheduler and
// exceptions never learn of it. It holds only fast paths: for anything rare it stores its registers
// and lets the emulator run that instruction, which comes back at the next call or return.
#pragma once

#include <memory>

#include "engine/code/code.hpp"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace orrery {

class Machine;
struct Statistics;

class NativeCompiler {
 public:
  virtual ~NativeCompiler() = default;

  /// Defined in engine/native/, if that is built. Null where executable memory is refused.
  static std::unique_ptr<NativeCompiler> make(Statistics& statistics);

  /// There are no entries if executable memory runs out. Many threads may compile at once.
  virtual NativeEntries compile(Code& code) = 0;

  /// Runs native code from P, and returns with P at an instruction for the emulator.
  virtual void run(Machine& machine) = 0;

  // ThreadSanitizer cannot see native code load a predicate's entry. These tell it that what was
  // written before instructions were published is visible to whoever comes out of native code.
#ifdef __SANITIZE_THREAD__
  void notePublished() { __tsan_release(this); }
  void noteLeft() { __tsan_acquire(this); }
#else
  void notePublished() {}
  void noteLeft() {}
#endif

  /// The `native` of an instruction whose Code is not compiled: `exit`, or for a builtin, a table
  /// or call/N, code that runs it without the emulator.
  virtual const void* sharedCodeFor(const Instruction& instruction) const = 0;

  const void* exit = nullptr;
};

}  // namespace orrery
