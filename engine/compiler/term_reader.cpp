#include "engine/compiler/term_reader.hpp"

#include <algorithm>

#include "engine/code/literal.hpp"
#include "engine/program/term_keys.hpp"

namespace orrery::compiler {
namespace {

/// In cells.
constexpr std::ptrdiff_t kLeastLiteral = 64;

/// What is left of the allowance after the cells of a term, or a negative number.
std::ptrdiff_t leftAfter(TermCells terms, Cell term, std::ptrdiff_t allowance) {
  if (term.isBox()) return allowance - static_cast<std::ptrdiff_t>(terms.cellsOf(term)->boxWords());
  if (!term.isCompound()) return allowance;
  allowance -= std::ssize(terms.argumentsOf(term));
  for (const Cell argument : terms.argumentsOf(term)) {
    if (allowance < 0) break;
    allowance = leftAfter(terms, argument, allowance);
  }
  return allowance;
}

}  // namespace

Term TermReader::read(Cell cell) {
  if (++source_.size > kMaxSubterms) throw TooLarge{};
  if (cell.isImmediate()) return {Term::Kind::Constant, cell};
  std::size_t index = cell.offset() / sizeof(Cell);
  if (cell.isVariable()) return {Term::Kind::Variable, {}, numberOf(index)};
  if (cell.isBox()) {
    source_.size += cells_[index].boxWords();
    if (source_.size > kMaxSubterms) throw TooLarge{};
    return {.kind = Term::Kind::Box, .box = cells_.subspan(index, 1 + cells_[index].boxWords())};
  }
  Term term{Term::Kind::Compound, cell.isList() ? kListFunctor : cells_[index++]};
  for (const Cell argument : cells_.subspan(index, term.key.arity())) {
    term.arguments.push_back(read(argument));
  }
  return term;
}

Term TermReader::readBody(Cell body) {
  const auto allowance = static_cast<std::ptrdiff_t>(kMaxSubterms - source_.size) - 1;
  if (!isTree_ || leftAfter(TermCells(cells_.data()), body, allowance) >= 0) return read(body);
  occurrences_.resize(cells_.size());
  forEachTaggedCell(cells_, [this](Cell cell) {
    if (cell.isVariable()) ++occurrences_[cell.offset() / sizeof(Cell)];
  });
  return readGoal(body, false);
}

Term TermReader::readGoal(Cell goal, bool mustEnter) {
  if (!isLarge(goal)) return read(goal);
  if (!goal.isStructure() || (++source_.size > kMaxSubterms / 2 && !mustEnter)) {
    return readLiteral(goal);
  }
  const TermCells terms(cells_.data());
  Term term{Term::Kind::Compound, terms.key(goal)};
  for (const Cell argument : terms.argumentsOf(goal)) {
    const std::size_t index = term.arguments.size();
    if (isGoalArgument(term.key, index)) {
      // An arrow on the left of a disjunction is no goal of its own.
      const bool mayBeArrow = index == 0 && (term.is(";"_atom, 2) || term.is("|"_atom, 2));
      const Cell functor = terms.key(argument);
      term.arguments.push_back(
          readGoal(argument, mayBeArrow && (functor == Cell::functor("->"_atom, 2) ||
                                            functor == Cell::functor("*->"_atom, 2))));
    } else {
      term.arguments.push_back(isLarge(argument) ? readLiteral(argument) : read(argument));
    }
  }
  return term;
}

Term TermReader::readLiteral(Cell cell) {
  const auto literal = std::make_shared<const Literal>(cells_, cell, occurrences_);
  source_.literals.push_back(literal);
  const std::size_t count = literal->shared().size();
  Term values = count == 0 ? Term{Term::Kind::Constant, kNil}
                           : Term{Term::Kind::Compound, Cell::functor("v"_atom, count)};
  for (const Cell variable : literal->shared()) values.arguments.push_back(read(variable));
  if (++source_.size > kMaxSubterms) throw TooLarge{};
  return {.kind = Term::Kind::Literal, .arguments = {std::move(values)}, .literal = literal.get()};
}

bool TermReader::isLarge(Cell cell) const {
  return leftAfter(TermCells(cells_.data()), cell, kLeastLiteral) < 0;
}

int TermReader::numberOf(std::size_t home) {
  const auto known = std::ranges::find(homes_, home);
  if (known != homes_.end()) return static_cast<int>(known - homes_.begin());
  homes_.push_back(home);
  return source_.variables++;
}

}  // namespace orrery::compiler
