// Every predicate that a program may call has a line of help, and every line has a predicate.
#include <doctest/doctest.h>

#include <set>

#include "builtins/common/prolog_system.hpp"
#include "builtins/database/library.hpp"
#include "engine/program/database.hpp"

namespace orrery::test {
namespace {

using Indicators = std::set<std::string>;

// Names that start with $ are internal, and those that end in _ are helpers.
void addPublic(Indicators& indicators, std::string_view name, std::size_t arity) {
  if (name.starts_with('$') || name.ends_with('_')) return;
  indicators.insert(std::string(name) + "/" + std::to_string(arity));
}

Indicators publicPredicates(PrologSystem& prolog) {
  Indicators indicators;
  // call/N is made when it is first called, for any N. ISO names these.
  for (std::size_t arity = 1; arity <= 8; ++arity) addPublic(indicators, "call", arity);
  for (const Atom module : {"$builtin"_atom, "system"_atom}) {
    for (const Predicate* predicate : prolog.database().definitions(module)) {
      addPublic(indicators, prolog.atoms.text(predicate->functor.name()), predicate->arity());
    }
  }
  for (const EmbeddedFile& file : embeddedLibrary()) {
    for (const auto& [name, arity] : scanModuleHeader(file.text).exports) {
      addPublic(indicators, name, arity);
    }
  }
  return indicators;
}

}  // namespace

TEST_CASE("help lines and public predicates match one to one") {
  PrologSystem prolog({}, {});
  Indicators undescribed = publicPredicates(prolog);
  REQUIRE(undescribed.contains("append/3"));
  REQUIRE(undescribed.contains("atom_length/2"));
  for (const HelpEntry& entry : prolog.library().helpEntries()) {
    const std::string indicator = std::string(entry.name) + "/" + std::to_string(entry.arity);
    CHECK_MESSAGE(undescribed.erase(indicator) == 1, indicator, " is undefined or described twice");
    CHECK_MESSAGE(entry.sentence.ends_with('.'), "the line of ", indicator, " is no sentence");
  }
  for (const std::string& indicator : undescribed) FAIL_CHECK(indicator, " has no help line");
}

}  // namespace orrery::test
