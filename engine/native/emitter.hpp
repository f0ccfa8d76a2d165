// Translates one Code, an instruction at a time. The emitters are grouped as the emulator's bodies
// are: emit_terms.cpp, emit_arithmetic.cpp and emit_control.cpp.
//
// Between two places where it can be entered, native code tracks what each register holds, and
// leaves out the dereferences and tests that this makes needless. Since all else goes to the
// emulator, it may also assume that small integers gave a small integer, and that no goal has
// woken.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "engine/native/fragments.hpp"

namespace orrery::native {

/// What is known of a register.
struct Fact {
  /// If not, nothing else is known.
  bool dereferenced = false;
  unsigned types = types::kAny;
  Cell constant = {};

  static Fact of(unsigned possible) { return {true, possible}; }
  bool is(unsigned accepted) const { return dereferenced && (types & ~accepted) == 0; }
  bool mayBe(unsigned accepted) const { return !dereferenced || (types & accepted) != 0; }
};

struct Facts {
  static constexpr std::size_t kTracked = 24;

  void meet(const Facts& other);

  std::array<Fact, kTracked> registers = {};
  /// The alternative of the newest choice point, if this code has just set it.
  const Instruction* alternative = nullptr;
  /// Nothing but this code has run since it was entered at its start.
  bool fromEntry = false;
};

class Emitter {
 public:
  Emitter(CodeSpace& space, const Fragments& fragments, Code& code);

  /// Returns the native code, or null.
  std::shared_ptr<void> run();
  /// Once `run` has succeeded.
  NativeEntries entries() const;

 private:
  struct Place {
    Label label;
    Label entry;     // valid if code elsewhere can come here
    Label restored;  // of a Trust that can be skipped to: just after it
    int unseenJumps = 0;
    /// What the jumps so far agree on.
    std::unique_ptr<Facts> facts;
  };

  struct OutOfLine {
    Label label;
    const Instruction* at;
    Facts facts;
    std::function<void()> body;
  };

  template <Opcode>
  void emit();

  // emitter.cpp
  void survey();
  void enterPlace(Place& place);
  void translate();
  Place& placeOf(const Instruction* instruction) { return places_[instruction - code_.entry()]; }
  /// The label of a jump, which takes the present facts along.
  Label toward(const Instruction* target);
  /// The same, with one fact changed.
  Label toward(const Instruction* target, int index, Fact fact);
  Label failure();
  /// Has the emulator run the present instruction, or the one so many after it.
  Label emulator(int ahead = 0);
  void leave() { a_.jmp(emulator()); }
  void callOut();
  /// Emits code later, out of the way.
  Label outOfLine(std::function<void()> body);
  void emitOutOfLine();
  Label here();
  void backtrack(const Instruction* alternative);

  Fact& fact(int index);
  void forgetVariables();
  /// The processor's register that holds X[index]: its own, or else `scratch`, loaded.
  Gp use(int index, Gp scratch);
  /// Where to compute X[index], before `define`.
  static Gp target(int index, Gp scratch);
  void define(int index, Gp value, Fact known = {});
  void store(Memory place, std::uint64_t bits);
  void compare(Gp value, std::uint64_t bits, Gp scratch = rax);

  // emit_terms.cpp
  enum class Expect : bool { Bound, Unbound };
  Gp deref(int index, Gp scratch, Expect expect = Expect::Bound);
  /// Jumps to `unbound` for a variable, and otherwise goes on.
  Gp derefOr(int index, Gp scratch, const std::function<Label()>& unbound);
  void follow(int index, Gp value, Label unbound);
  void testTag(Gp value, Tag tag) { emitTagTest(a_, value, tag); }
  void bind(Gp variable, Gp value, const Fact& known);
  Memory nextCell();
  void settleHeapTop();
  void requireKey(Gp value, Tag tag, Label otherwise);
  void getCompound(Tag tag);
  void ifCompound(Tag tag);
  void ifConstant(bool equal);
  void unifyBound(Gp left, Gp right, Label done);
  void callFragment(const void* fragment, Gp left, Gp right);
  void searchCases(std::span<const SwitchTable::Case> cases, Label otherwise);
  void orderTerms(Gp left, Gp right, bool onlyEquality);

  // emit_arithmetic.cpp
  Gp integer(int index, Gp scratch);
  void loadFloat(int index, Xmm value, Gp scratch);
  void onIntegers(const std::function<void(Gp left, Gp right)>& compute);
  void onNumbers(const std::function<void(Gp left, Gp right)>& exact,
                 const std::function<void()>& inexact);
  void boxFloat();
  void divide(Gp left, Gp right);
  void shiftCount(Gp right);
  void compareFloats(const std::function<void()>& loadRight);
  void jumpUnless(unsigned accepted, bool onFloats);

  // emit_control.cpp
  void stackTop(std::size_t cells);
  void levelOf(Gp result, Gp entry);
  void setChoice();
  void defineLevel();
  void skipChoice();
  void restore();
  void cut();
  void jumpToInstruction();

  CodeSpace::Draft draft_;
  Assembler& a_;
  const Fragments& fragments_;
  Code& code_;
  std::vector<Place> places_;
  std::vector<OutOfLine> outOfLine_;
  std::unordered_map<const Instruction*, Label> failures_;
  std::vector<std::pair<const Instruction*, Label>> exits_;

  const Instruction* at_ = nullptr;
  Facts facts_;
  Fact untracked_;
  bool reachable_ = false;
  /// Cells pushed since H was last advanced.
  int pushed_ = 0;
};

/// Starts the emitter of an instruction.
#define ORRERY_EMITTER(name) \
  template <>                \
  void Emitter::emit<Opcode::name>()

#define ORRERY_DECLARE_EMITTER(name, ...) ORRERY_EMITTER(name);
ORRERY_INSTRUCTIONS(ORRERY_DECLARE_EMITTER)
#undef ORRERY_DECLARE_EMITTER

}  // namespace orrery::native
