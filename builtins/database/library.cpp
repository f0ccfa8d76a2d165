#include "builtins/database/library.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include "builtins/common/prolog_system.hpp"
#include "builtins/database/declarations.hpp"
#include "builtins/database/grammar.hpp"
#include "builtins/io/term_text.hpp"
#include "engine/machine/linker.hpp"

namespace orrery {
namespace {

/// The control constructs and builtins of ISO 13211-1 and its corrigenda, and the three more that
/// the compiler takes as syntax.
// clang-format off
constexpr ExportText kReserved[] = {
    {"!", 0}, {",", 2}, {";", 2}, {"->", 2}, {"*->", 2}, {"|", 2}, {":", 2}, {"\\+", 1},
    {"true", 0}, {"fail", 0}, {"false", 0}, {"catch", 3}, {"throw", 1}, {"once", 1}, {"repeat", 0},
    {"call", 1}, {"call", 2}, {"call", 3}, {"call", 4}, {"call", 5}, {"call", 6}, {"call", 7},
    {"call", 8}, {"halt", 0}, {"halt", 1},
    {"=", 2}, {"\\=", 2}, {"unify_with_occurs_check", 2}, {"subsumes_term", 2},
    {"var", 1}, {"nonvar", 1}, {"atom", 1}, {"number", 1}, {"integer", 1}, {"float", 1},
    {"atomic", 1}, {"compound", 1}, {"callable", 1}, {"ground", 1}, {"acyclic_term", 1},
    {"==", 2}, {"\\==", 2}, {"@<", 2}, {"@>", 2}, {"@=<", 2}, {"@>=", 2}, {"compare", 3},
    {"sort", 2}, {"keysort", 2},
    {"functor", 3}, {"arg", 3}, {"=..", 2}, {"copy_term", 2}, {"term_variables", 2},
    {"is", 2}, {"=:=", 2}, {"=\\=", 2}, {"<", 2}, {">", 2}, {"=<", 2}, {">=", 2},
    {"clause", 2}, {"current_predicate", 1}, {"asserta", 1}, {"assertz", 1}, {"retract", 1},
    {"retractall", 1}, {"abolish", 1}, {"findall", 3}, {"bagof", 3}, {"setof", 3},
    {"current_input", 1}, {"current_output", 1}, {"set_input", 1}, {"set_output", 1},
    {"open", 3}, {"open", 4}, {"close", 1}, {"close", 2}, {"flush_output", 0}, {"flush_output", 1},
    {"stream_property", 2}, {"at_end_of_stream", 0}, {"at_end_of_stream", 1},
    {"set_stream_position", 2}, {"nl", 0}, {"nl", 1},
    {"get_char", 1}, {"get_char", 2}, {"peek_char", 1}, {"peek_char", 2},
    {"put_char", 1}, {"put_char", 2}, {"get_code", 1}, {"get_code", 2},
    {"peek_code", 1}, {"peek_code", 2}, {"put_code", 1}, {"put_code", 2},
    {"get_byte", 1}, {"get_byte", 2}, {"peek_byte", 1}, {"peek_byte", 2},
    {"put_byte", 1}, {"put_byte", 2},
    {"read_term", 2}, {"read_term", 3}, {"read", 1}, {"read", 2},
    {"write_term", 2}, {"write_term", 3}, {"write", 1}, {"write", 2}, {"writeq", 1}, {"writeq", 2},
    {"write_canonical", 1}, {"write_canonical", 2},
    {"op", 3}, {"current_op", 3}, {"char_conversion", 2}, {"current_char_conversion", 2},
    {"atom_length", 2}, {"atom_concat", 3}, {"sub_atom", 5}, {"atom_chars", 2}, {"atom_codes", 2},
    {"char_code", 2}, {"number_chars", 2}, {"number_codes", 2},
    {"set_prolog_flag", 2}, {"current_prolog_flag", 2},
};
// clang-format on

/// Far more than any library needs, and independent of the program's limit.
constexpr std::size_t kScratchBytes = std::size_t{256} << 20;

constexpr std::size_t kUsualExports = 1400;
constexpr std::string_view kStandardPrefix = "standard:";

bool isSystemFile(const EmbeddedFile& file) { return file.name.starts_with("system_"); }

bool followsDialect(const EmbeddedFile& file) {
  return file.text.find("\n:- follows_dialect.") != std::string_view::npos;
}

constexpr std::size_t indexOf(DialectId dialect) { return static_cast<std::size_t>(dialect); }

}  // namespace

DialectId dialectOfFile(const EmbeddedFile& file) {
  const std::size_t end = file.name.find('_');
  if (end == std::string_view::npos) return DialectId::Iso;
  return findDialect(file.name.substr(0, end)).value_or(DialectId::Iso);
}

Library::Library(PrologSystem& prolog, std::vector<Section> sections)
    : prolog_(prolog), scratch_(prolog.atoms, kScratchBytes) {
  reserved_.reserve(std::size(kReserved));
  for (const auto [name, arity] : kReserved) {
    reserved_.insert(Cell::functor(pinned(name), arity).bits);
  }
  serveDatabase();
  for (const Section& section : sections) addBuiltins(section);
  if (!prolog.settings.isGuest()) addFiles(embeddedLibrary());
}

Library::Library(PrologSystem& snapshot, const Library& other)
    : prolog_(snapshot),
      scratch_(snapshot.atoms, kScratchBytes),
      sections_(other.sections_),
      entries_(other.entries_),
      scanned_(other.scanned_),
      exporters_(other.exporters_),
      ownRows_(other.ownRows_),
      builtinModules_(other.builtinModules_),
      copiedRows_(other.copiedRows_),
      reserved_(other.reserved_) {
  serveDatabase();
}

void Library::serveDatabase() {
  Database& database = prolog_.database();
  database.reserves = [this](Cell functor) { return reserved_.contains(functor.bits); };
  database.autoload = [this](Cell functor) { return autoload(functor); };
  database.autoloadFor = std::bind_front(&Library::autoloadFor, this);
}

void Library::addBuiltins(Section section) {
  sections_.push_back(section);
  for (const Builtin& row : section.table) {
    if (section.dialect == DialectId::Iso) {
      prolog_.database().addBuiltin(row);
    } else {
      ownRows_[indexOf(section.dialect)].try_emplace({row.name, row.arity}, &row);
    }
  }
}

void Library::addFiles(std::span<const EmbeddedFile> files) {
  for (const EmbeddedFile& file : files) {
    const Atom module = isSystemFile(file) ? "system"_atom : pinned(scanModuleName(file.text));
    Entry& entry = entries_.emplace_back(Entry{&file, module, dialectOfFile(file)});
    if (entry.dialect != DialectId::Iso) {
      prolog_.database().addInternalModule(module, entry.dialect, true);
    } else if (module != ""_atom) {
      prolog_.database().addInternalModule(module);
    }
    if (!isSystemFile(file)) continue;
    entry.loaded[indexOf(DialectId::Iso)] = true;
    load(entry, module);
  }
}

const EmbeddedFile* Library::file(std::string_view name) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.file->name == name && !isSystemFile(*entry.file) &&
           entry.dialect == DialectId::Iso;
  });
  return found == entries_.end() ? nullptr : found->file;
}

