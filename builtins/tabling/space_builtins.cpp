// The primitives under tabling.pl: declaring tabled predicates, and listing and abolishing
// their tables.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/declarations.hpp"
#include "builtins/database/sources.hpp"
#include "builtins/tabling/task_tables.hpp"
#include "engine/terms/record.hpp"

namespace orrery::tabling {
namespace {

Mode expectMode(Context& context, Cell term, std::uint32_t argument) {
  // In the order of Mode::Kind.
  constexpr std::array<std::string_view, 7> kNames{"first", "last",    "min", "max",
                                                   "sum",   "lattice", "po"};
  const Cell functor = context.functorOf(expectCallable(context, term));
  const auto* name = std::ranges::find(kNames, context.text(functor.name()));
  Mode mode{argument, static_cast<Mode::Kind>(name - kNames.begin())};
  const bool asks = mode.kind == Mode::Kind::Lattice || mode.kind == Mode::Kind::PartialOrder;
  if (name == kNames.end() || functor.arity() != (asks ? 2 : 0)) {
    domainError(context, "tabled_mode", term);
  }
  if (!asks) return mode;
  mode.module = context.atoms().pin(expectAtom(context, context.argument(term, 0)));
  mode.name = context.atoms().pin(expectAtom(context, context.argument(term, 1)));
  return mode;
}

/// '$table_declare'(+Module:Modes, +IsIncremental): Modes is a head, whose arguments are unbound or
/// are modes. Those that ask a predicate are lattice(Module, Name) and po(Module, Name).
bool declareTable(Context& context, const Cell* arguments) {
  const Qualified modes = stripModule(context, arguments[0]);
  const PredicateName name = expectHead(context, modes);
  Sources& sources = context.prolog().sources();
  if (sources.isKept(name)) return true;
  const std::size_t arity = name.functor.arity();
  const Atom workerName = context.atoms().pin(
      context.atom("$untabled " + std::string(context.text(name.functor.name()))).asAtom());
  Declaration wanted{nullptr,
                     Cell::functor(workerName, arity),
                     0,
                     arguments[1] == "true"_cell,
                     context.prolog().database().dialectOf(modes.module),
                     {},
                     {}};
  for (std::uint32_t index = 0; index < arity; ++index) {
    const Cell mode = context.argument(modes.term, index);
    if (mode.isVariable()) {
      wanted.order.push_back(index);
    } else {
      wanted.modes.push_back(expectMode(context, mode, index));
    }
  }
  for (const Mode& mode : wanted.modes) wanted.order.push_back(mode.argument);

  Predicate& predicate = sources.declare(context, name);
  wanted.predicate = &predicate;
  const Declaration& declaration = TableSpace::make(context).declare(context, std::move(wanted));
  std::vector<Cell> variables(arity);
  for (Cell& variable : variables) variable = context.variable();
  const Cell body =
      context.compound("$tabled", {Cell::natural(declaration.number), Cell::atom(predicate.module),
                                   context.compound(workerName, variables)});
  const Cell head = context.compound(name.functor.name(), variables);
  Predicate& worker = sources.wrap(context, {name.module, head}, body, workerName);
  predicate.untabled = &worker;
  worker.tabled = &predicate;
  if (declaration.isIncremental && worker.dynamic)
    context.prolog().database().makeIncremental(context, worker);
  return true;
}

/// Goal-table(Status, Answers)
Cell describe(Context& context, const Table& table) {
  Evaluation& evaluation = TaskTables::of(context).evaluation;
  const bool isComplete = table.is(Table::Status::Complete);
  const std::size_t count =
      evaluation.fills(table) ? evaluation.answersOf(table).count() : table.count;
  const Cell state = context.compound(
      "table", {context.atom(isComplete ? "complete" : "incomplete"), Cell::natural(count)});
  return context.compound("-"_atom, {table.goal(context), state});
}

/// '$tables'(-Tables), in no particular order.
bool listTables(Context& context, const Cell* arguments) {
  Cell list = kNil;
  if (const TableSpace* space = TableSpace::of(context)) {
    for (const Table* table : space->list()) list = context.cons(describe(context, *table), list);
  }
  return context.unify(arguments[0], list);
}

const Declaration& expectDeclaration(Context& context, Cell number, Cell worker) {
  const Declaration* declaration =
      TaskTables::of(context).view.space().declarationAt(expectNatural(context, number));
  if (declaration == nullptr ||
      context.functorOf(expectCallable(context, worker)) != declaration->workerFunctor) {
    domainError(context, "tabled_goal", worker);
  }
  return *declaration;
}

/// Those of the call whose table the goal would use.
std::vector<Cell> orderedArguments(Store& store, const Declaration& declaration, Cell worker) {
  const std::size_t keyWidth = declaration.order.size() - declaration.modes.size();
  std::vector<Cell> arguments;
  for (const std::uint32_t index : declaration.order) {
    arguments.push_back(arguments.size() < keyWidth ? store.argument(worker, index)
                                                    : store.variable());
  }
  return arguments;
}

/// '$variant_table'(+Declaration, +Worker, -Table)
bool findVariant(Context& context, const Cell* arguments) {
  const Declaration& declaration = expectDeclaration(context, arguments[0], arguments[1]);
  TaskTables& tables = TaskTables::of(context);
  const Tuple tuple =
      tables.writer.write(context, orderedArguments(context, declaration, arguments[1]));
  const Table* table = tables.view.find(context, {declaration, tuple});
  return table != nullptr && context.unify(arguments[2], describe(context, *table));
}

/// '$abolish_tables'(+Declaration, +Worker): those whose calls unify with it.
bool abolishUnifying(Context& context, const Cell* arguments) {
  const Declaration& declaration = expectDeclaration(context, arguments[0], arguments[1]);
  TaskTables& tables = TaskTables::of(context);
  TableSpace& space = tables.view.space();
  // Constraints on the pattern count for nothing, and so must not be refused.
  const Cell plain = copyTerm(context, arguments[1], Attributes::Drop);
  const std::vector<Cell> pattern = orderedArguments(context, declaration, plain);
  const Call call{declaration, tables.writer.write(context, pattern)};
  space.abolish(context, space.candidatesFor(call), [&](const Table& table) {
    if (table.declaration != &declaration) return false;
    const Offset top = context.H;
    bool unifies = false;
    {
      const Store::Trial trial(context);
      unifies = tables.reader.unify(context, pattern, table.call().tuple.data());
    }
    context.H = top;
    return unifies;
  });
  return true;
}

bool abolishEveryTable(Context& context, const Cell* /*arguments*/) {
  if (TableSpace* space = TableSpace::of(context)) space->abolishAll(context);
  return true;
}

bool keepTables(Context& context, const Cell* /*arguments*/) {
  for (Table* table : TaskTables::of(context).view.space().tables().all()) table->isKept = true;
  return true;
}

bool abolishUnkept(Context& context, const Cell* /*arguments*/) {
  TableSpace& space = TaskTables::of(context).view.space();
  space.abolish(context, space.tables().all(), [](const Table& table) { return !table.isKept; });
  return true;
}

constexpr Builtin kTableSpaceBuiltins[] = {
    {"$table_declare", 2, Effect::Exclusive, declareTable},
    {"$tables", 1, Effect::Ordered, listTables},
    {"$variant_table", 3, Effect::Ordered, findVariant},
    {"$abolish_tables", 2, Effect::Exclusive, abolishUnifying},
    {"$keep_tables", 0, Effect::Exclusive, keepTables},
    {"$abolish_unkept_tables", 0, Effect::Exclusive, abolishUnkept},
    {"abolish_all_tables", 0, Effect::Ordered, abolishEveryTable,
     "abolish_all_tables: Removes every table, so that the next calls fill them again."},
};

}  // namespace
}  // namespace orrery::tabling

namespace orrery {

BuiltinTable tableSpaceBuiltins() { return tabling::kTableSpaceBuiltins; }

}  // namespace orrery
