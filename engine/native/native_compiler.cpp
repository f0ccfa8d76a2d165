// Decides when a trace is made, and keeps the caches of traces.
#include "engine/machine/native_compiler.hpp"

#include <atomic>
#include <mutex>

#include "engine/machine/emulator/emulator.hpp"
#include "engine/native/emitter.hpp"
#include "engine/process/cache_line.hpp"
#include "engine/process/process_lock.hpp"
#include "engine/task/shared_state.hpp"

namespace orrery {
namespace native {
namespace {

/// So many trips through the emulator cost about as much as making a trace.
constexpr int kHot = 24;
/// What a retired cache counts for, beside erased clauses.
constexpr std::size_t kGarbageInCache = 4096;
constexpr std::size_t kMostSharedRetired = 8;

/// Threads may lose each other's counts, which does no harm.
bool turnsHot(auto& heat, int threshold) {
  const int count = __atomic_load_n(&heat, __ATOMIC_RELAXED) + 1;
  __atomic_store_n(&heat, count < threshold ? count : 0, __ATOMIC_RELAXED);
  return count >= threshold;
}

class X86Compiler final : public NativeCompiler {
 public:
  X86Compiler(SharedState& shared, std::unique_ptr<Fragments> fragments)
      : statistics_(shared.statistics),
        isShared_(shared.isSnapshot),
        threshold_(shared.settings.native == NativeMode::Always ? 1 : kHot),
        fragments_(std::move(fragments)) {}

  void run(Machine& machine) override {
    if (machine.fuel.gauge < 0) return;
    Exit* exit = nullptr;
    if (hasCode(*machine.P)) {
      std::exception_ptr thrown;
      exit = fragments_->enter(&machine, &thrown);
      noteLeft();
      machine.fuel.spareQuanta = 0;
      if (thrown) std::rethrow_exception(thrown);
    }
    // A builtin may have ended the machine's use of a snapshot's code.
    if (machine.stubs.native == this && isWorthTracing(machine, exit)) trace(machine, exit);
  }

  const void* sharedCodeFor(const Instruction& instruction) const override {
    using enum Opcode;
    const Opcode opcode = instruction.opcode;
    if (opcode == MetaCall && instruction.a <= fragments_->metaCalls.size()) {
      return fragments_->metaCalls[instruction.a - 1];
    }
    if (opcode == Rescan) return fragments_->toRescan;
    const bool inMachine =
        opcode == Qualify || opcode == Scan || opcode == Foreign || opcode == MetaCall;
    return inMachine ? fragments_->toMachine : fragments_->toEmulator;
  }

  void noteEntryChanged(const Predicate& predicate) override {
    const std::lock_guard lock(mutex_);
    if (!cache_ || !cache_->reliesOn(predicate)) return;
    retireCache();
    changing_.insert(&predicate);
  }

  std::size_t garbageCount() const override { return garbage_.load(std::memory_order_relaxed); }

  void reclaim() override {
    const std::lock_guard lock(mutex_);
    if (retired_.empty()) return;
    retired_.clear();
    garbage_ = 0;
    ++epoch_;
  }

  /// Changes when a cache is retired or freed.
  std::uint64_t epoch() const { return epoch_.load(std::memory_order_relaxed); }

 private:
  bool hasCode(const Instruction& instruction) const {
    return __atomic_load_n(&instruction.native, __ATOMIC_ACQUIRE) != fragments_->toEmulator;
  }

  bool isWorthTracing(const Machine& machine, Exit* exit) const {
    if (!Emitter::canFollow(machine)) return false;
    if (exit == nullptr) {
      return !infoOf(machine.P->opcode).isStub() && turnsHot(machine.P->notes.heat, threshold_);
    }
    using enum Exit::Kind;
    return exit->kind == Later ||
           (exit->kind != Poll && exit->kind != Rare && turnsHot(exit->heat, threshold_));
  }

  /// One thread traces at a time, and the others go on in the emulator meanwhile.
  void trace(Machine& machine, Exit* exit) {
    const NoFork noFork;
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || refused_) return;
    std::exception_ptr thrown;
    try {
      if (cache_ && cache_->isFull()) retireCache();
      if (!cache_) openCache();
      if (refused_) return;
      const bool isNeeded = exit != nullptr
                                ? cache_->space().contains(exit->jump) && !exit->isPatched
                                : !hasCode(*machine.P);
      if (!isNeeded) return;
      Emitter emitter(machine, *cache_, changing_, [this](Code& code) { adopt(code); });
      if (!emitter.trace(exit, thrown)) retireCache();
    } catch (const std::bad_alloc&) {
      // The machine is between two instructions, and the emulator goes on from there.
    }
    if (thrown) std::rethrow_exception(thrown);
  }

  void openCache() {
    // So that retiring it cannot fail.
    retired_.reserve(retired_.size() + 1);
    cache_ = TraceCache::make(*fragments_);
    refused_ = !cache_;
  }

