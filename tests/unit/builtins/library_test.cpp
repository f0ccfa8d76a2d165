// The embedded libraries load with no checks at run time, so they are checked here.
#include "builtins/database/library.hpp"

#include <doctest/doctest.h>

#include <set>
#include <string>

#include "builtins/common/prolog_system.hpp"
#include "builtins/database/declarations.hpp"
#include "builtins/database/grammar.hpp"
#include "builtins/io/syntax_table.hpp"
#include "builtins/io/term_text.hpp"
#include "parser/reader.hpp"
#include "tests/support/paths.hpp"

namespace orrery {
namespace {

std::string indicatorText(std::string_view name, std::size_t arity) {
  return std::string(name) + '/' + std::to_string(arity);
}

struct LibraryFixture {
  Cell functorOf(ExportText exported) {
    return Cell::functor(prolog.atoms.intern(exported.name), exported.arity);
  }

  /// Loads the library of a file. Returns its module, or none if it is only text.
  Cell load(const EmbeddedFile& file) {
    if (file.name.starts_with("system_")) return "system"_cell;
    const ModuleHeader header = scanModuleHeader(file.text);
    if (header.module.empty()) return {};
    prolog.database().resolve(userFor(file), functorOf(header.exports.at(0)));
    return store.atom(header.module);
  }

  /// The module `user`, as code in the file's dialect sees it.
  Atom userFor(const EmbeddedFile& file) {
    return prolog.database().viewOf("user"_atom, dialectOfFile(file));
  }

  /// The predicates that a body calls but the module cannot see. A goal with a module of its own
  /// is a hook, which need not exist.
  std::string unknownCalls(Cell body, Atom module) {
    std::string unknown;
    for (std::vector<Cell> goals{body}; !goals.empty();) {
      const Cell goal = goals.back();
      goals.pop_back();
      if (!goal.isCallable() || store.hasFunctor(goal, ":"_atom, 2)) continue;
      const Cell functor = store.functorOf(goal);
      const Predicate* callee = prolog.database().resolve(module, functor);
      if (callee == nullptr) {
        unknown += indicatorText(store.text(functor.name()), functor.arity()) + ' ';
        continue;
      }
      for (std::size_t index = 0; index < callee->metaArguments.size(); ++index) {
        if (callee->metaArguments[index] == Cell::integer(0)) {
          goals.push_back(store.argument(goal, index));
        }
      }
    }
    return unknown;
  }

