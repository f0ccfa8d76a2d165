// Only this file and code_space.cpp name asmjit, whose later releases rename much.
#pragma once

#include <asmjit/x86.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace orrery::native {

using Assembler = asmjit::x86::Assembler;
using Condition = asmjit::x86::CondCode;
using Gp = asmjit::x86::Gp;
using Label = asmjit::Label;
using Memory = asmjit::x86::Mem;
using Xmm = asmjit::x86::Xmm;

using asmjit::x86::negateCond, asmjit::x86::xmm;
using asmjit::x86::ptr, asmjit::x86::qword_ptr, asmjit::x86::qword_ptr_rel;

// NOLINTBEGIN(readability-identifier-naming): the processor's own names
using asmjit::x86::al, asmjit::x86::cl, asmjit::x86::eax, asmjit::x86::ecx, asmjit::x86::edx;
using asmjit::x86::r10, asmjit::x86::r11, asmjit::x86::r12, asmjit::x86::r13, asmjit::x86::r14;
using asmjit::x86::r15, asmjit::x86::r8, asmjit::x86::r9, asmjit::x86::rbp, asmjit::x86::rsp;
using asmjit::x86::rax, asmjit::x86::rbx, asmjit::x86::rcx, asmjit::x86::rdi, asmjit::x86::rdx;
using asmjit::x86::rsi, asmjit::x86::xmm0, asmjit::x86::xmm1;
// NOLINTEND(readability-identifier-naming)

using Address = const std::byte*;

/// Executable memory, within reach of a 32-bit jump. It is written through one mapping and run
/// through another. Code fills it from the bottom, and what seldom runs from the top.
///
/// Both are shared mappings, and stay shared after fork(). So a space that is older than a fork is
/// never written again, by either process.
class CodeSpace {
 public:
  /// Of so many bytes, or fewer if files may not be so large. Null if there is no memory for it.
  static std::unique_ptr<CodeSpace> make(std::size_t bytes);
  ~CodeSpace();
  CodeSpace(const CodeSpace&) = delete;
  CodeSpace& operator=(const CodeSpace&) = delete;

  std::size_t codeBytes() const { return bottom_; }
  bool contains(Address address) const { return address >= start_ && address < start_ + size_; }

  /// One piece of code on its way into the space, which has only one at a time. It knows where it
  /// will lie, so it can jump to any other.
  class Draft : private asmjit::ErrorHandler {
   public:
    explicit Draft(CodeSpace& space);

    Address here() const { return start_ + assembler.offset(); }
    void alignLoop();
    /// Puts bytes at the top of the space, and returns where they will be.
    Address addCold(std::span<const std::byte> bytes);
    /// Adds cold code that puts `argument` in rax, and jumps through the address in `slot`.
    Address addStub(const void* argument, Address slot);
    /// A jump that a later draft can redirect. Returns where its distance is.
    Address addPatchableJump(std::optional<Condition> condition, Address target);

    /// Writes the code, and makes the patchable jump lead to it if one is given. Other threads may
    /// be running that. False if the space is full or older than a fork.
    bool commit(Address jump = nullptr);

   private:
    void handleError(asmjit::Error /*error*/, const char* /*message*/,
                     asmjit::BaseEmitter* /*origin*/) override {
      failed_ = true;
    }

    CodeSpace& space_;
    Address start_;
    bool failed_ = false;

   public:
    Assembler& assembler;
  };

 private:
  CodeSpace() = default;

  Address start_ = nullptr;
  std::byte* writable_ = nullptr;
  std::size_t size_ = 0;
  /// The free part.
  std::size_t bottom_ = 0;
  std::size_t top_ = 0;
  std::uint64_t forks_ = 0;

  // The present draft's. They are here so that their memory is used again.
  asmjit::CodeHolder holder_;
  Assembler assembler_;
  /// Backward, as it grows down.
  std::vector<std::byte> cold_;
};

}  // namespace orrery::native
