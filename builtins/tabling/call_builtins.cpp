// The primitives under a call of a tabled predicate. Each tells table_calls.pl what to do next, in
// a term that that file describes.
//
// A task that runs out of memory ahead of its turn calls the builtin again when it is due. So each
// builds its terms first, and changes the tables last.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/declarations.hpp"
#include "builtins/tabling/aggregation.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery::tabling {
namespace {

constexpr Cell kDone = "true"_cell;

[[noreturn]] void refuse(Context& context, std::string_view action, std::string_view kind,
                         Cell culprit, std::string_view reason) {
  const Cell formal =
      context.compound("permission_error", {context.atom(action), context.atom(kind), culprit});
  const Cell where = context.compound("context"_atom, {context.variable(), context.atom(reason)});
  throw PrologError{context.compound("error"_atom, {formal, where})};
}

/// A program may call these builtins with anything.
void require(Context& context, bool holds, Cell culprit) {
  if (!holds) [[unlikely]] {
    domainError(context, "table_step", culprit);
  }
}

std::span<const Cell> argumentsOf(const Store& store, Cell term) {
  if (!term.isCompound()) return {};
  return {&store.at(Store::argumentsOf(term)), store.functorOf(term).arity()};
}

/// Of the term v(...) that holds the variables of a table's call.
std::span<const Cell> expectVariables(Context& context, Cell term, const Table& table) {
  require(context,
          table.width == 0 || (term.isStructure() && context.cells(term)->arity() == table.width),
          term);
  return table.width == 0 ? Tuple() : Tuple(context.cells(term) + 1, table.width);
}

void delay(Context& context, Cell goal) {
  context.setRoot(Root::Delays, context.cons(goal, context.root(Root::Delays)));
}

// Complete tables. Each of these returns what to do next, or none to fail.

Cell negationOf(Context& context, const Table& table, std::span<const Cell> variables) {
  for (std::size_t index = 0; index < table.count; ++index) {
    if (!table.isUndefined(index)) return {};
  }
  if (table.count != 0) delay(context, context.compound("tnot", {table.goal(context, variables)}));
  return kDone;
}

/// The answers are read in chunks of so many. Only constants are cheap enough to be copied before
/// it is known that they are wanted.
std::size_t chunkSizeOf(const Table& table) { return table.isFlat ? kChunkSize : 1; }

/// The variables must not be on the heap.
Cell answersOf(Context& context, TaskTables& tables, const Table& table,
               std::span<const Cell> variables) {
  if (table.count == 0) return {};
  if (table.count == 1) {
    if (table.hasUndefined) delay(context, table.goal(context, variables));
    return tables.reader.unify(context, variables, table.answers) ? kDone : Cell{};
  }
  const TableSpace::Names& names = tables.view.space().names;
  const Cell pattern = elementOf(context, variables);
  const std::size_t lastChunk = (table.count - 1) / chunkSizeOf(table);
  const Cell next =
      lastChunk == 0
          ? context.compound(names.list,
                             {listOf(context, table.answers, table.count, table.width), pattern})
          : context.compound(names.chunks, {Cell::natural(tables.beginRead(context, table)),
                                            Cell::natural(lastChunk), pattern});
  return table.declaration->predicate->parallel ? context.compound(names.shared, {next}) : next;
}

Cell resultOf(Context& context, TaskTables& tables, const Table& table,
              std::span<const Cell> variables, bool isNegative) {
  return isNegative ? negationOf(context, table, variables)
                    : answersOf(context, tables, table, variables);
}

/// '$table_chunk'(+Read, +Number, -Answers)
bool readChunk(Context& context, const Cell* arguments) {
  TaskTables& tables = TaskTables::of(context);
  const Table* table = tables.tableBeingRead(arguments[0].asInteger());
  require(context, table != nullptr, arguments[0]);
  const std::size_t first =
      static_cast<std::uint32_t>(arguments[1].asInteger()) * chunkSizeOf(*table);
  require(context, first < table->count, arguments[1]);
  if (table->isFlat) {
    const std::size_t count = std::min(kChunkSize, table->count - first);
    return context.unify(arguments[2], listOf(context, table->answer(first), count, table->width));
  }
  const std::span terms = tables.reader.readAll(context, {table->answer(first), table->width});
  const Cell list = context.cons(elementOf(context, terms), kNil);
  if (table->isUndefined(first)) delay(context, table->goal(context, terms));
  return context.unify(arguments[2], list);
}

// Calls.

/// The goal with a new variable for each argument that has a mode.
Cell generalised(Context& context, const Declaration& declaration, Cell goal) {
  const Cell general = context.skeleton(declaration.workerFunctor);
  for (const std::uint32_t index :
       std::span(declaration.order).first(declaration.order.size() - declaration.modes.size())) {
    context.at(Store::argumentsOf(general) + index * sizeof(Cell)) = context.argument(goal, index);
  }
  return general;
}

/// None if an argument that has a mode is not a plain variable that occurs nowhere else.
std::optional<std::span<Cell>> tupleOfCall(Context& context, TupleWriter& writer,
                                           const Declaration& declaration, Cell goal) {
  const std::span arguments = argumentsOf(context, goal);
  if (declaration.modes.empty()) return writer.write(context, arguments);
  for (const Mode& mode : declaration.modes) {
    if (context.deref(arguments[mode.argument]).tag() != Tag::Reference) return {};
  }
  std::array<Cell, Predicate::kMaxArity> ordered;
  std::ranges::transform(declaration.order, ordered.begin(),
                         [&](std::uint32_t index) { return arguments[index]; });
  const std::span tuple = writer.write(context, std::span(ordered).first(arguments.size()));
  if (writer.newVariablesAtEnd() < declaration.modes.size()) return {};
  return tuple;
}

Cell waitFor(Context& context, TaskTables& tables, const Table& table, Cell variables,
             bool isNegative) {
  if (isNegative && tables.evaluation.answersOf(table).hasTrueAnswer()) {
    // Had the caller been the first to be called, it would have waited here.
    ++context.impurities;
    return {};
  }
  return context.compound(tables.view.space().names.wait,
                          {Cell::natural(table.place), Cell::natural(isNegative), variables});
}

/// '$table_call'(+Declaration, +Goal, -Next) and '$table_negate'/3
template <bool kIsNegative>
bool callTable(Context& context, const Cell* arguments) {
  TaskTables& tables = TaskTables::of(context);
  TableSpace& space = tables.view.space();
  const Declaration* declaration = space.declarationAt(arguments[0].asInteger());
  const Cell goal = arguments[1];
  require(context,
          declaration != nullptr && goal.isCallable() && arguments[2].isVariable() &&
              context.functorOf(goal) == declaration->workerFunctor,
          goal);
  const auto proceed = [&](Cell next) { return next && context.unify(arguments[2], next); };

  const std::optional tuple = tupleOfCall(context, tables.writer, *declaration, goal);
  if (!tuple) {
    if (kIsNegative)
      uninstantiationError(context, context.argument(goal, declaration->order.back()));
    return proceed(
        context.compound(space.names.general, {generalised(context, *declaration, goal)}));
  }
  const Call call{*declaration, *tuple};
  if (declaration->isIncremental) {
    context.reads(kIncrementalTables);
    tables.evaluation.dependOn({nullptr, 0, call.hash});
  }
  const Table* table = tables.view.find(context, call);
  const std::span variables = tables.writer.variables();
  if (table != nullptr && table->is(Table::Status::Complete)) {
    return proceed(resultOf(context, tables, *table, variables, kIsNegative));
  }

  const Cell holder = context.compound("v"_atom, variables);
  if (table != nullptr) {
    if (!tables.evaluation.fills(*table)) {
      refuse(context, "call", "incomplete_table", table->goal(context),
             "another query or engine is filling it");
    }
    return proceed(waitFor(context, tables, *table, holder, kIsNegative));
  }
  if (context.takeTurnIfDue()) space.reclaimIfWorthwhile(context);
  tables.requireRoom(context);
  const Cell delays = context.root(Root::Delays);
  const Cell next =
      context.compound(space.names.fill, {holder, Cell::natural(kIsNegative), delays});
  tables.evaluation.begin(context, *declaration, *tuple,
                          static_cast<std::uint32_t>(variables.size()));
  if (delays != kNil) context.setRoot(Root::Delays, kNil);
  return proceed(next);
}

/// '$table_result'(+Fill, -Next), when the newest generator has run its clauses or its consumers.
bool resultOfGenerator(Context& context, const Cell* arguments) {
  TaskTables& tables = TaskTables::of(context);
  Evaluation& evaluation = tables.evaluation;
  const TableSpace::Names& names = tables.view.space().names;
  const Cell fill = arguments[0];
  require(context, !evaluation.empty() && context.hasFunctor(fill, names.fill, 3), fill);
  if (evaluation.isLeader() && evaluation.hasWork()) {
    return context.unify(arguments[1], context.compound(names.resume, {fill}));
  }
  const Table& table = evaluation.generated();
  const Cell holder = context.argument(fill, 0);
  const bool isNegative = context.argument(fill, 1) != Cell::integer(0);
  if (const Cell delays = context.argument(fill, 2); delays != kNil) {
    context.setRoot(Root::Delays, delays);
  }
  Cell next{};
  if (evaluation.isLeader()) {
    evaluation.finishAnswers(context);
    SmallStack<Cell> variables;
    for (const Cell variable : expectVariables(context, holder, table)) variables.push(variable);
    next = resultOf(context, tables, table, variables.items(), isNegative);
  } else {
    next = waitFor(context, tables, table, holder, isNegative);
  }
  tables.endGenerator(context);
  return next && context.unify(arguments[1], next);
}

// Consumers. With a $ in their names these would be compiled inline.

/// table_wait_(+Place, +IsNegative, +Variables) always fails.
bool suspendCall(Context& context, const Cell* arguments) {
  TaskTables& tables = TaskTables::of(context);
  const Table* table = tables.evaluation.tableAt(arguments[0].asInteger());
  require(context, table != nullptr, arguments[0]);
  expectVariables(context, arguments[2], *table);
  tables.requireRoom(context);
  try {
    tables.evaluation.suspend(context, *table, arguments[2], arguments[1] != Cell::integer(0));
  } catch (const Uncapturable& refusal) {
    const std::string obstacle(refusal.obstacle.empty() ? "this goal" : refusal.obstacle);
    refuse(context, "call", "incomplete_table", table->goal(context),
           "its answers depend on the caller, and " + obstacle +
               " cannot wait for them; for a negation, use tnot/1");
  }
  return false;
}

/// table_resume_ runs one consumer, and succeeds at once if there is none.
bool resumeConsumer(Context& context, const Cell* /*arguments*/) {
  Evaluation& evaluation = TaskTables::of(context).evaluation;
  if (!evaluation.empty()) evaluation.resume(context);
  return true;
}

// Answers.

template <std::size_t kWidth>
[[gnu::always_inline]] inline bool addConstants(const Store& store, TaskTables& tables,
                                                Cell variables) {
  std::array<Cell, kWidth> tuple;
  for (std::size_t index = 0; index < kWidth; ++index) {
    tuple[index] = store.deref(store.cells(variables)[1 + index]);
    if (!tuple[index].isImmediate()) return false;
  }
  Answers& answers = tables.evaluation.currentAnswers();
  const std::span<const Cell, kWidth> whole(tuple);
  bool isNews = true;
  if (answers.aggregates()) {
    const std::vector<Mode>& modes = tables.evaluation.current().declaration->modes;
    const Mode::Kind kind = modes.back().kind;
    if (modes.size() != 1 || (kind != Mode::Kind::Min && kind != Mode::Kind::Max)) return false;
    const auto [number, isNew] = answers.insert(whole.template first<kWidth - 1>(), whole);
    const Cell old = answers[number].back();
    if (!isNew && (!old.isSmallInteger() || !tuple.back().isSmallInteger())) return false;
    const std::int64_t rise = tuple.back().asInteger() - old.asInteger();
    isNews = isNew ||
             ((kind == Mode::Kind::Min ? rise < 0 : rise > 0) && answers.improve(number, whole));
  } else {
    isNews = answers.insertTrue(whole);
  }
  if (isNews) {
    tables.evaluation.noteAnswer();
    tables.noteGrowth();
  }
  return true;
}

/// Most answers are true and are a few constants, of which at most one has the mode min or max.
/// See Builtin::failingShortcut.
bool addPlainAnswer(Context& context, Cell variables) {
  auto* tables = static_cast<TaskTables*>(context.ownTask().ledger.tables.get());
  if (tables == nullptr || tables->evaluation.empty() || tables->isDueForCount() ||
      !variables.isStructure() || context.root(Root::Delays) != kNil) {
    return false;
  }
  const std::size_t width = context.cells(variables)->arity();
  if (width != tables->evaluation.currentAnswers().width()) return false;
  if (width == 1) return addConstants<1>(context, *tables, variables);
  if (width == 2) return addConstants<2>(context, *tables, variables);
  return width == 3 && addConstants<3>(context, *tables, variables);
}

/// '$table_add'(+Variables, -Next) fails, unless Next is `true` for a table that needs no more
/// answers, or a join; see aggregation.hpp.
bool addAnswer(Context& context, const Cell* arguments) {
  if (addPlainAnswer(context, arguments[0])) return false;
  TaskTables& tables = TaskTables::of(context);
  Evaluation& evaluation = tables.evaluation;
  require(context, !evaluation.empty(), arguments[0]);
  tables.requireRoom(context);
  Table& table = evaluation.current();
  const std::span variables = expectVariables(context, arguments[0], table);
  const Cell delays = context.root(Root::Delays);
  if (!table.declaration->modes.empty()) {
    if (delays != kNil) {
      refuse(context, "aggregate", "undefined_answer", table.goal(context),
             "a table that has modes can take only answers that are true");
    }
    const Cell join = aggregate(context, tables, arguments[0]);
    return join && context.unify(arguments[1], join);
  }
  const std::span tuple = tables.writer.write(context, variables);
  evaluation.intern(context, table, tuple);
  Answers& answers = evaluation.currentAnswers();
  if (delays == kNil) {
    if (answers.insertTrue(Tuple(tuple))) evaluation.noteAnswer();
    return table.width == 0 && evaluation.stopEarly() && context.unify(arguments[1], kDone);
  }
  const auto [number, isNew] = answers.insert(tuple);
  if (isNew) {
    answers.setConditional(number, true);
    evaluation.noteAnswer();
  }
  if (answers.isConditional(number)) evaluation.addRule(context, number, delays);
  return false;
}

/// '$table_replace'(+Joined)
bool replaceJoined(Context& context, const Cell* arguments) {
  TaskTables& tables = TaskTables::of(context);
  const Evaluation& evaluation = tables.evaluation;
  require(context, !evaluation.empty() && !evaluation.current().declaration->modes.empty(),
          arguments[0]);
  replaceAnswer(context, tables, expectVariables(context, arguments[0], evaluation.current()));
  return true;
}

/// '$table_worker'(+Module:Goal, -Declaration, -Home:Worker) fails unless the goal is tabled.
bool findWorker(Context& context, const Cell* arguments) {
  const Qualified goal = stripModule(context, arguments[0]);
  const PredicateName name = expectHead(context, goal);
  const Predicate* predicate = context.ownTask().lookUp(name.module, name.functor)->definition;
  if (predicate == nullptr)
    predicate = context.prolog().database().resolve(name.module, name.functor);
  if (predicate == nullptr || predicate->untabled == nullptr) return false;
  const Declaration& declaration = *TableSpace::of(context)->declarationOf(*predicate);
  const Cell worker = context.skeleton(declaration.workerFunctor);
  if (worker.isCompound())
    std::ranges::copy(argumentsOf(context, goal.term), context.cells(worker) + 1);
  return context.unify(arguments[1], Cell::natural(declaration.number)) &&
         context.unify(arguments[2],
                       context.compound(":"_atom, {Cell::atom(predicate->module), worker}));
}

constexpr Builtin kTabledCallBuiltins[] = {
    {"$table_call", 3, Effect::Reads, callTable<false>},
    {"$table_negate", 3, Effect::Reads, callTable<true>},
    {"$table_result", 2, Effect::Reads, resultOfGenerator},
    {"$table_chunk", 3, Effect::Reads, readChunk},
    {"$table_add", 2, Effect::Reads, addAnswer, {}, 0, DialectId::Iso, addPlainAnswer},
    {"$table_replace", 1, Effect::Reads, replaceJoined},
    {"$table_worker", 3, Effect::Reads, findWorker},
    {"table_wait_", 3, Effect::Reads, suspendCall},
    {"table_resume_", 0, Effect::Reads, resumeConsumer},
};

}  // namespace
}  // namespace orrery::tabling

namespace orrery {

BuiltinTable tabledCallBuiltins() { return tabling::kTabledCallBuiltins; }

}  // namespace orrery