  PrologSystem prolog{Settings{}, PrologOptions{}};
  Store store{prolog.atoms, std::size_t{1} << 28};
};

TEST_CASE("a module header is scanned without parsing") {
  const ModuleHeader header = scanModuleHeader(
      "% A comment.\n\n:- module('$name', [\n  a/1, (^)/2, % more\n  '.'/2, rule//1\n]).\n");
  CHECK(header.module == "$name");
  std::string exports;
  for (const auto [name, arity] : header.exports) exports += indicatorText(name, arity) + ' ';
  CHECK(exports == "a/1 ^/2 ./2 rule/3 ");
  CHECK(scanModuleHeader("fact.\n:- module(late, []).").module.empty());
}

TEST_CASE("a help line gives its predicate") {
  const HelpEntry entry = splitHelpLine("rule(:Goal, [A, B])//: Does this: that.", "section");
  CHECK(indicatorText(entry.name, entry.arity) == "rule/4");
  CHECK(entry.signature == "rule(:Goal, [A, B])//");
  CHECK(entry.sentence == "Does this: that.");
  CHECK(splitHelpLine("make: Reloads.", "section").arity == 0);
}

TEST_CASE_FIXTURE(LibraryFixture, "each export is defined by its library, and has help") {
  std::set<std::string> documented;
  const Atom widestView = prolog.database().viewOf("user"_atom, DialectId::Swi);
  for (const HelpEntry& entry : prolog.library().helpEntries()) {
    const std::string indicator = indicatorText(entry.name, entry.arity);
    CAPTURE(indicator);
    CHECK(documented.insert(indicator).second);
    CHECK(entry.sentence.ends_with('.'));
    CHECK(prolog.database().resolve(widestView, functorOf({entry.name, entry.arity})) != nullptr);
  }
  for (const EmbeddedFile& file : embeddedLibrary()) {
    const ModuleHeader header = scanModuleHeader(file.text);
    for (const ExportText exported : header.exports) {
      const std::string indicator = indicatorText(exported.name, exported.arity);
      CAPTURE(indicator);
      const Predicate* definition = prolog.database().resolve(userFor(file), functorOf(exported));
      const std::string_view home = file.name.starts_with("system_") ? "system" : header.module;
      CHECK((definition != nullptr && store.text(definition->module) == home));
      CHECK((exported.name.starts_with('$') || documented.contains(indicator)));
    }
  }
}

TEST_CASE_FIXTURE(LibraryFixture, "the libraries call only predicates that exist") {
  for (const EmbeddedFile& file : embeddedLibrary()) {
    const Cell module = load(file);
    // The host library calls builtins that only the API registers.
    if (!module || file.name == "host" || test::callsAbsentTabling(file.name)) continue;
    std::string unknown;
    forEachClause(
        store, file.text, file.name,
        [&](Cell clause) {
          if (store.hasFunctor(clause, "-->"_atom, 2)) clause = translateGrammarRule(store, clause);
          if (store.hasFunctor(clause, ":-"_atom, 2)) {
            unknown += unknownCalls(store.argument(clause, 1), module.asAtom());
          }
        },
        dialectOfFile(file));
    CHECK_MESSAGE(unknown.empty(), std::string(file.name), " calls ", unknown);
  }
}

TEST_CASE_FIXTURE(LibraryFixture, "a library that follows its caller's dialect has a copy in it") {
  const Atom view = prolog.database().viewOf("user"_atom, DialectId::Swi);
  for (const EmbeddedFile& file : embeddedLibrary()) {
    if (file.text.find(":- follows_dialect.") == std::string_view::npos) continue;
    std::string unknown;
    for (const ExportText exported : scanModuleHeader(file.text).exports) {
      const Predicate* copy = prolog.database().resolve(view, functorOf(exported));
      if (copy == nullptr || copy->dialect != DialectId::Swi)
        unknown += std::string(exported.name) + ' ';
    }
    CHECK_MESSAGE(unknown.empty(), std::string(file.name), " has no copy of ", unknown);
  }
}

TEST_CASE_FIXTURE(LibraryFixture, "each predicate that a library's directive names has clauses") {
  for (const EmbeddedFile& file : embeddedLibrary()) load(file);
  std::string empty;
  prolog.database().forEachSlot([&](const Predicate& slot) {
    if (!slot.isDefined() || slot.dynamic || slot.builtin != nullptr || isMetaCall(slot.functor) ||
        slot.clauses.size() != 0) {
      return;
    }
    empty += indicatorText(store.text(slot.functor.name()), slot.arity()) + ' ';
  });
  CHECK(empty == "");
}

TEST_CASE("the libraries have no singleton variables") {
  syntax::Reader reader;
  for (const EmbeddedFile& file : embeddedLibrary()) {
    const syntax::Dialect dialect = initialSyntaxOf(dialectOfFile(file));
    std::string singletons;
    for (syntax::Cursor cursor; reader.read(dialect, file.text, cursor) == syntax::Outcome::Term;) {
      for (const syntax::Variable& variable : reader.tree().variables) {
        const std::string name(reader.tree().text(variable.name));
        if (variable.occurrences > 1 || name.starts_with('_')) continue;
        singletons += name + " on line " + std::to_string(reader.tree().line) + ' ';
      }
    }
    CHECK_MESSAGE(singletons.empty(), std::string(file.name), " has ", singletons);
  }
}

}  // namespace
}  // namespace orrery
