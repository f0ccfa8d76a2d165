// Makes one *trace*: native code for the path that the machine is about to take.
//
// The emitter has the machine run one instruction at a time, and looks at the operands. It emits
// code for just that case, behind *guards* that leave by an Exit in any other. So a trace has no
// branches of its own, and can run through calls, returns and failures with all that it has learnt
// (state.hpp). An exit that turns hot gets a trace in its turn. Traces end by jumping to a Version,
// which keeps them from multiplying (linking.cpp).
//
// This is lazy basic-block versioning (Chevalier-Boisvert and Feeley, 2015), with exits that count
// as in TraceMonkey and LuaJIT. There is one emitter for each instruction, grouped as the
// emulator's bodies are.
#pragma once

#include <functional>

#include "engine/native/trace_cache.hpp"

namespace orrery::native {

/// The predicates whose changes have each cost a cache. Traces do not count on their entries.
using Changing = std::unordered_set<const Predicate*>;

class Emitter {
 public:
  /// `adopt` is to survey Code.
  Emitter(Machine& machine, TraceCache& cache, const Changing& changing,
          std::function<void(Code&)> adopt);

  /// Whether the instruction at P can be traced now: a call cannot, once the fuel has run out.
  static bool canFollow(const Machine& machine);
  /// From the exit by which the machine has just come, or if that is null from anywhere. What the
  /// machine throws meanwhile is left in `thrown`. False if the cache can take no more.
  bool trace(Exit* start, std::exception_ptr& thrown);

 private:
  using Kind = Exit::Kind;
  using Fragment = Address Fragments::Table::*;

  /// The loop of a dereference, which is put after the trace.
  struct Detour {
    Label start, back;
    Gp term;
  };

  template <Opcode>
  void emit();

  // emitter.cpp: following the machine, and leaving the trace.

  void translate();
  void enter(const Instruction* instruction);
  /// Has the machine run the instruction, once. Returns whether it went on to the next.
  bool step();
  /// For an instruction whose work on the machine the emitter has done itself.
  void goTo(const Instruction* next);
  Cell seen(int index) const { return machine_.deref(machine_.X[index]); }
  Cell pastReferences(Cell term) const;
  bool meetsAttributes(Cell term) const { return machine_.deref(term).isAttributed(); }
  bool hasOperandWithAttributes() const;
  /// With no condition, it is always taken.
  void exitIf(std::optional<Condition> condition, Kind kind, const Instruction* at);
  void restartIf(Condition condition) { exitIf(condition, Kind::Restart, at_); }
  void slowIf(Condition condition) { exitIf(condition, Kind::Slow, at_); }
  /// Goes where the machine goes: on if the condition holds, or else to the target or to failure.
  void branch(Condition holds);
  /// The same, when the outcome is known.
  void branch(bool holds);
  const Instruction* otherwise() const;
  void endForNow(const Instruction* at);
  /// Calls function(machine, NativeFrame::registers, datum), and leaves its result in rax. All that
  /// the trace has put off stays so.
  void callKeepingState(const void* function, const void* datum);
  void callOut();
  void callOut(Fragment fragment);
  void callFragment(Fragment fragment);
  Memory slotOf(Fragment fragment) const;

  // values.cpp: where values are.