std::vector<HelpEntry> Library::helpEntries() const {
  std::vector<HelpEntry> entries;
  for (const auto& [section, table, dialect] : sections_) {
    for (const Builtin& row : table) {
      if (row.help.empty()) continue;
      HelpEntry& entry = entries.emplace_back(splitHelpLine(row.help, section));
      entry.name = row.name;
      entry.arity = row.arity;
    }
  }
  for (const Entry& entry : entries_) {
    if (entry.module == ""_atom) continue;
    const EmbeddedFile& file = *entry.file;
    std::string_view section = file.name.substr(isSystemFile(file) ? file.name.find('_') + 1 : 0);
    // A dialect's files describe only the predicates that no other dialect has.
    if (entry.dialect != DialectId::Iso) section = "swi_dialect_only";
    for (const std::string_view line : scanHelpLines(file.text)) {
      entries.push_back(splitHelpLine(line, section));
    }
  }
  return entries;
}

Predicate* Library::autoload(Cell functor) {
  Entry* entry = exporterOf(DialectId::Iso, functor);
  if (entry == nullptr) return nullptr;
  if (!std::exchange(entry->loaded[indexOf(DialectId::Iso)], true)) load(*entry, entry->module);
  return prolog_.database().find(entry->module, functor);
}

Predicate* Library::autoloadFor(DialectId dialect, Cell functor) {
  Database& database = prolog_.database();
  if (Entry* entry = exporterOf(dialect, functor)) {
    if (!std::exchange(entry->loaded[indexOf(dialect)], true)) load(*entry, entry->module);
    return database.find(entry->module, functor);
  }
  const std::string_view name = prolog_.atoms.text(functor.name());
  if (!name.starts_with(kStandardPrefix)) return copyFor(dialect, functor);
  functor = Cell::functor(pinned(name.substr(kStandardPrefix.size())), functor.arity());
  Predicate* copy = copyFor(dialect, functor);
  return copy != nullptr ? copy : database.resolve("system"_atom, functor);
}

