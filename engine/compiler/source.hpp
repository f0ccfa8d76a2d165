// A clause as the compiler reads it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/compiler/arena.hpp"
#include "engine/compiler/small_vector.hpp"
#include "engine/program/database.hpp"

namespace orrery::compiler {

/// Thrown by any pass for a clause that is not worth compiling.
struct TooLarge {};

struct Term {
  enum class Kind : std::uint8_t { Variable, Constant, Box, Compound, Literal };

  bool isVariable() const { return kind == Kind::Variable; }
  bool isConstant() const { return kind == Kind::Constant; }
  bool isInteger() const { return isConstant() && key.isSmallInteger(); }
  bool isCompound() const { return kind == Kind::Compound; }
  bool isLiteral() const { return kind == Kind::Literal; }
  bool is(Atom name, std::size_t arity) const {
    return key == (arity == 0 ? Cell::atom(name) : Cell::functor(name, arity));
  }
  /// Of the cell that stands for a term that is not a variable.
  Tag tag() const;

  Kind kind;
  Cell key = {};     // the constant or the functor
  int variable = 0;  // numbered from 0, in order of first occurrence
  std::span<const Term> arguments = {};
  std::span<const Cell> box = {};    // the header and the words
  const Builtin* literal = nullptr;  // its one argument holds the variables that it shares
  Slice occurrences = {};            // of variables in it, among the clause's
  int depth = 0;
  int size = 1;  // in subterms
  /// The sum of the sizes of the compounds in it.
  int nestedSize = 0;
  /// The cell of the record that holds it, as in Origin::goal.
  std::uint32_t cell = 0;
};

struct Goal {
  enum class Kind : std::uint8_t {
    Conjunction,  // of any number of parts; `true` has none
    Disjunction,  // of two or more
    Collection,   // the same, for findall/3: it is no part of the program's search
    IfThenElse,
    SoftIfThenElse,
    Opaque,  // one part, whose cuts are local
    Cut,
    Fail,
    Call,         // of `predicate`
    Interpreted,  // a literal, which `predicate` runs as a body in `module`
    Inline,       // of the builtin `predicate`, without leaving the clause
    Unify,        // the rest are on `arguments`
    Evaluate,     // is/2
    TypeTest,     // `accepted` is a set of types
    OrderTest,    // `accepted` is a set of relations
    ValueTest,    // the same
  };

  bool isTest() const {
    return kind == Kind::TypeTest || kind == Kind::OrderTest || kind == Kind::ValueTest;
  }
  bool isTrue() const { return kind == Kind::Conjunction && parts.empty(); }
  bool isDisunification() const {
    return kind == Kind::IfThenElse && parts[0].kind == Kind::Unify &&
           parts[1].kind == Kind::Fail && parts[2].isTrue();
  }

  Kind kind;
  std::vector<Goal> parts = {};
  std::span<const Term> arguments = {};
  Predicate* predicate = nullptr;
  unsigned accepted = 0;
  Atom module = {};
  /// What `accepted` was before any negation.
  unsigned written = accepted;
  DialectId dialect = DialectId::Iso;
  /// Of the term that it is written as, or is a part of the translation of.
  std::uint32_t cell = 0;
};

/// The numbers of variables, with repetitions.
using VariableList = SmallVector<int, 32>;

struct SourceClause {
  /// Reads the form in place of the clause, if one is given. Throws TooLarge.
  SourceClause(Database& database, const Predicate& predicate, const Clause& clause,
               const RuleForm* form = nullptr);
  /// Reads it as a fact whose last argument is the body.
  struct AsFact {};
  SourceClause(Database& database, const Predicate& predicate, const Clause& clause, AsFact);

  std::span<const int> variablesOf(const Term& term) const {
    return term.occurrences.of(occurrences);
  }
  void collectVariables(const Goal& goal, VariableList& found) const;

  const AtomTable& atoms;
  /// If the program may turn the occurs check on: the builtin that does every unification which
  /// could make a cycle.
  const Builtin* checkedUnification = nullptr;
  DialectId dialect;
  /// As in Origin::clause.
  std::uint32_t number = 0;
  /// Holds the terms.
  Arena arena;
  std::span<const Term> head;
  /// The goals of the outermost conjunction.
  std::vector<Goal> body;
  /// Whatever is compiled from it must keep these.
  std::vector<std::shared_ptr<const Literal>> literals;
  VariableList occurrences;
  int variables = 0;
  /// So many of the first variables are the parameters of a form.
  int parameters = 0;
  std::size_t size = 0;  // in subterms
  /// Roughly, the instructions that it compiles to.
  std::size_t weight = 0;
};

/// The type of the terms that have this constant or functor.
unsigned typeOfKey(Cell key);

}  // namespace orrery::compiler
