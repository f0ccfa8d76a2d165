#include "engine/compiler/compiler.hpp"

#include <deque>

#include "engine/compiler/lowering.hpp"
#include "engine/compiler/selection.hpp"
#include "engine/program/rule_form.hpp"

namespace orrery {
namespace compiler {
namespace {

Knowledge knowledgeOnEntry(std::size_t arity) {
  Knowledge knowledge;
  for (Register argument = 0; argument < static_cast<Register>(arity); ++argument) {
    knowledge.places.push({.holder = argument});
  }
  return knowledge;
}

/// Notes how a predicate recurs, from which the scheduler guesses the length of a generator.
void noteRecursion(const SourceClause& clause, const Goal& last, Code& code) {
  for (const Goal& part : last.parts) {
    const bool inLine = last.kind == Goal::Kind::Conjunction;
    if (!inLine || &part == &last.parts.back()) noteRecursion(clause, part, code);
  }
  if (last.kind != Goal::Kind::Call || last.predicate != code.owner) return;
  code.recursive = true;
  for (std::size_t index = 0; index < clause.head.size() && code.walkedList < 0; ++index) {
    const Term& given = last.arguments[index];
    if (clause.head[index].key != kListFunctor || !given.isVariable()) continue;
    const Term& tail = clause.head[index].arguments[1];
    if (tail.isVariable() && tail.variable == given.variable) {
      code.walkedList = static_cast<int>(index);
    }
  }
}

/// Lets a backtrace name the clause.
void enrol(SourceClause& source, const Clause& clause, Code& code) {
  if (code.births.size() == Origin::kMostClauses) return;
  code.births.push_back(clause.born);
  source.number = static_cast<std::uint32_t>(code.births.size());
}

template <class Lower>
std::unique_ptr<Code> generate(Predicate& predicate, std::size_t inputs, Lower lower) {
  try {
    Listing listing(static_cast<int>(inputs));
    auto code = std::make_unique<Code>(&predicate);
    lower(listing, *code);
    Operations allocated;
    allocate(listing, allocated, *code);
    assemble(listing, allocated, *code);
    return code;
  } catch (const TooLarge&) {
    return nullptr;
  }
}

}  // namespace
}  // namespace compiler

std::unique_ptr<Code> compilePredicate(Database& database, Predicate& predicate) {
  using namespace compiler;
  return generate(predicate, predicate.arity(), [&](Listing& listing, Code& code) {
    std::deque<SourceClause> clauses;
    code.births.reserve(predicate.clauses.size());
    for (const Clause* clause : predicate.clauses.list()) {
      SourceClause& source = clauses.emplace_back(database, predicate, *clause);
      enrol(source, *clause, code);
      std::ranges::copy(source.literals, std::back_inserter(code.literals));
      if (!source.body.empty()) noteRecursion(source, source.body.back(), code);
    }
    selectAmong(clauses, knowledgeOnEntry(predicate.arity()), database, listing, code);
  });
}

std::unique_ptr<Code> compileInspection(Database& database, Predicate& predicate) {
  using namespace compiler;
  const std::size_t arity = predicate.arity() + 1;
  return generate(predicate, arity, [&](Listing& listing, Code& code) {
    std::deque<SourceClause> facts;
    for (const Clause* clause : predicate.clauses.list()) {
      facts.emplace_back(database, predicate, *clause, SourceClause::AsFact{});
    }
    selectAmong(facts, knowledgeOnEntry(arity), database, listing, code);
  });
}

std::unique_ptr<Code> compileClause(Database& database, Predicate& predicate, const Clause& clause,
                                    const RuleForm* form) {
  using namespace compiler;
  const std::size_t inputs =
      predicate.arity() + 1 + (form != nullptr ? form->parameters.size() : 0);
  return generate(predicate, inputs, [&](Listing& listing, Code& code) {
    SourceClause source(database, predicate, clause, form);
    enrol(source, clause, code);
    code.literals = source.literals;
    lowerClause(listing, {&source}, knowledgeOnEntry(predicate.arity()),
                {.cutLevel = static_cast<Register>(predicate.arity())});
  });
}

}  // namespace orrery
