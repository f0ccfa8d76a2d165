// What consult.pl needs of C++: the stack of loads, and a short path for plain clauses.
#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/flags.hpp"
#include "builtins/database/grammar.hpp"
#include "builtins/database/library.hpp"
#include "builtins/database/sources.hpp"
#include "builtins/io/arguments.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/machine/linker.hpp"

namespace orrery {
namespace {

/// Between batches the machine can collect, and notice an interrupt.
constexpr int kClausesInBatch = 4096;

Sources::Load& currentLoad(Context& context) {
  Sources::Load* load = context.prolog().sources().current();
  if (load == nullptr) permissionError(context, "access", "load_context", "user"_cell);
  return *load;
}

bool hasExpansionHook(Context& context, Atom module) {
  Database& database = context.prolog().database();
  const Atom ofTerms = context.atom("term_expansion").asAtom();
  const Atom ofGoals = context.atom("goal_expansion").asAtom();
  for (const Cell functor :
       {Cell::functor(ofTerms, 2), Cell::functor(ofTerms, 4), Cell::functor(ofGoals, 2)}) {
    for (const Atom viewer : {module, "user"_atom, "system"_atom}) {
      const Predicate* hook = database.resolve(viewer, functor);
      if (hook != nullptr && hook->clauses.size() > 0) return true;
    }
  }
  return false;
}

/// Whether it is a rule that library(clpfd) may compile to plain arithmetic.
bool hasConstraint(Context& context, Cell clause) {
  const bool isRule = context.hasFunctor(clause, ":-"_atom, 2) ||
                      context.hasFunctor(clause, "-->"_atom, 2) ||
                      context.hasFunctor(clause, "=>"_atom, 2);
  return isRule &&
         context.prolog().flags().created.contains(std::string_view("clpfd_goal_expansion")) &&
         !forEachSubterm(context, clause, [&](Cell term) {
           return !term.isStructure() ||
                  !context.text(context.functorOf(term).name()).starts_with('#');
         });
}

Cell messageItem(Store& store, std::string_view kind, Cell message) {
  return store.compound("message", {store.atom(kind), message});
}

/// Returns a message item if there is anything to report.
Cell addSourceClause(Context& context, Cell clause) {
  try {
    if (context.hasFunctor(clause, "-->"_atom, 2))
      clause = translateGrammarRule(context, clause, currentLoad(context).dialect);
    const Cell warning = context.prolog().sources().addClause(context, clause);
    return warning ? messageItem(context, "warning", warning) : Cell{};
  } catch (const PrologError& error) {
    return messageItem(context, "error", error.ball);
  }
}

/// Reads and stores clauses until something turns up that Prolog must deal with.
class BatchLoader {
 public:
  BatchLoader(Context& context, OpenStream& source)
      : context_(context),
        io_(ioOf(context)),
        input_(source.input()),
        guard_(readingGuard(context, source)),
        load_(currentLoad(context)) {}

  /// Gives `more`, term(Term, Singletons), message(Kind, Message), or expand(Term, Singletons,
  /// VariableNames) if there are hooks or the term holds Dict.Key.
  Cell run() {
    const bool isScript = input_.position().characters == 0 && input_.peek() == '#';
    if (isScript) input_.getLine(guard_);

    for (int count = 0; count < kClausesInBatch; ++count) {
      if (count == 0 || load_.previous != checkedAfter_) {
        expanding_ = hasExpansionHook(context_, load_.module);
        checkedAfter_ = load_.previous;
      }
      const Offset heapTop = context_.H;
      if (const Cell item = loadOne()) return item;
      context_.H = heapTop;
    }
    return context_.atom("more");
  }

 private:
  Cell loadOne() {
    // A terminal has more to give after an earlier [user] met its end.
    if (input_.isPastEnd() && input_.options().eofAction == EofAction::Reset) input_.resume();
    const syntax::Outcome outcome =
        input_.getClause(io_.reader, io_.syntaxes.forReading(load_.dialect), guard_);
    if (outcome == syntax::Outcome::Error) return messageItem(context_, "error", syntaxError());
    if (outcome != syntax::Outcome::Term) {
      return expanding_ ? context_.compound("expand", {"end_of_file"_cell, kNil, kNil})
                        : termItem("end_of_file"_cell, kNil);
    }

    load_.place.line = static_cast<std::uint32_t>(io_.reader.tree().line);
    const Cell term = io_.builder.build(context_, io_.reader.tree());
    const Cell singletons = singletonNames();
    if (expanding_ || io_.reader.tree().hasDots || hasConstraint(context_, term)) {
      const Cell names = io_.builder.variableNames(context_, io_.reader.tree(), false);
      return context_.compound("expand", {term, singletons, names});
    }
    if (singletons != kNil || !isClause(term)) return termItem(term, singletons);
    return addSourceClause(context_, term);
  }