  void retireCache() {
    // Nobody can tell when a snapshot's traces are out of use, so in the end it keeps what it has.
    if (isShared_ && retired_.size() == kMostSharedRetired) {
      refused_ = true;
      return;
    }
    cache_->retire();
    retired_.push_back(std::move(cache_));
    garbage_ += kGarbageInCache;
    ++epoch_;
  }

  /// For Code that a trace enters for the first time.
  void adopt(Code& code) {
    using Grave = std::list<std::vector<Instruction>>;
    code.native = std::shared_ptr<Grave>(new Grave(1), [this, &code](Grave* made) {
      const std::unique_ptr<Grave> grave(made);
      // If it was never surveyed, this thread has the lock and has run out of memory.
      if (code.entry()->notes.size == 0) return;
      const std::lock_guard lock(mutex_);
      grave->front() = std::move(code.instructions);
      if (cache_) cache_->bury(*grave);
    });
    survey(code);
    if (code.compiled) ++statistics_.nativePredicates;
  }

  Statistics& statistics_;
  const bool isShared_;
  const int threshold_;
  const std::unique_ptr<Fragments> fragments_;
  std::atomic<std::uint64_t> epoch_{0};
  std::atomic<std::size_t> garbage_{0};

  alignas(kCacheLine) std::mutex mutex_;
  std::unique_ptr<TraceCache> cache_;
  std::vector<std::unique_ptr<TraceCache>> retired_;
  /// There is to be no other cache, as when there was no executable memory for one.
  bool refused_ = false;
  Changing changing_;
};

/// False if the machine stops there.
[[gnu::always_inline]] inline bool runInstruction(Machine& machine, Opcode opcode) {
  const Instruction*& P = machine.P;
  switch (opcode) {
    case Opcode::Inline: machine.inlineBuiltin(); return true;
    case Opcode::Apply: machine.apply(); return true;
    case Opcode::Evaluate: machine.arithmetic(); return true;
    case Opcode::Qualify: machine.qualify(*P->k.predicate); return true;
    case Opcode::Scan: machine.callThroughTable(); return true;
    case Opcode::Rescan: machine.rescan(); return true;
    case Opcode::Foreign: return machine.callForeign();
    case Opcode::MetaCall:
      if (machine.fuel.gauge <= 0) return false;
      P = machine.metaCall()->entry;
      --machine.fuel.gauge;
      return true;
    default: emulateOne(machine); return true;
  }
}

}  // namespace

template <Opcode kOpcode>
[[gnu::flatten]] const Instruction* runInMachine(Machine* machine, NativeFrame* frame) noexcept
    try {
  auto& compiler = static_cast<X86Compiler&>(*machine->stubs.native);
  compiler.noteLeft();
  machine->fuel.spareQuanta = 0;
  const std::uint64_t epoch = compiler.epoch();
  // The trace that has called may be outdated, or even freed, by what the instruction does.
  const Opcode opcode = kOpcode == Opcode::End ? machine->P->opcode : kOpcode;
  if (!runInstruction(*machine, opcode) || machine->fuel.gauge < 0 || compiler.epoch() != epoch ||
      machine->stubs.native != &compiler) {
    return nullptr;
  }
  const Instruction* next = machine->P;
  if (next->opcode == Opcode::Proceed && kOpcode != Opcode::Inline) return machine->CP;
  if (next->opcode == Opcode::Fail && machine->B->previous > machine->fence) {
    return machine->B->alternative;
  }
  return next;
} catch (...) {
  *frame->thrown = std::current_exception();
  return nullptr;
}

template const Instruction* runInMachine<Opcode::End>(Machine*, NativeFrame*) noexcept;
template const Instruction* runInMachine<Opcode::Inline>(Machine*, NativeFrame*) noexcept;
template const Instruction* runInMachine<Opcode::Evaluate>(Machine*, NativeFrame*) noexcept;
template const Instruction* runInMachine<Opcode::Foreign>(Machine*, NativeFrame*) noexcept;
template const Instruction* runInMachine<Opcode::Scan>(Machine*, NativeFrame*) noexcept;
template const Instruction* runInMachine<Opcode::Rescan>(Machine*, NativeFrame*) noexcept;

Exit* leaveTrace(Machine* machine, NativeFrame* frame, Exit* exit) noexcept {
  machine->stubs.native->noteLeft();
  State state;
  state.unpack(exit->state);
  materialize(state, *frame, *machine);
  machine->P = exit->at;
  if (exit->kind == Exit::Kind::Poll) ++machine->fuel.gauge;
  return exit;
}

}  // namespace native

std::unique_ptr<NativeCompiler> NativeCompiler::make(SharedState& shared) {
  std::unique_ptr<native::Fragments> fragments = native::Fragments::make(shared.atoms);
  return fragments ? std::make_unique<native::X86Compiler>(shared, std::move(fragments)) : nullptr;
}

}  // namespace orrery
