// The only file that names asmjit, whose later releases rename much.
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
class CodeSpace {
 public:
  CodeSpace() : runtime_(&kParameters) {}

  /// One piece of code on its way into the space.
  class Draft : private asmjit::ErrorHandler {
   public:
    explicit Draft(CodeSpace& space) : space_(space) {
      holder_.init(space.runtime_.environment());
      holder_.setErrorHandler(this);
      holder_.attach(&assembler);
    }

    void alignLoop() { assembler.align(asmjit::AlignMode::kCode, 16); }

    /// Null if the code could not be assembled, or there is no memory for it.
    void* finish() {
      if (failed_ || space_.runtime_.add(&start_, &holder_) != asmjit::kErrorOk) return nullptr;
      return start_;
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

  void release(void* code) { runtime_.release(code); }

 private:
  static constexpr asmjit::JitAllocator::CreateParams kParameters{
      .options = asmjit::JitAllocatorOptions::kUseDualMapping, .blockSize = 1 << 20};

  asmjit::JitRuntime runtime_;
};

}  // namespace orrery::native
