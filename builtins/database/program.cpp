// Declarations, and questions about the program.
#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/database/declarations.hpp"
#include "builtins/database/help_pages.hpp"
#include "builtins/database/library.hpp"
#include "builtins/database/sources.hpp"

namespace orrery {
namespace {

Database& programOf(const Context& context) { return context.prolog().database(); }

/// All are checked before any is returned, so that a faulty declaration changes nothing.
std::vector<PredicateName> declaredNames(Context& context, Cell indicators) {
  std::vector<PredicateName> names;
  for (const Qualified item : declaredItems(context, indicators, "user"_atom)) {
    names.push_back(expectIndicator(context, item));
  }
  return names;
}

/// What `as` may add to a declaration of dynamic/1.
struct DynamicOptions {
  bool incremental = false;
  bool multifile = false;
  bool discontiguous = false;
};

void addOptions(Context& context, Cell terms, DynamicOptions& options) {
  for (const Qualified option : declaredItems(context, terms, "user"_atom)) {
    const std::string_view name = option.term.isAtom() ? context.text(option.term) : "";
    if (name == "incremental") {
      options.incremental = true;
    } else if (name == "multifile") {
      options.multifile = true;
    } else if (name == "discontiguous") {
      options.discontiguous = true;
    } else if (name != "shared" && name != "private" && name != "volatile") {
      domainError(context, "dynamic_option", option.term);
    }
  }
}

/// As declaredNames.
std::vector<std::pair<PredicateName, DynamicOptions>> dynamicNames(Context& context, Cell items) {
  std::vector<std::pair<PredicateName, DynamicOptions>> names;
  for (const Qualified item : declaredItems(context, items, "user"_atom)) {
    if (!context.hasFunctor(item.term, "as"_atom, 2)) {
      names.emplace_back(expectIndicator(context, item), DynamicOptions());
      continue;
    }
    DynamicOptions options;
    addOptions(context, context.argument(item.term, 1), options);
    for (const Qualified inner :
         declaredItems(context, context.argument(item.term, 0), item.module)) {
      names.emplace_back(expectIndicator(context, inner), options);
    }
  }
  return names;
}

/// Returns the predicate that has the clauses.
Predicate& makeDynamic(Context& context, PredicateName name) {
  Sources& sources = context.prolog().sources();
  Predicate* known = programOf(context).find(name.module, name.functor);
  const bool isDynamic = known != nullptr && known->withClauses().dynamic;
  if (!isDynamic) context.stopSpeculation();
  // If it is dynamic already, it must outlive the file that declared it first.
  Predicate& predicate = sources.declare(context, name).withClauses();
  if (!isDynamic && predicate.clauses.size() > 0 && sources.current() == nullptr) {
    permissionError(context, "modify", "static_procedure", qualifiedIndicator(context, name));
  }
  programOf(context).makeDynamic(context, predicate);
  return predicate;
}

bool declareDynamic(Context& context, const Cell* arguments) {
  for (const auto& [name, options] : dynamicNames(context, arguments[0])) {
    if (context.prolog().sources().isKept(name)) continue;
    Predicate& predicate = makeDynamic(context, name);
    if (options.incremental) programOf(context).makeIncremental(context, predicate);
    if (options.multifile || options.discontiguous) context.stopSpeculation();
    if (options.multifile) predicate.multifile = true;
    if (options.discontiguous) predicate.discontiguous = true;
  }
  return true;
}

bool declareDiscontiguous(Context& context, const Cell* arguments) {
  Sources& sources = context.prolog().sources();
  for (const PredicateName name : declaredNames(context, arguments[0])) {
    if (!sources.isKept(name)) sources.declare(context, name).discontiguous = true;
  }
  return true;
}

bool declareMultifile(Context& context, const Cell* arguments) {
  for (const PredicateName name : declaredNames(context, arguments[0])) {
    if (context.prolog().sources().isKept(name)) continue;
    programOf(context).define(context, name.module, name.functor).multifile = true;
  }
  return true;
}

bool declareParallel(Context& context, const Cell* arguments) {
  Database& program = programOf(context);
  Sources& sources = context.prolog().sources();
  for (const PredicateName name : declaredNames(context, arguments[0])) {
    if (program.isInternal(name.module)) program.resolve(name.module, name.functor);
    Predicate& slot = program.slot(program.homeOf(name.module), name.functor);
    program.declareParallel(context, slot);
    // A library's predicate is reached through the view, and may be another there.
    if (name.module != slot.module)
      program.declareParallel(context, program.slot(name.module, name.functor));
    Predicate& inner = sources.unwrapped(slot);
    if (&inner != &slot) program.declareParallel(context, inner);
    if (const Sources::Load* load = sources.current()) {
      sources.parallelDeclarations().push_back({&slot, load->source, load->place});
    }
  }
  return true;
}

bool declareMeta(Context& context, const Cell* arguments) {
  Sources& sources = context.prolog().sources();
  for (const Qualified head : declaredItems(context, arguments[0], "user"_atom)) {
    const PredicateName name = expectHead(context, head);
    std::vector<Cell> specifiers = expectMetaArguments(context, head.term);
    if (sources.isKept(name)) continue;
    programOf(context).declareMeta(context, sources.declare(context, name), std::move(specifiers));
  }
  return true;
}

/// '$import'(+Into, +From, +Indicator, -Rival): Rival is the program's module from which the name
/// was imported until now, or else From.
bool importPredicate(Context& context, const Cell* arguments) {
  const Atom into = expectAtom(context, arguments[0]);
  const PredicateName name =
      expectIndicator(context, {expectAtom(context, arguments[1]), arguments[2]});
  Database& program = programOf(context);
  const Predicate* exported = program.resolve(name.module, name.functor);  // loads a library
  const Predicate* earlier = program.slot(into, name.functor).imported;
  const bool clashes =
      earlier != nullptr && earlier != exported && earlier->isDefined() && !earlier->internal;
  if (!context.prolog().sources().isKept(name)) {
    program.import(context, into, name.module, name.functor);
  }
  return context.unify(arguments[3], Cell::atom(clashes ? earlier->module : name.module));
}

bool abolishPredicate(Context& context, const Cell* arguments) {
  const PredicateName name = expectIndicator(context, stripModule(context, arguments[0]));
  Database& program = programOf(context);
  Predicate* predicate = program.find(name.module, name.functor);
  if (predicate == nullptr ? program.isReserved(name.functor) : !predicate->dynamic) {
    permissionError(context, "modify", "static_procedure", context.indicator(name.functor));
  }
  if (predicate != nullptr) program.abolish(context, *predicate);
  return true;
}

/// '$abolish_static'(+Module:Indicator), for any predicate of the program.
bool abolishAny(Context& context, const Cell* arguments) {
  const PredicateName name = expectIndicator(context, stripModule(context, arguments[0]));
  Predicate* predicate = programOf(context).find(name.module, name.functor);
  if (predicate != nullptr && !predicate->internal)
    context.prolog().sources().abolish(context, *predicate);
  return true;
}

bool isListed(const Predicate& predicate) {
  return !predicate.internal && predicate.tabled == nullptr;
}

/// '$predicates'(+Module, -Indicators)
bool listPredicates(Context& context, const Cell* arguments) {
  std::vector<Cell> indicators;
  for (const Predicate* own : programOf(context).definitions(expectAtom(context, arguments[0]))) {
    if (isListed(*own)) indicators.push_back(context.indicator(own->functor));
  }
  return context.unify(arguments[1], context.list(indicators));
}

/// '$predicate_arities'(+Module, +Name, -Arities): in order of first definition, too.
bool listArities(Context& context, const Cell* arguments) {
  const Atom module = expectAtom(context, arguments[0]);
  const Atom name = expectAtom(context, arguments[1]);
  std::vector<Cell> arities;
  for (const Predicate* own : programOf(context).definitions(module, name)) {
    if (isListed(*own)) arities.push_back(Cell::natural(own->arity()));
  }
  return context.unify(arguments[2], context.list(arities));
}

/// '$is_module'(+Module): '$modules'/1 lists it.
bool isModule(Context& context, const Cell* arguments) {
  const Atom module = expectAtom(context, arguments[0]);
  return module == "user"_atom || programOf(context).hasModule(module);
}

bool listModules(Context& context, const Cell* arguments) {
  std::vector<Cell> modules{"user"_cell};
  for (const Atom module : programOf(context).modules()) {
    if (module != "user"_atom) modules.push_back(Cell::atom(module));
  }
  return context.unify(arguments[0], context.list(modules));
}

const Predicate* visibleDefinition(Context& context, Qualified head) {
  if (!head.term.isCallable()) return nullptr;
  const Cell functor = context.functorOf(head.term);
  if (functor.arity() > Predicate::kMaxArity) return nullptr;
  return programOf(context).resolve(head.module, functor);
}

/// '$program_defines'(+Module, +Head): the module sees a definition that is not the engine's.
bool programDefines(Context& context, const Cell* arguments) {
  const Predicate* predicate =
      visibleDefinition(context, {expectAtom(context, arguments[0]), arguments[1]});
  return predicate != nullptr && !predicate->internal;
}

/// '$definition'(+Module, +Head, -Home, -MetaSpecifiers): cheaper than all the properties.
bool describeDefinition(Context& context, const Cell* arguments) {
  const Predicate* predicate =
      visibleDefinition(context, {expectAtom(context, arguments[0]), arguments[1]});
  return predicate != nullptr && context.unify(arguments[2], Cell::atom(predicate->module)) &&
         context.unify(arguments[3], context.list(predicate->metaArguments));
}

void appendClauseProperties(Context& context, const Predicate& predicate,
                            std::vector<Cell>& properties) {
  const ClauseTable& clauses = predicate.clauses;
  const auto add = [&](std::string_view name, Cell value) {
    properties.push_back(context.compound(name, {value}));
  };
  add("number_of_clauses", Cell::natural(clauses.size()));
  add("number_of_rules", Cell::natural(clauses.ruleCount()));

  const std::vector<Cell> unbound(predicate.arity(), context.variable());
  Cursor cursor = clauses.select(context, unbound);
  const Clause* first = clauses.advance(cursor, context, unbound);
  if (first == nullptr || first->place.file == ""_atom) return;
  add("file", Cell::atom(first->place.file));
  add("line_count", Cell::integer(first->place.line));
}

/// '$predicate_properties'(+Module, +Head, -Properties)
bool predicateProperties(Context& context, const Cell* arguments) {
  const Qualified head{expectAtom(context, arguments[0]), arguments[1]};
  const Predicate* predicate = visibleDefinition(context, head);
  if (predicate == nullptr) return false;
  const Predicate& holder = predicate->untabled != nullptr ? *predicate->untabled : *predicate;
  if (holder.dynamic) context.reads(holder.watch);

  std::vector<Cell> properties;
  const auto addIf = [&](bool holds, std::string_view name) {
    if (holds) properties.push_back(context.atom(name));
  };
  const bool system = predicate->reserved || predicate->builtIn;
  addIf(true, "defined");
  addIf(true, "visible");
  addIf(true, holder.dynamic ? "dynamic" : "static");
  addIf(system, "built_in");
  addIf(system, "system");
  addIf(predicate->reserved, "iso");
  addIf(predicate->builtin != nullptr, "foreign");
  addIf(predicate->builtin == nullptr, "interpreted");
  addIf(holder.lastResort != 0, "ssu");
  addIf(&holder != predicate, "tabled");
  addIf(holder.incremental, "incremental");
  addIf(predicate->multifile, "multifile");
  addIf(predicate->discontiguous, "discontiguous");
  addIf(predicate->parallel, "parallel");
  if (!system && predicate->module != programOf(context).homeOf(head.module)) {
    std::string_view module = context.text(predicate->module);
    // A dialect's copy of a library goes by the library's name.
    if (predicate->internal) module.remove_prefix(module.find('/') + 1);
    properties.push_back(context.compound("imported_from", {context.atom(module)}));
  }
  if (!predicate->metaArguments.empty()) {
    const Cell declaration = context.compound(predicate->functor.name(), predicate->metaArguments);
    properties.push_back(context.compound("meta_predicate"_atom, {declaration}));
  }
  if (!system && predicate->builtin == nullptr) {
    appendClauseProperties(context, holder, properties);
  }
  return context.unify(arguments[2], context.list(properties));
}

/// '$help_entries'(-Entries): each is entry(Name, Arity, Section, Signature, Sentence).
bool listHelpEntries(Context& context, const Cell* arguments) {
  std::vector<Cell> entries;
  for (const HelpEntry& entry : context.prolog().library().helpEntries()) {
    entries.push_back(context.compound(
        "entry", {context.atom(entry.name), Cell::integer(entry.arity), context.atom(entry.section),
                  context.atom(entry.signature), context.atom(entry.sentence)}));
  }
  return context.unify(arguments[0], context.list(entries));
}

/// '$help_pages'(-Pages): each is Name-Text.
bool listHelpPages(Context& context, const Cell* arguments) {
  std::vector<Cell> pages;
  for (const auto [name, text] : helpPages()) {
    pages.push_back(context.compound("-", {context.atom(name), context.atom(text)}));
  }
  return context.unify(arguments[0], context.list(pages));
}

constexpr Builtin kProgramTable[] = {
    {"dynamic", 1, Effect::Ordered, declareDynamic,
     "dynamic(:Indicators): Lets these predicates change while the program runs.", 1},
    {"discontiguous", 1, Effect::Exclusive, declareDiscontiguous,
     "discontiguous(:Indicators): Lets the clauses of these predicates lie apart in a file.", 1},
    {"multifile", 1, Effect::Exclusive, declareMultifile,
     "multifile(:Indicators): Lets several files give clauses to these predicates.", 1},
    {"parallel", 1, Effect::Exclusive, declareParallel,
     "parallel(:Indicators): Lets idle workers take the alternatives of these predicates.", 1},
    {"meta_predicate", 1, Effect::Exclusive, declareMeta,
     "meta_predicate(:Heads): Says which arguments are goals or need the caller's module.", 1},
    {"abolish", 1, Effect::Exclusive, abolishPredicate,
     "abolish(:Indicator): Removes a dynamic predicate, with its clauses and declarations.", 1},
    {"$abolish_static", 1, Effect::Exclusive, abolishAny},
    {"$import", 4, Effect::Exclusive, importPredicate},
    {"$predicates", 2, Effect::Reads, listPredicates},
    {"$predicate_arities", 3, Effect::Reads, listArities},
    {"$is_module", 1, Effect::Reads, isModule},
    {"$modules", 1, Effect::Reads, listModules},
    {"$program_defines", 2, Effect::Reads, programDefines},
    {"$definition", 4, Effect::Reads, describeDefinition},
    {"$predicate_properties", 3, Effect::Reads, predicateProperties},
    {"$help_entries", 1, Effect::Reads, listHelpEntries},
    {"$help_pages", 1, Effect::Reads, listHelpPages},
};

}  // namespace

BuiltinTable programBuiltins() { return kProgramTable; }

}  // namespace orrery
