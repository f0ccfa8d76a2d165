// Only this file and code_space.cpp name asmjit, whose later releases rename much.
#pragma once

#include <asmjit/x86.h>

#include <memory>
#include <stdexcept>

namespace orrery::native {

using Assembler = asmjit::x86::Assembler;
using Condition = asmjit::x86::CondCode;
using Gp = asmjit::x86::Gp;
using Label = asmjit::Label;
using Memory = asmjit::x86::Mem;
using Xmm = asmjit::x86::Xmm;

using asmjit::x86::negateCond;
using asmjit::x86::ptr, asmjit::x86::qword_ptr;

// NOLINTBEGIN(readability-identifier-naming): the processor's own names
using asmjit::x86::al, asmjit::x86::cl, asmjit::x86::eax, asmjit::x86::ecx, asmjit::x86::edx;
using asmjit::x86::r10, asmjit::x86::r11, asmjit::x86::r12, asmjit::x86::r13, asmjit::x86::r14;
using asmjit::x86::r15, asmjit::x86::r8, asmjit::x86::r9, asmjit::x86::rbp, asmjit::x86::rsp;
using asmjit::x86::rax, asmjit::x86::rbx, asmjit::x86::rcx, asmjit::x86::rdi, asmjit::x86::rdx;
using asmjit::x86::rsi, asmjit::x86::xmm0, asmjit::x86::xmm1;
// NOLINTEND(readability-identifier-naming)

/// Executable memory. It is written through one mapping and run through another.
///
/// Both are shared mappings, and stay shared after fork(). So an arena that is older than a fork is
/// never written again, by either process, and lives only as long as some code in it. An arena that
/// cannot grow, as under `ulimit -f`, gives way to a new one too.
class CodeSpace {
 public:
  CodeSpace();

  /// One piece of code on its way into the space.
  class Draft : private asmjit::ErrorHandler {
   public:
    explicit Draft(CodeSpace& space) : space_(space) {
      holder_.init(asmjit::Environment::host());
      holder_.setErrorHandler(this);
      holder_.attach(&assembler);
    }

    void alignLoop() { assembler.align(asmjit::AlignMode::kCode, 16); }

    /// Null if the code could not be assembled, or there is no memory for it. It owns the code.
    std::shared_ptr<void> finish() {
      std::shared_ptr<void> code = failed_ ? nullptr : space_.add(holder_);
      start_ = code.get();
      return code;
    }
    const void* addressOf(Label label) const {
      return static_cast<const std::byte*>(start_) + holder_.labelOffsetFromBase(label);
    }

   private:
    void handleError(asmjit::Error /*error*/, const char* /*message*/,
                     asmjit::BaseEmitter* /*origin*/) override {
      failed_ = true;
    }

    CodeSpace& space_;
    asmjit::CodeHolder holder_;
    void* start_ = nullptr;
    bool failed_ = false;

   public:
    Assembler assembler;
  };

 private:
  std::shared_ptr<void> add(asmjit::CodeHolder& holder);

  // Guarded by the ProcessLock.
  std::shared_ptr<asmjit::JitRuntime> arena_;
  std::uint64_t forks_;
};

}  // namespace orrery::native
