// The instruction set. The opcodes, the compiler's knowledge of operands, the dispatch table, the
// native emitters' dispatch and the disassembler all derive from this table.
//
// The layout names the operands a, b and c, then k, then whether there is a target:
//   a b c   i  X register read     o  X register written    y  frame slot    n  number
//   k       c  constant   n  number   s  site   e  arithmetic function   b  builtin
//           w  switch table   p  predicate   m  module
//   target  t  a later instruction    p  predicate
//
// An instruction may replace a register that it reads by its dereferenced value. Unifications
// backtrack when they fail. Tests, named If..., go on when they hold and otherwise jump.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/terms/cell.hpp"

// clang-format off
#define ORRERY_INSTRUCTIONS(OP)                                                                    \
  /* Moving */                                                                                     \
  OP(Move,          "oi---", Removable) /* a = b */                                                \
  OP(Load,          "oy---", Removable) /* a = slot b */                                           \
  OP(Save,          "iy---", Plain)     /* slot b = a */                                           \
  OP(Constant,      "o--c-", Removable) /* a = k */                                                \
  OP(Field,         "oi-n-", Removable) /* a = the cell k bytes from pointer b, tag included */    \
  /* Building: a term is laid out flat, and pushed on the heap cell by cell */                     \
  OP(Variable,      "o----", Removable) /* a = a new variable */                                   \
  OP(NewTerm,       "o--n-", Plain)     /* a = the next cell, with tag k */                        \
  OP(BindNew,       "i--n-", Plain)     /* bind the unbound a to the next cell, with tag k */      \
  OP(PushConstant,  "---c-", Plain)     /* push k: a constant, a header or raw bits */             \
  OP(PushPointer,   "---n-", Plain)     /* push a pointer k bytes ahead, tag included */           \
  OP(PushVariable,  "o----", Plain)     /* push a new variable, and keep it in a */                \
  OP(PushValue,     "i----", Plain)     /* push a */                                               \
  OP(PushSlot,      "-y---", Plain)     /* push slot b */                                          \
  /* Unifying */                                                                                   \
  OP(GetConstant,   "i--c-", Plain)     /* unify a with k */                                       \
  OP(GetValue,      "ii---", Plain)     /* unify a with b */                                       \
  OP(GetList,       "i---t", Plain)     /* go on if a is a list cell, jump if unbound */           \
  OP(GetStructure,  "i--ct", Plain)     /* go on if a has functor k, jump if unbound */            \
  /* Testing */                                                                                    \
  OP(IfType,        "i-n-t", Plain)     /* a is of one of the Types c */                           \
  OP(IfList,        "i---t", Plain)     /* a is a list cell */                                     \
  OP(IfFunctor,     "i--ct", Plain)     /* a is a structure with functor k */                      \
  OP(IfConstant,    "i--ct", Plain)     /* a == k */                                               \
  OP(IfNotConstant, "i--ct", Plain)     /* a \== k */                                              \
  OP(IfOrder,       "iin-t", Plain)     /* a and b, as terms, are in one of the Relations c */     \
  OP(IfCompare,     "iin-t", Plain)     /* so are the values of a and b */                         \
  OP(IfCompareWith, "i-nct", Plain)     /* so are the value of a and the integer k */              \
  OP(IfMayUnify,    "ii--t", Plain)     /* a and b are not two different constants */              \
  OP(IfSame,        "ii--t", Plain)     /* a and b, dereferenced by IfMayUnify, are one cell */    \
  OP(Switch,        "i--wt", Ends)      /* jump by a's constant or functor, or to the target */    \
  /* Arithmetic: operands are evaluated first if they are not numbers */                           \
  OP(Evaluate,      "oi---", Plain)     /* a is b */                                               \
  OP(AddConstant,   "oi-c-", Plain)     /* a is b + k */                                           \
  OP(Add,           "oiie-", Plain)     /* a is b + c */                                           \
  OP(Subtract,      "oiie-", Plain)     /* a is b - c */                                           \
  OP(Multiply,      "oiie-", Plain)     /* a is b * c */                                           \
  OP(Divide,        "oiie-", Plain)     /* a is b / c */                                           \
  OP(Quotient,      "oiie-", Plain)     /* a is b // c */                                          \
  OP(Remainder,     "oiie-", Plain)     /* a is b rem c */                                         \
  OP(Modulo,        "oiie-", Plain)     /* a is b mod c */                                         \
  OP(BitAnd,        "oiie-", Plain)     /* a is the bits in both b and c */                        \
  OP(BitOr,         "oiie-", Plain)     /* a is the bits in either */                              \
  OP(BitXor,        "oiie-", Plain)     /* a is xor(b, c) */                                       \
  OP(ShiftLeft,     "oiie-", Plain)     /* a is b << c */                                          \
  OP(ShiftRight,    "oiie-", Plain)     /* a is b >> c */                                          \
  OP(Minimum,       "oiie-", Plain)     /* a is min(b, c) */                                       \
  OP(Maximum,       "oiie-", Plain)     /* a is max(b, c) */                                       \
  OP(Absolute,      "oiie-", Plain)     /* a is abs(b) */                                          \
  OP(Negate,        "oiie-", Plain)     /* a is -b */                                              \
  OP(BitNot,        "oiie-", Plain)     /* a is the bits not in b */                               \
  OP(SquareRoot,    "oiie-", Plain)     /* a is sqrt(b) */                                         \
  OP(Apply,         "oiie-", Plain)     /* a is k(b, c), or k(b), or k */                          \
  /* Builtins that need no call */                                                                 \
  OP(FunctorOf,     "ooi--", Plain)     /* a, b = the name and arity of the bound term c */        \
  OP(ArgumentOf,    "oiib-", Plain)     /* arg(b, c, a) */                                         \
  OP(Skeleton,      "oiib-", Plain)     /* functor(a, b, c), for a new a */                        \
  OP(OrderOf,       "oii--", Plain)     /* compare(a, b, c) */                                     \
  OP(Inline,        "iiib-", Plain)     /* the builtin k, on as many of a, b and c as it takes */  \
  /* Procedures */                                                                                 \
  OP(Allocate,      "n----", Plain)     /* push a frame of a slots, which keeps E and CP */        \
  OP(Deallocate,    "-----", Plain)     /* restore E and CP */                                     \
  OP(Call,          "---sp", Plain)     /* call, and return to the next instruction */             \
  OP(Execute,       "----p", Ends)      /* call, and return to CP */                               \
  OP(Proceed,       "-----", Ends)      /* return to CP; a is 0 if nothing can have woken */         \
  OP(Jump,          "----t", Ends)                                                                 \
  OP(Reserve,       "-----", Plain)     /* restore the slack of the heap and the stack */          \
  OP(Wake,          "---s-", Plain)     /* run the goals of attributed variables just bound */     \
  /* Choices */                                                                                    \
  OP(Try,           "n--st", Plain)     /* push a choice point with the first a registers */       \
  OP(Retry,         "n--st", Plain)     /* restore the state from it, and set its alternative */   \
  OP(Trust,         "n--s-", Plain)     /* restore the state from it, and pop it */                \
  OP(Mark,          "o----", Removable) /* a = the level of the newest choice point */             \
  OP(MarkBelow,     "o----", Removable) /* a = the level of the one before */                      \
  OP(Level,         "oi---", Plain)     /* a = the highest true level that is at most b */         \
  OP(Cut,           "i--s-", Plain)     /* discard the choice points above level a */              \
  OP(Pop,           "-----", Plain)     /* discard the newest, which this clause pushed */         \
  OP(SoftCut,       "i----", Plain)     /* disable the choice point at level a */                  \
  OP(Fail,          "-----", Ends)                                                                 \
  /* The whole code of predicates that are not compiled, and of the machine's own stubs */         \
  OP(Prepare,       "---p-", Ends)      /* resolve and compile k, and call it again */             \
  OP(Qualify,       "---p-", Ends)      /* add link k's module to its meta-arguments, and go on */ \
  OP(Foreign,       "---b-", Plain)     /* the builtin k, on the argument registers */             \
  OP(MetaCall,      "n--m-", Ends)      /* call/N with a arguments, in module k */                 \
  OP(Scan,          "---p-", Ends)      /* try the clauses of k through its table */               \
  OP(Rescan,        "---s-", Ends)      /* the alternative of a choice point that Scan pushed */   \
  OP(Resume,        "-----", Ends)      /* return to a clause that Wake or Cut interrupted */      \
  OP(Stop,          "n--s-", Ends)      /* the query has an answer (a is 1), or has no more */     \
  OP(End,           "-----", Ends)      /* never runs; k is the Code that it closes */