  Value& value(ValueId id) { return state_.values[id]; }
  ValueId make(Value made);
  ValueId constant(Cell cell);
  ValueId address(const Instruction* instruction);
  ValueId inMemory(Home home, int offset);
  /// A new value, in a register that the caller is to fill.
  ValueId temporary(int preferred = Value::kNowhere);
  ValueId resolve(ValueId id);
  /// X[index], which may be the level of a virtual choice point.
  ValueId peek(int index);
  ValueId operand(int index);
  void define(int index, ValueId id);
  /// Lets go of the instruction's operands, whose registers the result may then take.
  void releaseOperands(int index);
  /// Calls `compute` with the register for the new X[index]. It may be that of an operand.
  void produce(int index, unsigned possible, const std::function<void(Gp)>& compute);
  void keepOnly(unsigned live);
  void sweep();
  int claim(int preferred);
  int claimForFloat();
  void evict(int where);
  /// Frees a register for the rest of the instruction.
  void clobber(Gp wanted);
  void place(ValueId id, int where);
  Gp hold(ValueId id);
  Memory homeOf(const Value& known) const;
  /// The cell so many bytes from where the value points, tag included.
  Memory cellAt(ValueId pointer, int distance);
  void load(Gp target, ValueId id);
  void loadFloat(Xmm target, ValueId id);
  void store(const Memory& target, ValueId id);
  void store(const Memory& target, std::uint64_t bits);
  void compare(Gp left, std::uint64_t bits);
  void compare(ValueId left, ValueId right);
  Memory nextCell();
  void box(ValueId id);
  void boxAll();
  /// Before the home of these values changes.
  void detach(ValueId id);
  void detach(Home home);

  // guards.cpp: finding out what values are.

  void dereference(Gp term, Cell raw);
  void dereferenceFully(Gp term);
  void emitDetours();
  /// Follows references, if `raw`, which is the value in the machine, or the past suggests any.
  ValueId follow(ValueId id, Cell raw);
  ValueId follow(int index);
  ValueId field(ValueId compound, int distance);
  Condition testTags(Gp term, unsigned accepted, unsigned possible);
  void requireTypes(ValueId id, unsigned accepted);
  void requireUnbound(ValueId id);
  /// That it is bound or unbound, as the term is.
  void requireLike(ValueId id, Cell term);
  void requireFloat(ValueId id);
  /// That it has the term's constant or functor.
  void requireKeyOf(ValueId id, Cell term);
  /// For a bound term. If it comes out otherwise at run time, the trace is left for `other`.
  bool testKey(ValueId id, Cell term, Cell key, const Instruction* other);
  bool requireClash(ValueId left, ValueId right, Cell first, Cell second);

  // settling.cpp: making good what has been left undone.

  void levelOf(Gp result, Gp entry);
  void refreshBoundary();
  void dropSpentChoice();
  void flushBindings();
  void settleStack();
  void keepSavedInPlace();
  void write(const VirtualFrame& frame, const Memory& header, const Memory& caller);
  void write(const VirtualChoice& choice, const Memory& header, const Memory& previous,
             const Memory& frame, bool inPlace);
  void settleHeap();
  void storeInMachine(ValueId id, int offset);
  /// Leaves in the processor only the first so many X registers.
  void settleRegisters(int kept, bool keepsContinuation);
  void settle(const Signature& signature);
  void shuffle(std::span<std::pair<int, int>> moves);

  // linking.cpp: where traces end.

  /// Room for those that linking.cpp allows, and for the plain ones.
  using Versions = State::Few<Version, 32>;

  bool isCopiedEnough(const Instruction* at, const Instruction* continuation);
  /// Null if CP is not known.
  const Instruction* knownContinuation();
  void arrive();
  void arriveAtEntry(const Instruction* call);
  Signature describe(bool withContinuation);
  Versions versionsHere() const;
  Signature wantedOf(const Versions& versions, bool isLoop);
  void link(bool isLoop);
  void begin(const Signature& signature);
  void jumpTo(const Instruction* instruction);

  // emit_terms.cpp

  /// A pointer to a cell that this trace pushes, with its tag in the offset.
  ValueId onHeapAt(int offset, Cell functor = {});
  ValueId beginTerm();
  void makeRoomForBinding();
  void trail(ValueId variable);
  void applyLinks();
  void forgetVariables(ValueId bound);
  void bind(ValueId variable, ValueId target);
  void getCompound(Cell key);
  void unifyVariables(ValueId left, ValueId right);
  void walkPair(Fragment fragment, ValueId left, ValueId right);
  void unifyCompounds(ValueId left, ValueId right);

  // emit_tests.cpp

