#include "builtins/tabling/aggregation.hpp"

#include "engine/arithmetic/arithmetic.hpp"

namespace orrery::tabling {
namespace {

/// In either dialect, min and max order numbers by their values.
int compareValues(Store& store, Cell left, Cell right) {
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return static_cast<int>(left.asInteger() > right.asInteger()) -
           static_cast<int>(left.asInteger() < right.asInteger());
  }
  return store.compare(left, right, DialectId::Swi);
}

Cell sumOf(Context& context, Cell left, Cell right, DialectId dialect) {
  const Evaluable& plus = *findEvaluable(context.atoms(), Cell::functor("+"_atom, 2), dialect);
  const Cell first = evaluate(context, left, dialect);
  return applyEvaluable(context, plus, first, evaluate(context, right, dialect));
}

}  // namespace

Cell aggregate(Context& context, TaskTables& tables, Cell solution) {
  using Kind = Mode::Kind;
  Table& table = tables.evaluation.current();
  const Declaration& declaration = *table.declaration;
  const TableSpace::Names& names = tables.view.space().names;
  const Answers& answers = tables.evaluation.currentAnswers();
  const Tuple offer(context.cells(solution) + 1, table.width);
  std::size_t index = offer.size() - declaration.modes.size();
  const std::span key = tables.writer.write(context, offer.first(index));
  tables.evaluation.intern(context, table, key);
  const std::uint32_t number = answers.find(key);
  if (number == Answers::kNone) {
    replaceAnswer(context, tables, offer);
    return {};
  }
  const std::span terms = tables.reader.readAll(context, answers[number]);
  // A value may share variables with its key.
  for (std::size_t part = 0; part < index; ++part) {
    if (!terms[part].isImmediate()) context.unify(terms[part], context.argument(solution, part));
  }
  Cell questions = kNil;
  bool hasChanged = false;
  for (const Mode& mode : declaration.modes) {
    const Cell offered = context.argument(solution, index);
    Cell& joined = terms[index++];
    const Cell old = joined;
    switch (mode.kind) {
      case Kind::First: break;
      case Kind::Last: joined = offered; break;
      case Kind::Min: joined = compareValues(context, offered, old) < 0 ? offered : old; break;
      case Kind::Max: joined = compareValues(context, offered, old) > 0 ? offered : old; break;
      case Kind::Sum: joined = sumOf(context, old, offered, declaration.dialect); break;
      case Kind::Lattice:
      case Kind::PartialOrder:
        joined = context.variable();
        const Cell question = context.compound(
            mode.kind == Kind::Lattice ? names.lattice : names.partialOrder,
            {Cell::atom(mode.module), Cell::atom(mode.name), old, offered, joined});
        questions = context.cons(question, questions);
        continue;
    }
    hasChanged = hasChanged || joined != old;
  }
  if (questions != kNil) {
    return context.compound(
        names.join, {questions, Cell::natural(hasChanged), context.compound("v"_atom, terms)});
  }
  if (hasChanged) replaceAnswer(context, tables, terms);
  return {};
}

void replaceAnswer(Context& context, TaskTables& tables, std::span<const Cell> terms) {
  Table& table = tables.evaluation.current();
  const std::span tuple = tables.writer.write(context, terms);
  tables.evaluation.intern(context, table,
                           tuple.first(tuple.size() - table.declaration->modes.size()));
  Answers& answers = tables.evaluation.answersOf(table);
  const auto [number, isNew] = answers.insert(tuple);
  if (isNew || answers.improve(number, tuple)) tables.evaluation.noteAnswer();
}

}  // namespace orrery::tabling
