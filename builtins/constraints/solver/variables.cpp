// Between Prolog's variables and their records.
//
// A variable is bound when its record is fixed. When the program binds it first, the machine calls
// the hook that ends in `followBinding`. Several variables may be bound before the first of their
// hooks runs, so a record can find its variable bound already, and then leaves it to the hook.
#include "builtins/terms/variables.hpp"
#include "builtins/common/builtin.hpp"
#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {

Variable recordOf(Store& store, Cell term) {
  const Cell value = attributeOf(store, term, "clpfd"_atom);
  return value ? expectRecord(store, value) : Variable{};
}

Variable expectRecord(Store& store, Cell value) {
  if (!value.isStructure() || *store.cells(value) != kRecordFunctor) {
    typeError(store, "clpfd_attribute", value);
  }
  return {value.offset()};
}

Variable Solver::makeRecord(Cell low, Cell high) {
  const Variable variable{context.allocate(1 + kRecordFunctor.arity())};
  Cell* const cells = &context.at(variable.record);
  std::fill_n(cells, 1 + kRecordFunctor.arity(), kNil);
  cells[0] = kRecordFunctor;
  cells[Variable::Min] = low;
  cells[Variable::Max] = high;
  cells[Variable::Pending] = cells[Variable::Next] = kIdle;
  return variable;
}

Variable Solver::variableFor(Cell term) {
  if (context.isInteger(term)) return makeRecord(term, term);
  if (!term.isVariable()) typeError(context, "integer", term);
  if (const Variable known = recordOf(context, term)) return known;
  const Variable variable = makeRecord("inf"_cell, "sup"_cell);
  const Cell owner = setAttribute(context, term, "clpfd"_atom, variable.cell());
  context.at(variable.at(Variable::Owner)) = owner;
  return variable;
}

std::vector<Variable> Solver::variablesFor(Cell list) {
  std::vector<Variable> all;
  for (const Cell term : expectList(context, list)) all.push_back(variableFor(context.deref(term)));
  return all;
}

Variable Solver::constant(const Integer& value) { return variableFor(value.toCell(context)); }

Variable Solver::auxiliary(const Integer& low, const Integer& high) {
  if (low == high) return constant(low);
  const Variable variable = makeRecord(low.toCell(context), high.toCell(context));
  const Cell owner = context.attributedVariable(
      context.compound("att"_atom, {"clpfd"_cell, variable.cell(), kNil}));
  context.at(variable.at(Variable::Owner)) = owner;
  context.at(variable.at(Variable::IsAuxiliary)) = "true"_cell;
  return variable;
}

Cell Solver::termOf(Variable variable) const {
  return context.deref(field(variable, isFixed(variable) ? Variable::Min : Variable::Owner));
}

void Solver::bindOwner(Variable variable) {
  // A loop that runs for long must not keep its past alive through the latest of its variables.
  for (std::size_t trigger = 0; trigger < kTriggers && !isLabeling(); ++trigger) {
    const Offset list = variable.at(Variable::Watchers, trigger);
    if (context.at(list) != kNil) write(list, kNil);
  }
  const Cell owner = field(variable, Variable::Owner);
  if (!owner.isAttributed() || *context.cells(owner) != owner) return;
  const Cell value = field(variable, Variable::Min);
  const Cell attributes = context.cells(owner)[1];
  if (attributes.isStructure() && context.cells(attributes)[2] == variable.cell() &&
      context.cells(attributes)[3] == kNil) {
    // No hook has anything to do.
    *context.cells(owner) = value;
    *context.TR++ = owner;
  } else if (attributeOf(context, owner, "clpfd"_atom) == variable.cell()) {
    context.bind(owner, value);
  }
}

Status Solver::equate(Variable first, Variable second) {
  if (first == second) return Status::Entailed;
  if (!keepImage(first, second, Integer(0), false) ||
      !keepImage(second, first, Integer(0), false)) {
    return Status::Failed;
  }
  if (isFixed(first)) return Status::Entailed;
  const auto hasOwner = [this](Variable each) {
    return attributeOf(context, termOf(each), "clpfd"_atom) == each.cell();
  };
  if (isLabeling() || !hasOwner(first) || !hasOwner(second)) return Status::Waiting;
  // The hook will merge the records.
  return retireIf(context.unify(termOf(first), termOf(second)));
}

bool Solver::followBinding(Variable variable, Cell value) {
  if (context.isInteger(value)) return fix(variable, Integer::of(context, value));
  if (!value.isVariable()) typeError(context, "integer", value);
  const Variable other = variableFor(value);
  if (other == variable) return true;
  if (isFixed(variable)) return fix(other, min<Integer>(variable));
  if (watcherCount(variable) <= watcherCount(other)) return merge(other, variable);
  const Cell owner = setAttribute(context, context.deref(value), "clpfd"_atom, variable.cell());
  write(variable.at(Variable::Owner), owner);
  return merge(variable, other);
}

bool Solver::merge(Variable kept, Variable dropped) {
  if (field(dropped, Variable::IsAuxiliary) == kNil) write(kept.at(Variable::IsAuxiliary), kNil);
  return keepImage(kept, dropped, Integer(0), false) && moveWatchers(dropped, kept);
}

}  // namespace orrery::fd
