#include "engine/program/rule_form.hpp"

#include "engine/program/goals.hpp"
#include "engine/program/term_keys.hpp"

namespace orrery {
namespace {

/// Arguments, the cut level and parameters together.
constexpr std::size_t kMostInputs = 48;

class Generaliser {
 public:
  Generaliser(RuleForm& form, std::size_t arity)
      : form_(form), terms_(form.cells.data()), arity_(arity) {}

  void data(const Cell& cell) {
    if (cell.isCompound()) {
      for (const Cell& argument : terms_.argumentsOf(cell)) data(argument);
    } else if (cell.isImmediate() && cell != kNil &&
               arity_ + 1 + form_.parameters.size() < kMostInputs) {
      const auto index = static_cast<std::uint32_t>(&cell - form_.cells.data());
      form_.parameters.push_back(index);
      form_.cells[index] = Cell::pointer(Tag::Reference, index * sizeof(Cell));
    }
  }

  void goal(Cell cell) {
    if (!cell.isStructure()) return;
    const Cell functor = terms_.key(cell);
    for (std::size_t index = 0; const Cell& argument : terms_.argumentsOf(cell)) {
      if (isGoalArgument(functor, index++)) {
        goal(argument);
      } else if (functor != Cell::functor(":"_atom, 2)) {
        data(argument);
      }
    }
  }

 private:
  RuleForm& form_;
  TermCells terms_;
  std::size_t arity_;
};

}  // namespace

RuleForm::RuleForm(std::span<const Cell> record, std::size_t arity)
    : cells(record.begin(), record.end()) {
  Generaliser generaliser(*this, arity);
  for (const Cell& argument : std::span(cells).first(arity)) generaliser.data(argument);
  generaliser.goal(cells[arity]);
}

}  // namespace orrery
