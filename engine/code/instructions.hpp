// The instruction set. The opcodes, the compiler's knowledge of operands, the dispatch table, the
// native emitters' dispatch and the disassembler all derive from this table.
//
// The layout names the operands a, b and c, then k, then whether there is a target:
//   a b c   i  X register read     o  X register written    y  frame slot    n  number
//   k       c  constant   n  number   s  site   e  arithmetic function   b  builtin
//           w  switch table   p  predicate   m  module
//   target  t  a later instruction    p  predicate
//
// The next two columns are OpcodeInfo's Flow and Group. No code relies on the order of the rows.
//
// Those that evaluate terms, order them or name a list do so in their own dialect.
//
// An instruction may replace a register that it reads by its dereferenced value. Unifications
// backtrack when they fail. Tests, named If..., go on when they hold and otherwise jump.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/terms/cell.hpp"
#include "engine/terms/dialects.hpp"
#include "engine/terms/slack.hpp"

// clang-format off
#define ORRERY_INSTRUCTIONS(OP)                                                                    \
  /* Moving */                                                                                     \
  OP(Move,          "oi---", Sets, Other)  /* a = b */                                             \
  OP(Load,          "oy---", Sets, Other)  /* a = slot b */                                        \
  OP(Save,          "iy---", Next, Other)  /* slot b = a */                                        \
  OP(Constant,      "o--c-", Sets, Other)  /* a = k */                                             \
  OP(Field,         "oi-n-", Sets, Other)  /* a = the cell k bytes from b, tag included */         \
  /* Building: a term is laid out flat, and pushed on the heap cell by cell */                     \
  OP(Variable,      "o----", Sets, Push)   /* a = a new variable */                                \
  OP(NewTerm,       "o--n-", Next, Other)  /* a = the next cell, with tag k */                     \
  OP(BindNew,       "i--n-", Next, Other)  /* bind the unbound a to the next cell, tag k */        \
  OP(PushConstant,  "---c-", Next, Push)   /* push k: a constant, a header or raw bits */          \
  OP(PushPointer,   "---n-", Next, Push)   /* push a pointer k bytes ahead, tag included */        \
  OP(PushVariable,  "o----", Next, Push)   /* push a new variable, and keep it in a */             \
  OP(PushValue,     "i----", Next, Push)   /* push a */                                            \
  OP(PushSlot,      "-y---", Next, Push)   /* push slot b */                                       \
  /* Unifying */                                                                                   \
  OP(GetConstant,   "i--c-", Next, Other)  /* unify a with k */                                    \
  OP(GetValue,      "ii---", Next, Other)  /* unify a with b */                                    \
  OP(GetList,       "i---t", Next, Other)  /* go on if a is a list cell, jump if unbound */        \
  OP(GetStructure,  "i--ct", Next, Other)  /* go on if a has functor k, jump if unbound */         \
  /* Testing */                                                                                    \
  OP(IfType,        "i-n-t", Next, Other)  /* a is of one of the Types c */                        \
  OP(IfList,        "i---t", Next, Other)  /* a is a list cell */                                  \
  OP(IfFunctor,     "i--ct", Next, Other)  /* a is a structure with functor k */                   \
  OP(IfConstant,    "i--ct", Next, Other)  /* a == k */                                            \
  OP(IfNotConstant, "i--ct", Next, Other)  /* a \== k */                                           \
  OP(IfOrder,       "iin-t", Next, Other)  /* the terms a and b are in one of Relations c */       \
  OP(IfCompare,     "iin-t", Next, Other)  /* so are the values of a and b */                      \
  OP(IfCompareWith, "i-nct", Next, Other)  /* so are the value of a and the integer k */           \
  OP(IfMayUnify,    "ii--t", Next, Other)  /* a and b are not two different constants */           \
  OP(IfSame,        "ii--t", Next, Other)  /* a and b, after IfMayUnify, are one cell */           \
  OP(Switch,        "i--wt", Ends, Other)  /* jump by a's constant or functor, else to t */        \
  /* Arithmetic: operands are evaluated first if they are not numbers */                           \
  OP(Evaluate,      "oi---", Next, Number) /* a is b */                                            \
  OP(AddConstant,   "oi-c-", Next, Number) /* a is b + k */                                        \
  OP(Add,           "oiie-", Next, Number) /* a is b + c */                                        \
  OP(Subtract,      "oiie-", Next, Number) /* a is b - c */                                        \
  OP(Multiply,      "oiie-", Next, Number) /* a is b * c */                                        \
  OP(Divide,        "oiie-", Next, Number) /* a is b / c, as a float */                            \
  OP(DivideExactly, "oiie-", Next, Number) /* the same, but an integer if that is exact */         \
  OP(Quotient,      "oiie-", Next, Number) /* a is b // c */                                       \
  OP(Remainder,     "oiie-", Next, Number) /* a is b rem c */                                      \
  OP(Modulo,        "oiie-", Next, Number) /* a is b mod c */                                      \
  OP(BitAnd,        "oiie-", Next, Number) /* a is the bits in both b and c */                     \
  OP(BitOr,         "oiie-", Next, Number) /* a is the bits in either */                           \
  OP(BitXor,        "oiie-", Next, Number) /* a is xor(b, c) */                                    \
  OP(ShiftLeft,     "oiie-", Next, Number) /* a is b << c */                                       \
  OP(ShiftRight,    "oiie-", Next, Number) /* a is b >> c */                                       \
  OP(Minimum,       "oiie-", Next, Number) /* a is min(b, c) */                                    \
  OP(Maximum,       "oiie-", Next, Number) /* a is max(b, c) */                                    \
  OP(Absolute,      "oiie-", Next, Number) /* a is abs(b) */                                       \
  OP(Negate,        "oiie-", Next, Number) /* a is -b */                                           \
  OP(BitNot,        "oiie-", Next, Number) /* a is the bits not in b */                            \
  OP(SquareRoot,    "oiie-", Next, Number) /* a is sqrt(b) */                                      \
  OP(Apply,         "oiie-", Next, Number) /* a is k(b, c), or k(b), or k */                       \
  /* Builtins that need no call */                                                                 \
  OP(FunctorOf,     "ooi--", Next, Other)  /* a, b = name and arity of the bound term c */         \
  OP(ArgumentOf,    "oiib-", Next, Other)  /* arg(b, c, a) */                                      \
  OP(Skeleton,      "oiib-", Next, Other)  /* functor(a, b, c), for a new a */                     \
  OP(ArgumentsOf,   "oi---", Next, Other)  /* b =.. [_|a], for a structure b and a new a */        \
  OP(Compose,       "oiib-", Next, Other)  /* a =.. [b|c], for a new a */                          \
  OP(OrderOf,       "oii--", Next, Other)  /* compare(a, b, c) */                                  \
  OP(Inline,        "iiib-", Next, Other)  /* the builtin k, on its first few of a, b, c */        \
  /* Procedures */                                                                                 \
  OP(Allocate,      "n----", Next, Other)  /* push a frame of a slots, with E and CP */            \
  OP(Deallocate,    "-----", Next, Other)  /* restore E and CP */                                  \
  OP(Call,          "---sp", Next, Other)  /* call, and return to the next instruction */          \
  OP(Execute,       "----p", Ends, Other)  /* call, and return to CP */                            \
  OP(Proceed,       "-----", Ends, Other)  /* return to CP; a is 0 if nothing can wake */          \
  OP(Jump,          "----t", Ends, Other)                                                          \
  OP(Reserve,       "-----", Next, Other)  /* restore the slack of the heap and the stack */       \
  OP(Wake,          "---s-", Next, Other)  /* run the goals of attributed variables bound */       \
  /* Choices */                                                                                    \
  OP(Try,           "n--st", Next, Other)  /* push a choice point that saves a registers */        \
  OP(Retry,         "n--st", Next, Other)  /* restore the state from it; set its target */         \
  OP(Trust,         "n--s-", Next, Other)  /* restore the state from it, and pop it */             \
  OP(Mark,          "o----", Sets, Other)  /* a = the level of the newest choice point */          \
  OP(MarkBelow,     "o----", Sets, Other)  /* a = the level of the one before */                   \
  OP(Level,         "oi---", Next, Other)  /* a = the highest true level that is at most b */      \
  OP(Cut,           "i--s-", Next, Other)  /* discard the choice points above level a */           \
  OP(Pop,           "-----", Next, Other)  /* discard the newest, which this clause pushed */      \
  OP(SoftCut,       "i----", Next, Other)  /* disable the choice point at level a */               \
  OP(Fail,          "-----", Ends, Other)                                                          \
  /* The whole code of predicates that are not compiled, and of the machine's own stubs */         \
  OP(Prepare,       "---p-", Ends, Stub)   /* resolve and compile k, and call it again */          \
  OP(Qualify,       "---p-", Ends, Stub)   /* add link k's module to its meta-arguments */         \
  OP(Foreign,       "---b-", Next, Stub)   /* the builtin k, on the argument registers */          \
  OP(MetaCall,      "n--m-", Ends, Stub)   /* call/N with a arguments, in module k */              \
  OP(Scan,          "---p-", Ends, Stub)   /* try the clauses of k through its table */            \
  OP(Rescan,        "---s-", Ends, Stub)   /* the alternative of a choice point of Scan */         \
  OP(Resume,        "-----", Ends, Stub)   /* go back into a clause that Wake or Cut left */       \
  OP(Stop,          "n--s-", Ends, Stub)   /* the query has an answer (a is 1), or no more */      \
  OP(End,           "-----", Ends, Stub)   /* never runs; k is the Code that it closes */