/// Of a builtin, or of a library that follows its caller's dialect; or null.
Predicate* Library::copyFor(DialectId dialect, Cell functor) {
  Database& database = prolog_.database();
  Atom& builtins = builtinModules_[indexOf(dialect)];
  if (builtins == Atom{}) builtins = moduleIn(dialect, "$builtin");
  if (Predicate* known = database.find(builtins, functor)) return known;
  if (const Builtin* row = rowFor(dialect, functor)) {
    const auto copy = std::make_shared<Builtin>(*row);
    copy->dialect = dialect;
    copiedRows_.push_back(copy);
    database.addInternalModule(builtins, dialect, true);
    Predicate& predicate = database.defineInternal(builtins, functor);
    predicate.builtin = copy.get();
    return &predicate;
  }
  Entry* entry = exporterOf(DialectId::Iso, functor);
  if (entry == nullptr) return nullptr;
  Atom& copy = entry->copies[indexOf(dialect)];
  if (!std::exchange(entry->loaded[indexOf(dialect)], true) && followsDialect(*entry->file)) {
    copy = moduleIn(dialect, scanModuleName(entry->file->text));
    database.addInternalModule(copy, dialect, isSystemFile(*entry->file));
    load(*entry, copy);
  }
  return copy == Atom{} ? nullptr : database.find(copy, functor);
}

Library::Entry* Library::exporterOf(DialectId dialect, Cell functor) {
  scanNewFiles();
  const auto& exporters = exporters_[indexOf(dialect)];
  const auto found = exporters.find({prolog_.atoms.text(functor.name()), functor.arity()});
  return found == exporters.end() ? nullptr : &entries_[found->second];
}

/// The dialect's own, or else the standard one; or null.
const Builtin* Library::rowFor(DialectId dialect, Cell functor) {
  const auto& own = ownRows_[indexOf(dialect)];
  const auto found = own.find({prolog_.atoms.text(functor.name()), functor.arity()});
  if (found != own.end()) return found->second;
  const Predicate* standard = prolog_.database().find("$builtin"_atom, functor);
  return standard == nullptr ? nullptr : standard->builtin;
}

/// The name of a dialect's copy of a module.
Atom Library::moduleIn(DialectId dialect, std::string_view name) {
  return pinned(std::string(traitsOf(dialect).name).append("/").append(name));
}

