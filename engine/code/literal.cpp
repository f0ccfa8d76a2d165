#include "engine/code/literal.hpp"

#include <map>

#include "engine/terms/record.hpp"

namespace orrery {

// The copy is made breadth first: the cells from `next` on still point into the record.
Literal::Literal(std::span<const Cell> record, Cell term,
                 std::span<const std::uint32_t> occurrences)
    : Builtin{kRow}, cells_{term} {
  struct Variable {
    Offset home;
    std::uint32_t occurrences = 0;
  };
  std::map<Offset, Variable> variables;
  for (std::size_t next = 0; next < cells_.size(); ++next) {
    const Cell cell = cells_[next];
    if (cell.isBoxHeader()) {
      next += cell.boxWords();
    } else if (cell.isVariable()) {
      Variable& variable =
          variables.try_emplace(cell.offset(), Variable{next * sizeof(Cell)}).first->second;
      ++variable.occurrences;
      cells_[next] = Cell::pointer(Tag::Reference, variable.home);
    } else if (cell.isPointer()) {
      const Cell* first = &record[cell.offset() / sizeof(Cell)];
      const std::size_t more = cell.isBox()    ? first->boxWords()
                               : cell.isList() ? 1
                                               : first->arity();
      cells_[next] = Cell::pointer(cell.tag(), cells_.size() * sizeof(Cell));
      cells_.insert(cells_.end(), first, first + 1 + more);
    }
  }
  for (const auto& [original, variable] : variables) {
    if (variable.occurrences == occurrences[original / sizeof(Cell)]) continue;
    shared_.push_back(Cell::pointer(Tag::Reference, original));
    homes_.push_back(variable.home);
  }
}

Literal::Literal(std::vector<Cell> cells, std::vector<Offset> homes)
    : Builtin{kRow}, cells_(std::move(cells)), homes_(std::move(homes)) {}

bool Literal::load(Context& context, const Cell* arguments) {
  const auto& literal = static_cast<const Literal&>(*context.builtin);
  const Offset start = loadCells(context, literal.cells_);
  for (std::size_t index = 0; index < literal.homes_.size(); ++index) {
    context.at(start + literal.homes_[index]) = context.argument(arguments[0], index);
  }
  return context.unify(arguments[1], context.at(start));
}

}  // namespace orrery