// clang-format on

namespace orrery {

struct Builtin;
struct Code;
struct Evaluable;
struct Predicate;
struct Site;
class SwitchTable;

enum class Opcode : std::uint8_t {
#define ORRERY_ENUMERATE(name, layout, kind) name,
  ORRERY_INSTRUCTIONS(ORRERY_ENUMERATE)
#undef ORRERY_ENUMERATE
};

struct OpcodeInfo {
  enum Kind : std::uint8_t {
    Plain,
    Removable,  // does nothing but write its result
    Ends,       // never goes on to the next instruction
  };
  std::string_view name;
  std::string_view layout;
  Kind kind;

  char constantKind() const { return layout[3]; }
  bool jumps() const { return layout[4] == 't'; }
  bool calls() const { return layout[4] == 'p'; }
};

inline constexpr std::array kOpcodes = {
#define ORRERY_DESCRIBE(name, layout, kind) OpcodeInfo{#name, layout, OpcodeInfo::kind},
    ORRERY_INSTRUCTIONS(ORRERY_DESCRIBE)
#undef ORRERY_DESCRIBE
};

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

inline constexpr std::size_t kRegisters = 264;
/// Skeleton builds up to this arity in the slack of the heap.
inline constexpr std::size_t kLargestQuickSkeleton = 64;

/// A set of types, one bit for each tag. No term is a header, so that bit stands for floats, and
/// the bit of boxes for big integers.
namespace types {
constexpr unsigned of(Tag tag) { return 1U << static_cast<unsigned>(tag); }
inline constexpr unsigned kAny = 0xFF;
inline constexpr unsigned kVariable = of(Tag::Reference) | of(Tag::Attributed);
inline constexpr unsigned kBound = kAny & ~kVariable;
inline constexpr unsigned kCompound = of(Tag::List) | of(Tag::Structure);
inline constexpr unsigned kFloat = of(Tag::Header);
inline constexpr unsigned kSmall = of(Tag::Integer);
inline constexpr unsigned kInteger = kSmall | of(Tag::Box);
inline constexpr unsigned kNumber = kInteger | kFloat;
inline constexpr unsigned kAtomic = kNumber | of(Tag::Atom);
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

  // The emulator tells the native compiler which arithmetic needs code for floats.
  bool hasMetFloat() const { return __atomic_load_n(&metFloat, __ATOMIC_RELAXED); }
  void noteFloat() const {
    if (!hasMetFloat()) __atomic_store_n(&metFloat, true, __ATOMIC_RELAXED);
  }

  /// Of IfCompare and IfCompareWith: the relation that their errors name. It is in the operand that
  /// is spare, since `c` may have been mirrored or negated.
  unsigned writtenRelation() const {
    return opcode == Opcode::IfCompare ? static_cast<unsigned>(k.number) : b;
  }

  /// The emulator's code for this instruction, and perhaps for those that follow it.
  const void* handler = nullptr;
  Opcode opcode = Opcode::End;
  mutable bool metFloat = false;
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
};

}  // namespace orrery