void Library::scanNewFiles() {
  if (scanned_ == 0) exporters_.front().reserve(kUsualExports);
  for (; scanned_ < entries_.size(); ++scanned_) {
    const Entry& entry = entries_[scanned_];
    const ModuleHeader header = scanModuleHeader(entry.file->text);
    for (const auto [name, arity] : header.exports) {
      exporters_[indexOf(entry.dialect)].try_emplace({name, arity}, scanned_);
    }
  }
}

void Library::load(const Entry& entry, Atom module) {
  const EmbeddedFile& file = *entry.file;
  bool isCold = false;
  std::vector<std::string> needed;
  try {
    forEachClause(
        scratch_, file.text, file.name,
        [&](Cell clause) {
          if (!scratch_.hasFunctor(clause, ":-"_atom, 1)) return addClause(clause, module);
          const Cell directive = scratch_.argument(clause, 0);
          if (directive.isAtom() && scratch_.text(directive) == "cold") {
            isCold = true;
          } else if (scratch_.hasFunctor(directive, pinned("needs"), 1)) {
            needed.emplace_back(scratch_.text(scratch_.argument(directive, 0)));
          } else if (!directive.isAtom() || scratch_.text(directive) != "follows_dialect") {
            declare(scratch_, directive, module);
          }
        },
        entry.dialect);
  } catch (const PrologError& error) {
    // The ball lives in the scratch store, so it must not reach the machine.
    throw std::logic_error("the library " + std::string(file.name) +
                           " is faulty: " + termText(scratch_, {}, error.ball));
  }
  for (Entry& other : entries_) {
    if (std::ranges::count(needed, other.file->name) == 0) continue;
    if (!std::exchange(other.loaded[indexOf(DialectId::Iso)], true)) load(other, other.module);
  }
  if (!isCold) return;
  for (Predicate* predicate : prolog_.database().definitions(module)) {
    prolog_.database().makeCold(*predicate);
  }
}

void Library::addClause(Cell clause, Atom module) {
  Store& store = scratch_;
  if (store.hasFunctor(clause, "-->"_atom, 2)) clause = translateGrammarRule(store, clause);
  const bool isRule = store.hasFunctor(clause, ":-"_atom, 2);
  const Cell head = isRule ? store.argument(clause, 0) : clause;
  const Cell body = isRule ? convertToBody(store, store.argument(clause, 1)) : "true"_cell;
  Predicate& predicate = prolog_.database().defineInternal(module, store.functorOf(head));
  Database::addInternalClause(store, predicate, head, body);
}

void Library::declare(Store& store, Cell directive, Atom module) {
  const Atom kind = store.functorOf(expectCallable(store, directive)).name();
  if (kind == "module"_atom) return;
  Database& database = prolog_.database();
  const auto named = [&](Cell indicator) -> Predicate& {
    return database.defineInternal(module, expectIndicator(store, {module, indicator}).functor);
  };
  for (const auto [home, item] : declaredItems(store, store.argument(directive, 0), module)) {
    if (kind == "meta_predicate"_atom) {
      database.defineInternal(module, store.functorOf(item)).metaArguments =
          expectMetaArguments(store, item);
    } else if (kind == "dynamic"_atom) {
      named(item).dynamic = true;
    } else if (kind == "parallel"_atom) {
      database.declareParallelInternal(named(item));
    } else if (kind == "helpers"_atom && store.hasFunctor(item, "-"_atom, 2)) {
      const Predicate& served = named(store.argument(item, 0));
      database.addHelper(served, named(store.argument(item, 1)));
    } else if (kind == "keeps_argument"_atom && store.functorOf(directive).arity() == 2) {
      named(item).keptArgument = expectNatural(store, store.argument(directive, 1)) - 1;
    } else {
      domainError(store, "library_directive", directive);
    }
  }
}

Atom Library::pinned(std::string_view text) {
  return prolog_.atoms.pin(prolog_.atoms.intern(text));
}

}  // namespace orrery