// clang-format on

namespace orrery {

struct Builtin;
struct Code;
struct Evaluable;
struct Predicate;
struct Site;
class SwitchTable;

enum class Opcode : std::uint8_t {
#define ORRERY_ENUMERATE(name, ...) name,
  ORRERY_INSTRUCTIONS(ORRERY_ENUMERATE)
#undef ORRERY_ENUMERATE
};

struct OpcodeInfo {
  enum Flow : std::uint8_t {
    Next,  // may go on to the next instruction
    Sets,  // does, and only sets its result, so it can be removed if that is not used
    Ends,  // never does
  };
  enum Group : std::uint8_t {
    Other,
    Push,    // pushes one cell on the heap, in its slack
    Number,  // is a step of is/2: its result is a number, and its errors name that predicate
    Stub,    // is never made by the compiler
  };
  std::string_view name;
  std::string_view layout;
  Flow flow;
  Group group;

  bool pushesCell() const { return group == Push; }
  bool isArithmetic() const { return group == Number; }
  bool isStub() const { return group == Stub; }
  char constantKind() const { return layout[3]; }
  bool jumps() const { return layout[4] == 't'; }
  bool calls() const { return layout[4] == 'p'; }
};

inline constexpr std::array kOpcodes = {
#define ORRERY_DESCRIBE(name, layout, flow, group) \
  OpcodeInfo{#name, layout, OpcodeInfo::flow, OpcodeInfo::group},
    ORRERY_INSTRUCTIONS(ORRERY_DESCRIBE)
#undef ORRERY_DESCRIBE
};

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

/// A set of types, one bit for each tag. No term is a header, so that bit stands for floats, and
/// the bit of boxes for big integers. The other boxes have two more.
namespace types {
constexpr unsigned of(Tag tag) { return 1U << static_cast<unsigned>(tag); }
inline constexpr unsigned kAny = 0x3FF;
inline constexpr unsigned kVariable = of(Tag::Reference) | of(Tag::Attributed);
inline constexpr unsigned kBound = kAny & ~kVariable;
inline constexpr unsigned kCompound = of(Tag::List) | of(Tag::Structure);
inline constexpr unsigned kFloat = of(Tag::Header);
inline constexpr unsigned kFraction = 0x100;
inline constexpr unsigned kOtherBox = 0x200;
inline constexpr unsigned kBoxed = of(Tag::Box) | kFloat | kFraction | kOtherBox;
inline constexpr unsigned kSmall = of(Tag::Integer);
inline constexpr unsigned kInteger = kSmall | of(Tag::Box);
inline constexpr unsigned kNumber = kInteger | kFraction | kFloat;
inline constexpr unsigned kAtomic = kNumber | kOtherBox | of(Tag::Atom);
constexpr unsigned of(BoxKind kind) {
  if (kind == BoxKind::Float) return kFloat;
  if (kind < BoxKind::Rational) return of(Tag::Box);
  return kind == BoxKind::Rational ? kFraction : kOtherBox;
}
}  // namespace types

/// A set of outcomes of a comparison.
namespace relations {
inline constexpr unsigned kLess = 1;
inline constexpr unsigned kEqual = 2;
inline constexpr unsigned kGreater = 4;
inline constexpr unsigned kAny = 7;
inline constexpr unsigned kUnequal = kLess | kGreater;
template <class Value>
constexpr unsigned between(Value left, Value right) {
  return 1U << (static_cast<int>(left >= right) + static_cast<int>(left > right));
}
constexpr unsigned mirrored(unsigned set) {
  return (set & kEqual) | (set & kLess) << 2 | (set & kGreater) >> 2;
}
}  // namespace relations

/// Instructions have one size, so the compiler's typed list is also the code that runs.
struct Instruction {
  union Constant {
    Cell cell;
    std::int64_t number;
    const Site* site;
    const Evaluable* evaluable;
    const Builtin* builtin;
    const SwitchTable* table;
    Predicate* predicate;
    Code* code;
  };

  /// What the native compiler keeps here; see engine/native/survey.hpp.
  struct Notes {
    /// Of the first X registers, those that hold something when this instruction starts.
    std::uint16_t live = 0;
    /// Of the whole Code, in instructions, up to a limit. It is 0 until the notes are made.
    std::uint16_t size = 0;
    /// Paths meet here.
    bool joins = false;
    /// It calls the predicate that it is in.
    bool recurs = false;
    /// How often native code was wanted here, and there was none.
    std::int16_t heat = 0;
  };

  // The emulator tells the native compiler which instructions have had to follow a reference.
  bool hasMetReference() const { return (readMarks() & 1) != 0; }
  void noteReference() const {
    if (!hasMetReference()) __atomic_store_n(&marks, readMarks() | 1, __ATOMIC_RELAXED);
  }
  /// It is one engine's, while that runs a snapshot's native code, which must not come to know it.
  bool isPrivate() const { return (readMarks() & 2) != 0; }
  void setPrivate(bool isSo) const { marks = (marks & ~2) | (isSo ? 2 : 0); }
  DialectId dialect() const { return static_cast<DialectId>(readMarks() >> 2); }
  void setDialect(DialectId dialect) const { marks = static_cast<std::uint8_t>(dialect) << 2; }
  std::uint8_t readMarks() const { return __atomic_load_n(&marks, __ATOMIC_RELAXED); }

  /// Of IfCompare and IfCompareWith: the relation that their errors name. It is in the operand that
  /// is spare, since `c` may have been mirrored or negated.
  unsigned writtenRelation() const {
    return opcode == Opcode::IfCompare ? static_cast<unsigned>(k.number) : b;
  }

  /// Shows the X registers that have a role in the layout: 'i' or 'o'.
  template <class Visit>
  void forEachRegister(char role, Visit visit) const {
    const std::string_view layout = infoOf(opcode).layout;
    if (layout[0] == role) visit(a);
    if (layout[1] == role) visit(b);
    if (layout[2] == role) visit(c);
  }

  /// The emulator's code for this instruction, and perhaps for those that follow it.
  const void* handler = nullptr;
  Opcode opcode = Opcode::End;
  /// Whether it has met a reference, whether it is private, and above those its dialect.
  mutable std::uint8_t marks = 0;
  std::uint16_t a = 0;
  std::uint16_t b = 0;
  std::uint16_t c = 0;
  Constant k = {};
  union {
    const Instruction* target = nullptr;
    Predicate* callee;
  };
  /// Where native code goes to reach this instruction.
  const void* native = nullptr;
  mutable Notes notes = {};
};

}  // namespace orrery
