// Code that all native predicates share.
#pragma once

#include "engine/native/conventions.hpp"

namespace orrery::native {

struct Fragments {
  /// Leaves for the emulator, at the Instruction in rax.
  const void* exit;
  /// Fails into B, which lies on the level in rax, and that is at or below the fence.
  const void* fence;
  /// Has the machine run the Instruction in rax, and goes on wherever that leads.
  const void* callOut;
  /// Called with two different, dereferenced terms in rdx and rcx. Each gives kTrouble in eax if
  /// the emulator must try instead.
  const void* unify;      // 0, or 1 if they do not unify; neither is a variable
  const void* identical;  // kEqual, or another relation
  const void* compare;    // one of the relations
  static constexpr int kTrouble = 8;
};

enum class PairWalk : std::uint8_t { Unify, Identical, Compare };

/// Walks two small, plain terms. Others go to `general`, which has the same convention.
void emitPairWalk(Assembler& a, PairWalk walk, Label general);

/// The last X register in the processor is needed as a scratch register.
inline constexpr int kMostMetaCallArguments = kX.size() - 1;

/// The body of the MetaCall in rax, for a closure that was called lately. Others go to `callOut`.
void emitMetaCall(Assembler& a, int arguments, Label callOut);

}  // namespace orrery::native