  bool isClause(Cell term) const {
    if (term.isAtom()) return term != "end_of_file"_cell && term != kNil;
    return term.isStructure() && !context_.hasFunctor(term, ":-"_atom, 1) &&
           !context_.hasFunctor(term, "?-"_atom, 1);
  }

  Cell singletonNames() {
    const syntax::SyntaxTree& tree = io_.reader.tree();
    std::vector<Cell> names;
    for (const syntax::Variable& variable : tree.variables) {
      const std::string_view name = tree.text(variable.name);
      if (variable.occurrences == 1 && !name.starts_with('_')) names.push_back(context_.atom(name));
    }
    return context_.list(names);
  }

  Cell syntaxError() {
    try {
      raiseSyntaxError(context_, io_.reader.error(), context_.text(load_.place.file));
    } catch (const PrologError& error) {
      return error.ball;
    }
  }

  Cell termItem(Cell term, Cell singletons) {
    return context_.compound("term", {term, singletons});
  }

  Context& context_;
  Io& io_;
  InputStream& input_;
  InputStream::Guard guard_;
  Sources::Load& load_;
  const Predicate* checkedAfter_ = nullptr;
  bool expanding_ = false;
};

/// '$load_clauses'(+Stream, -Item)
bool loadClauses(Context& context, const Cell* arguments) {
  OpenStream& source = claimInput(context, arguments[0], Content::Text);
  const Cell item = reading(
      context, source, [&](InputStream& /*input*/) { return BatchLoader(context, source).run(); });
  return context.unify(arguments[1], item);
}

/// '$add_clause'(+Clause, -Item)
bool addOneClause(Context& context, const Cell* arguments) {
  currentLoad(context);
  const Cell item = addSourceClause(context, arguments[0]);
  return context.unify(arguments[1], item ? item : context.atom("more"));
}

/// '$begin_load'(+Source, +File, +Module)
bool beginLoad(Context& context, const Cell* arguments) {
  context.prolog().sources().begin(context, expectAtom(context, arguments[0]),
                                   expectAtom(context, arguments[1]),
                                   expectAtom(context, arguments[2]));
  return true;
}

bool endLoad(Context& context, const Cell* /*arguments*/) {
  currentLoad(context);
  context.prolog().sources().end();
  context.prolog().linker().noteLoadEnded(context);
  return true;
}

/// '$load_context'(-Source, -File, -Line, -Module): fails outside a load.
bool loadContext(Context& context, const Cell* arguments) {
  const Sources::Load* load = context.prolog().sources().current();
  return load != nullptr && context.unify(arguments[0], Cell::atom(load->source)) &&
         context.unify(arguments[1], Cell::atom(load->place.file)) &&
         context.unify(arguments[2], Cell::integer(load->place.line)) &&
         context.unify(arguments[3], Cell::atom(load->module));
}

bool setLoadModule(Context& context, const Cell* arguments) {
  const Atom module = expectAtom(context, arguments[0]);
  const DialectId dialect = currentLoad(context).dialect;
  if (module != "user"_atom) context.prolog().database().setDialect(context, module, dialect);
  context.prolog().sources().setModule(module);
  return true;
}

/// '$load_dialect'(-Name, -View): that of the current load, and the module in which its goals run.
bool loadDialect(Context& context, const Cell* arguments) {
  const Sources::Load* load = context.prolog().sources().current();
  if (load == nullptr) return false;
  const Atom view = context.prolog().database().viewOf(load->module, load->dialect);
  return context.unify(arguments[0], context.atom(traitsOf(load->dialect).name)) &&
         context.unify(arguments[1], Cell::atom(view));
}

/// '$set_load_dialect'(+Name) fails if there is no such dialect.
bool setLoadDialect(Context& context, const Cell* arguments) {
  const auto dialect = findDialect(context.text(expectAtom(context, arguments[0])));
  if (dialect) currentLoad(context).dialect = *dialect;
  return dialect.has_value();
}

/// '$module_dialect'(+Module, -Name, -Home): Home is the module that it is a view of, or itself.
bool moduleDialect(Context& context, const Cell* arguments) {
  const Database& database = context.prolog().database();
  const Atom module = expectAtom(context, arguments[0]);
  return context.unify(arguments[1], context.atom(traitsOf(database.dialectOf(module)).name)) &&
         context.unify(arguments[2], Cell::atom(database.homeOf(module)));
}

/// '$view'(+Module, -View): where a goal of the module runs in the caller's dialect.
bool viewOfModule(Context& context, const Cell* arguments) {
  const Atom module = expectAtom(context, arguments[0]);
  const Atom view = context.prolog().database().viewOf(module, context.dialect());
  return context.unify(arguments[1], Cell::atom(view));
}

/// '$load_errors'(+Increase, -Total)
bool countLoadErrors(Context& context, const Cell* arguments) {
  std::int64_t& count = context.prolog().sources().errorCount;
  count += expectInteger(context, arguments[0]) > 0 ? 1 : 0;
  return context.unify(arguments[1], Cell::integer(count));
}

/// '$library_file'(+Name, -Found): module(Module, Exports) or text(Text).
bool findLibraryFile(Context& context, const Cell* arguments) {
  const EmbeddedFile* file =
      context.prolog().library().file(context.text(expectAtom(context, arguments[0])));
  if (file == nullptr) return false;
  const ModuleHeader header = scanModuleHeader(file->text);
  if (header.module.empty()) {
    return context.unify(arguments[1], context.compound("text", {context.atom(file->text)}));
  }
  std::vector<Cell> exports;
  for (const auto [name, arity] : header.exports) {
    exports.push_back(context.indicator(Cell::functor(context.atom(name).asAtom(), arity)));
  }
  return context.unify(arguments[1], context.compound("module"_atom, {context.atom(header.module),
                                                                      context.list(exports)}));
}

/// '$library_source'(+Name, -Text, -View): of any file that is built in. View is `user` in the
/// file's dialect.
bool librarySource(Context& context, const Cell* arguments) {
  const std::span files = embeddedLibrary();
  const auto file = std::ranges::find(files, context.text(expectAtom(context, arguments[0])),
                                      &EmbeddedFile::name);
  if (file == files.end()) return false;
  const Atom view = context.prolog().database().viewOf("user"_atom, dialectOfFile(*file));
  return context.unify(arguments[1], context.atom(file->text)) &&
         context.unify(arguments[2], Cell::atom(view));
}

/// '$library_module'(+Module)
bool isLibraryModule(Context& context, const Cell* arguments) {
  return context.prolog().database().isInternal(expectAtom(context, arguments[0]));
}

/// '$wrap_predicate'(+Module:Head, +Body, +InnerName)
bool wrapPredicate(Context& context, const Cell* arguments) {
  Sources& sources = context.prolog().sources();
  const Qualified head = stripModule(context, arguments[0]);
  const PredicateName name = expectHead(context, head);
  if (sources.declare(context, name).dynamic) {
    permissionError(context, "block", "dynamic_procedure", qualifiedIndicator(context, name));
  }
  sources.wrap(context, head, arguments[1], expectAtom(context, arguments[2]));
  return true;
}

constexpr Builtin kLoadingTable[] = {
    {"$load_clauses", 2, Effect::Exclusive, loadClauses},
    {"$add_clause", 2, Effect::Exclusive, addOneClause},
    {"$begin_load", 3, Effect::Exclusive, beginLoad},
    {"$end_load", 0, Effect::Exclusive, endLoad},
    {"$load_context", 4, Effect::Reads, loadContext},
    {"$set_load_module", 1, Effect::Exclusive, setLoadModule},
    {"$load_dialect", 2, Effect::Reads, loadDialect},
    {"$set_load_dialect", 1, Effect::Exclusive, setLoadDialect},
    {"$module_dialect", 3, Effect::Reads, moduleDialect},
    {"$view", 2, Effect::Reads, viewOfModule},
    {"$load_errors", 2, Effect::Ordered, countLoadErrors},
    {"$library_file", 2, Effect::Reads, findLibraryFile},
    {"$library_source", 3, Effect::Reads, librarySource},
    {"$library_module", 1, Effect::Reads, isLibraryModule},
    {"$wrap_predicate", 3, Effect::Exclusive, wrapPredicate},
};

}  // namespace

BuiltinTable loadingBuiltins() { return kLoadingTable; }

}  // namespace orrery
