// A propagator removes the values that one constraint rules out. This file lists every kind.
//
// On the heap it is a structure of the fields below, its variables' records and then its data. It
// need not remove all that it could, but once its variables are fixed it must fail unless the
// constraint holds. Any two of its variables may be the same one.
#pragma once

#include "builtins/constraints/domains/variable.hpp"

namespace orrery::fd {

// Strength: *value* acts only on fixed variables, *bounds* on the least and greatest values, and
// *domain* leaves only values that are part of some solution of the constraint.
//
//   Kind              Constraint                    Strength               Cost of a run
#define ORRERY_PROPAGATORS(KIND)                                                         \
  KIND(AtMost2)        /* ax + by =< c                bounds                1 */         \
  KIND(AtMost)         /* a sum =< c                  bounds                n */         \
  KIND(Equal2)         /* x +- y = c                  domain                words */     \
  KIND(Scaled)         /* ax + by = c                 bounds, and gaps      intervals */ \
  KIND(Equal3)         /* ax + by + cz = d            bounds, then domain   words */     \
  KIND(Equal)          /* a sum = c                   bounds                n */         \
  KIND(Differ)         /* x - y \= c                  domain                1 */         \
  KIND(Unequal)        /* a sum \= c                  domain                n */         \
  KIND(WhetherAtMost2) /* b <=> ax + by =< c          bounds                1 */         \
  KIND(WhetherAtMost)  /* b <=> a sum =< c            bounds                n */         \
  KIND(WhetherValue)   /* b <=> x = c, or \=          domain                1 */         \
  KIND(WhetherEqual)   /* b <=> a sum = c, or \=      bounds                n */         \
  KIND(WhetherIn)      /* b <=> x in a set            domain                intervals */ \
  KIND(Connective)     /* c <=> a and b, or, ...      domain                1 */         \
  KIND(Times)          /* z = xy                      bounds                1 */         \
  KIND(Square)         /* z = xx                      bounds of each sign   1 */         \
  KIND(Absolute)       /* z = abs(x)                  domain                words */     \
  KIND(Minimum)        /* z = min(x, y)               bounds                1 */         \
  KIND(Maximum)        /* z = max(x, y)               bounds                1 */         \
  KIND(Function)       /* z = f(x, y), any other f    bounds of each sign   log width */ \
  KIND(AllDifferent)   /*                             value                 n */         \
  KIND(AllDistinct)    /* Regin, 1994                 domain                n values */  \
  KIND(Counts)         /* global_cardinality          value                 n keys */    \
  KIND(CountFlow)      /* the same; Regin, 1996       domain                n n keys */  \
  KIND(Circuit)        /* one strong component        see the code          n values */  \
  KIND(Element)        /*                             domain                n words */   \
  KIND(Table)          /* Ullmann, 2007               domain                live rows */ \
  KIND(Lexical)        /* Frisch and others, 2002     domain                n */         \
  KIND(Disjoint)       /* two tasks do not overlap    domain                1 */         \
  KIND(Cumulative)     /* a timetable, and overloads  bounds                n n */       \
  KIND(Custom)         /* run_propagator/2, in Prolog */

enum class Kind : std::uint8_t {
#define ORRERY_KIND(name) name,
  ORRERY_PROPAGATORS(ORRERY_KIND)
#undef ORRERY_KIND
};

class Solver;

struct Propagator {
  enum Field : std::uint8_t {
    State = 1,  // twice its Kind, plus one while it needs Integer; or kRetired
    Next,       // in the Solver's queue; kIdle outside it
    Count,      // of its variables
    Variables,
  };
  static constexpr Cell kRetired = Cell::integer(-1);

  Offset at(Field field, std::size_t index = 0) const {
    return term + (field + index) * sizeof(Cell);
  }
  Cell cell() const { return Cell::pointer(Tag::Structure, term); }

  Offset term;
};

enum class Status : std::uint8_t { Failed, Waiting, Entailed };

inline Status waitIf(bool success) { return success ? Status::Waiting : Status::Failed; }
inline Status retireIf(bool success) { return success ? Status::Entailed : Status::Failed; }

/// Cheap propagators run as soon as they are woken. The others wait until the earlier queues are
/// empty, and so take in many changes at once.
enum class Queue : std::uint8_t { None, Linear, Global, Costly };

struct KindTraits {
  /// `cause` is the variable that changed, if the queue is None and this is not its first run.
  using Run = Status (*)(Solver& solver, Propagator self, Variable cause);

  /// For any domains.
  Run run;
  /// Takes over, if there is one, once std::int64_t cannot overflow.
  Run runSmall = nullptr;
  /// The goal that it stands for; or none, if it holds already or another propagator shows it.
  Cell (*describe)(Solver& solver, Propagator self) = nullptr;
  Queue queue = Queue::None;
  /// Its own changes need not wake it. If there is a `runSmall`, this is said only of that.
  bool isIdempotent = false;
  /// By default, all variables and data must be within 2^30 of zero.
  bool (*fitsSmall)(const Solver& solver, Propagator self) = nullptr;
  /// Posts it afresh, when two of its variables have become one.
  bool (*restate)(Solver& solver, Propagator self) = nullptr;
};

#define ORRERY_KIND(name) extern const KindTraits k##name;
ORRERY_PROPAGATORS(ORRERY_KIND)
#undef ORRERY_KIND

inline constexpr const KindTraits* kKinds[] = {
#define ORRERY_KIND(name) &k##name,
    ORRERY_PROPAGATORS(ORRERY_KIND)
#undef ORRERY_KIND
};

}  // namespace orrery::fd