  void ifKey(Cell key, bool holdsIfEqual);
  void ifSameConstant(ValueId left, ValueId right, bool holdsIfSo);
  void orderTerms(int first, int second);
  void ifIdentical(bool holdsIfSo);
  void searchCases(Gp key, std::span<const SwitchTable::Case> cases, const Instruction* taken,
                   Label found);

  // emit_arithmetic.cpp

  /// The last step of a computation, written as an address. It is taken once no guard is left, so
  /// its result may replace an operand. Claiming a register for that leaves all as they are.
  using Sum = Memory;

  ValueId integer(int index);
  bool seesIntegers() const;
  bool isExactFloat(Cell number) const;
  void callOutForNow(Fragment fragment = &Fragments::Table::callOut);
  void computeInMachine() { callOutForNow(&Fragments::Table::callArithmetic); }
  Xmm floating(int index, Xmm scratch);
  Xmm floating(Cell constant, Xmm scratch);
  void produceFloat(int index);
  void produceInteger(const Sum& sum);
  void onIntegers(const std::function<Sum(ValueId left, ValueId right)>& compute);
  void onCells(const std::function<void(Gp right)>& combine);
  void onFloats(const std::function<void(Xmm right)>& compute);
  Sum add(ValueId left, ValueId right);
  Sum add(Gp number, std::int32_t addend);
  void negate(Gp number);
  Sum divideByConstant(ValueId left, std::int32_t divisor, bool wantsQuotient);
  void divideInRegisters(ValueId left, ValueId right);
  void requireNoListName(Gp name);
  void divide(bool wantsQuotient);
  void shiftCount(ValueId count);
  void branchOn(unsigned accepted, bool onFloats);
  void compareNumbers(std::optional<Cell> given);

  // emit_calls.cpp

  void dropDeadFrames();
  void spendFuel();
  void requireEntry(const Predicate& callee, const Instruction* entry);
  void call(bool returns);
  void requireRoom();

  // emit_tables.cpp

  bool seesLookUp();
  void callLookUp();

  // emit_choices.cpp

  void pushChoice();
  void skipChoice();
  void popChoices(std::size_t kept);
  void backtrackVirtually();
  void undoTrail(Gp top, Gp entry, bool mayMeetAssignment);
  void restore();
  ValueId levelOfChoice(std::size_t number);
  void cutReal(std::optional<ValueId> given);

  Machine& machine_;
  TraceCache& cache_;
  const Changing& changing_;
  const std::function<void(Code&)> adopt_;
  CodeSpace::Draft draft_;
  Assembler& a_;

  State state_;
  /// The value in each register.
  std::array<ValueId, Value::kFirstFloat + kFloatRegisters> owners_ = {};
  /// The values and the registers that the present instruction has used. Neither is taken from it,
  /// so one that may use more than the eight registers must clear these as it goes.
  ValueSet touched_ = 0;
  unsigned pinned_ = 0;
  /// By value: when it was last used, in `length_`.
  std::array<std::uint16_t, kMostValues> lastUse_ = {};

  const Instruction* at_ = nullptr;
  const Instruction* next_ = nullptr;
  bool stepped_ = false;
  /// The machine has not done what the code does, so there is no more to see.
  bool diverged_ = false;
  bool ended_ = false;
  std::exception_ptr thrown_;
  // As in Exit.
  int length_ = 0;
  int depth_ = 0;
  int attempts_ = 0;

  std::vector<Detour> detours_;
  std::vector<Version> versions_;
  std::vector<std::byte> packed_;
  std::span<const std::byte> lastPacked_;
};

/// Starts the emitter of an instruction.
#define ORRERY_EMITTER(name) \
  template <>                \
  void Emitter::emit<Opcode::name>()

#define ORRERY_DECLARE_EMITTER(name, ...) ORRERY_EMITTER(name);
ORRERY_INSTRUCTIONS(ORRERY_DECLARE_EMITTER)
#undef ORRERY_DECLARE_EMITTER

}  // namespace orrery::native
