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

/// The arguments must have been read one after another.
Term enclose(Term::Kind kind, Cell key, std::span<const Term> arguments) {
  Term term{kind, key, 0, arguments};
  for (const Term& argument : arguments) {
    if (term.occurrences.count == 0) term.occurrences.first = argument.occurrences.first;
    term.occurrences.count += argument.occurrences.count;
    term.depth = std::max(term.depth, 1 + argument.depth);
    term.size += argument.size;
    term.nestedSize += argument.nestedSize;
  }
  term.nestedSize += term.size;
  return term;
}

}  // namespace

Term TermReader::read(Cell cell) {
  if (++source_.size > kMaxSubterms) throw TooLarge{};
  if (cell.isImmediate()) return {Term::Kind::Constant, cell};
  std::size_t index = cell.offset() / sizeof(Cell);
  if (cell.isVariable()) return variable(index);
  if (cell.isBox()) {
    source_.size += cells_[index].boxWords();
    if (source_.size > kMaxSubterms) throw TooLarge{};
    return {.kind = Term::Kind::Box, .box = cells_.subspan(index, 1 + cells_[index].boxWords())};
  }
  const Cell functor = cell.isList() ? kListFunctor : cells_[index++];
  return enclose(Term::Kind::Compound, functor,
                 readEach(cells_.subspan(index, functor.arity()), index + 1));
}

std::span<const Term> TermReader::readEach(std::span<const Cell> cells, std::size_t first) {
  if (source_.size + cells.size() > kMaxSubterms) throw TooLarge{};
  Term* terms = source_.arena.allocate<Term>(cells.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    new (terms + index) Term(read(cells[index]));
    terms[index].cell = static_cast<std::uint32_t>(first + index);
  }
  return {terms, cells.size()};
}

Term TermReader::readBody(Cell body) {
  const auto allowance = static_cast<std::ptrdiff_t>(kMaxSubterms - source_.size) - 1;
  if (!isTree_ || std::ssize(cells_) <= allowance ||
      leftAfter(TermCells(cells_.data()), body, allowance) >= 0)
    return read(body);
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
  const Cell key = terms.key(goal);
  if (key.arity() > kMaxSubterms) throw TooLarge{};
  const bool isDisjunction = key == Cell::functor(";"_atom, 2) || key == Cell::functor("|"_atom, 2);
  Term* arguments = source_.arena.allocate<Term>(key.arity());
  std::size_t index = 0;
  for (const Cell argument : terms.argumentsOf(goal)) {
    if (isGoalArgument(key, index)) {
      // An arrow on the left of a disjunction is no goal of its own.
      const Cell functor = terms.key(argument);
      const bool isArrow =
          functor == Cell::functor("->"_atom, 2) || functor == Cell::functor("*->"_atom, 2);
      new (arguments + index) Term(readGoal(argument, isDisjunction && index == 0 && isArrow));
    } else {
      new (arguments + index) Term(isLarge(argument) ? readLiteral(argument) : read(argument));
    }
    arguments[index].cell = static_cast<std::uint32_t>(goal.offset() / sizeof(Cell) + 2 + index);
    ++index;
  }
  return enclose(Term::Kind::Compound, key, {arguments, index});
}

Term TermReader::readLiteral(Cell cell) {
  const auto literal = std::make_shared<const Literal>(cells_, cell, occurrences_);
  source_.literals.push_back(literal);
  const std::size_t count = literal->shared().size();
  const Term values = count == 0 ? Term{Term::Kind::Constant, kNil}
                                 : enclose(Term::Kind::Compound, Cell::functor("v"_atom, count),
                                           readEach(literal->shared()));
  if (++source_.size > kMaxSubterms) throw TooLarge{};
  Term term = enclose(Term::Kind::Literal, {}, source_.arena.copy<Term>({&values, 1}));
  term.literal = literal.get();
  return term;
}

bool TermReader::isLarge(Cell cell) const {
  return leftAfter(TermCells(cells_.data()), cell, kLeastLiteral) < 0;
}

Term TermReader::variable(std::size_t home) {
  if (numbers_[home] == kUnseen) numbers_[home] = source_.variables++;
  source_.occurrences.push(numbers_[home]);
  return {.kind = Term::Kind::Variable,
          .variable = numbers_[home],
          .occurrences = sliceFrom(source_.occurrences.size() - 1, source_.occurrences)};
}

}  // namespace orrery::compiler
