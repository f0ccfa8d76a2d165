// Decides where a trace ends.
//
// Going on through a call, a return or a join makes one more copy of what follows, which profits
// from all that is known. Linking to a Version shares code, at the price of settling the state and
// forgetting most of it. So each place is copied for the first few paths that come to it, which are
// the hottest, and the rest link.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

/// A trace links at once when it has run so many instructions, taken so many exits or pushed so
/// many bytes since the last Version.
constexpr int kLongestTrace = 200;
constexpr int kDeepestTrace = 5;
constexpr int kMostPushed = 4096;
static_assert(2 * kMostPushed <= kUncheckedNativeBytes);

/// How many traces run through a join or a call. More do to keep a choice point virtual, and more
/// while there is little code: the first traces are the hottest, and may be all there will be.
constexpr int kCopies = 1;
constexpr int kCopiesUnderChoice = 2;
constexpr int kEarlyCopies = 3;
constexpr std::size_t kEarlyBytes = std::size_t{24} << 10;
/// In instructions, those for rare cases included.
constexpr int kLargestInlined = 160;
/// Of one instruction: for one continuation, and in all.
constexpr std::size_t kMostVersions = 3;
constexpr std::size_t kMostVersionsInAll = 24;

}  // namespace

/// Counts one more trace through this place, and returns whether that is one too many.
bool Emitter::isCopiedEnough(const Instruction* at, const Instruction* continuation) {
  const bool hasChoice = !state_.choices.empty() || state_.shallow;
  return cache_.countCopy(at, continuation) >
         kCopies + (hasChoice ? kCopiesUnderChoice : 0) +
             (cache_.space().codeBytes() < kEarlyBytes ? kEarlyCopies : 0);
}

const Instruction* Emitter::knownContinuation() {
  return std::bit_cast<const Instruction*>(value(state_.continuation).key);
}

void Emitter::arrive() {
  using enum Opcode;
  const Opcode opcode = at_->opcode;
  // A term that is half built has no place for a float to be boxed in, and the rest only lead on.
  if (infoOf(opcode).pushesCell() || infoOf(opcode).isStub() || opcode == Fail ||
      opcode == Proceed || opcode == Trust) {
    return;
  }
  if (length_ > kLongestTrace || depth_ > kDeepestTrace || state_.pushed > kMostPushed ||
      (at_->notes.joins && isCopiedEnough(at_, knownContinuation()))) {
    link(false);
  }
}

void Emitter::arriveAtEntry(const Instruction* call) {
  if (infoOf(at_->opcode).isStub()) return;
  // A generator's next choice point can take the place of the last, if it is made in this trace.
  if (call->notes.recurs && (!state_.spentSize || !state_.choices.empty())) {
    return link(call->opcode == Opcode::Execute);
  }
  // All uses of call/N share one instruction, so their continuations tell them apart.
  const bool isShared = infoOf(call->opcode).isStub();
  if (at_->notes.size > kLargestInlined ||
      isCopiedEnough(call, isShared ? knownContinuation() : nullptr)) {
    return link(false);
  }
  arrive();
}

/// Only the facts that a loop is likely to use, and to keep true.
Signature Emitter::describe(bool withContinuation) {
  Signature signature{.aboveFence = state_.aboveFence, .shallow = state_.shallow};
  if (withContinuation) signature.continuation = knownContinuation();
  for (std::size_t index = 0; index < kX.size(); ++index) {
    if (state_.x[index] == 0) continue;
    const Value& known = value(state_.x[index]);
    if (known.is(types::kSmall) || known.is(types::kFloat) || known.is(kReference)) {
      signature.x[index] = {known.types, known.isUnbound(), known.is(kReference) && known.young,
                            known.isUnboxed()};
    }
  }
  return signature;
}

Emitter::Versions Emitter::versionsHere() const {
  Versions versions;
  for (const std::span<const Version> some : {cache_.versionsAt(at_), std::span(versions_)}) {
    for (const Version& version : some) {
      if (version.at == at_ && version.signature.shallow == state_.shallow) {
        versions.push_back(version);
      }
    }
  }
  return versions;
}

/// What a version must take for granted to be worth linking to. A small loop gets one for each call
/// site. Each new one for a site takes less for granted than those before it, so there are few.
Signature Emitter::wantedOf(const Versions& versions, bool isLoop) {
  const Signature plain{.aboveFence = state_.shallow, .shallow = state_.shallow};
  if (!isLoop || versions.size() >= kMostVersionsInAll) return plain;
  Signature wanted = describe(at_->notes.size <= kLargestInlined);
  std::size_t earlier = 0;
  for (const Version& version : versions) {
    const Signature& taken = version.signature;
    if (taken == plain || taken.continuation != wanted.continuation) continue;
    if (++earlier == kMostVersions) return plain;
    wanted = wanted.meet(taken);
  }
  return wanted;
}

/// Jumps to the best version that will do, or else goes on with a new one.
void Emitter::link(bool isLoop) {
  touched_ = pinned_ = 0;
  settleStack();
  const Versions versions = versionsHere();
  const Signature known = describe(true);
  const Signature wanted = wantedOf(versions, isLoop);
  const Version* best = nullptr;
  for (const Version& version : versions) {
    const Signature& taken = version.signature;
    if (!taken.accepts(known) || !wanted.accepts(taken)) continue;
    if (best == nullptr || best->signature.accepts(taken)) best = &version;
  }
  settle(best != nullptr ? best->signature : wanted);
  if (best != nullptr) {
    a_.jmp(best->code);
    ended_ = true;
    return;
  }
  if (isLoop) draft_.alignLoop();
  begin(wanted);
}

/// Starts a version at the present instruction.
void Emitter::begin(const Signature& signature) {
  versions_.push_back({at_, signature, draft_.here()});
  state_ = {};
  owners_ = {};
  length_ = depth_ = 0;
  state_.aboveFence = signature.aboveFence;
  state_.shallow = signature.shallow;
  state_.continuation = signature.continuation != nullptr
                            ? address(signature.continuation)
                            : inMemory(Home::Machine, offsetof(Machine, CP));
  for (int index = 0; index < kTracked; ++index) {
    if ((at_->notes.live >> index & 1) == 0) continue;
    if (index >= std::ssize(kX)) {
      state_.x[index] = inMemory(Home::Machine, offsetOfX(index));
      continue;
    }
    const Signature::Fact& fact = signature.x[index];
    state_.x[index] =
        make({.types = fact.types, .dereferenced = fact.unbound, .young = fact.young});
    place(state_.x[index], fact.unboxed ? Value::kFirstFloat + index : index);
  }
  touched_ = pinned_ = 0;
}

/// Goes to whatever native code the instruction has when the time comes.
void Emitter::jumpTo(const Instruction* instruction) {
  settle({});
  a_.mov(rax, instruction);
  emitJumpToInstruction(a_);
  ended_ = true;
}

}  // namespace orrery::native
