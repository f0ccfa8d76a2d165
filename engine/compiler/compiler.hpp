// The compiler turns the clauses of a predicate into one piece of code, in these passes:
//
//   source.cpp      clause records  ->  trees, with control constructs in plain form
//   selection.cpp   a decision tree that rules clauses out, and calls on...
//   lowering*.cpp   ...to turn each clause left in a leaf into operations on virtual registers
//   liveness.cpp    where each virtual register is last needed
//   allocation.cpp  virtual registers  ->  X registers and frame slots
//   assembly.cpp    peephole, labels  ->  Code
//
// The passes recurse on terms, which is safe since the large parts of a body are set aside as
// literals, and a clause that is still past a modest size is refused. Such a clause runs anyway:
// its table unifies its head and calls its body as a term.
#pragma once

#include <memory>

#include "engine/code/code.hpp"

namespace orrery {

class Database;
struct Clause;

/// Null if a clause is too large.
std::unique_ptr<Code> compilePredicate(Database& database, Predicate& predicate);

/// Code for clause/2, which takes the body as one more argument. Null if a clause is too large.
std::unique_ptr<Code> compileInspection(Database& database, Predicate& predicate);

/// Code for one clause, which takes its cut level as one more argument. Null if it is too large.
/// If the clause's form is given, the code is for all clauses of that form.
std::unique_ptr<Code> compileClause(Database& database, Predicate& predicate, const Clause& clause,
                                    const RuleForm* form);

}  // namespace orrery
