// The predicates that come with the engine: tables of C++ builtins, and embedded Prolog files.
//
// Files named system_*.pl are loaded at start-up. A module file is loaded when a program first
// needs one of its exports. That may happen on any worker, in the middle of a search, so loading
// runs no Prolog and changes nothing that a program can observe. Any other file is only text, which
// consult/1 finds by name.
//
// A dialect other than ISO's has these, in the order in which they are looked for:
//
//   - the exports of the files that are named after it, such as swi_text.pl, which are written in
//   it
//   - its own tables of builtins
//   - its own copy of each standard builtin, which differs only in Builtin::dialect
//   - its own copy of each library that `follows_dialect`, whose goals mean what they do in it
//
// A file of the first kind calls the name/N that it replaces as 'standard:name'/N.
//
// Besides module/2, meta_predicate/1, dynamic/1, parallel/1 and op/3 with a list of names, which
// holds for its own text, a library may have these directives that programs cannot use:
//
//     :- helpers([member/2-member_/3]).    member/2 leaves its choices to member_/3, so that
//                                          `:- parallel member/2` applies to both
//     :- keeps_argument('$catch'/4, 4).    see Predicate::keptArgument
//     :- needs(clpfd).                     that library loads with it, since it has hooks
//     :- cold.                             its predicates mostly run only a few times; see Settling
//     :- follows_dialect.                  it has no state, and should sort, evaluate and take text
//                                          as its caller does. A system file needs a module/2 for
//                                          it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "builtins/common/builtin.hpp"
#include "builtins/database/embedded.hpp"
#include "builtins/database/library_text.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

class PrologSystem;
struct Predicate;

/// That which it is written in.
DialectId dialectOfFile(const EmbeddedFile& file);

class Library {
 public:
  struct Section {
    std::string_view name;
    BuiltinTable table;
    DialectId dialect = DialectId::Iso;
  };

  /// Registers the builtins, and loads the system files. A guest has the builtins alone.
  Library(PrologSystem& prolog, std::vector<Section> sections);
  /// For a snapshot whose Database is a copy of the one that the other has loaded into.
  Library(PrologSystem& snapshot, const Library& other);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  /// Call before the first query. The files and the rows must outlive the engine.
  void addFiles(std::span<const EmbeddedFile> files);
  void addBuiltins(Section section);

  /// Null if there is no file of that name.
  const EmbeddedFile* file(std::string_view name) const;
  /// For every builtin and export that has a help line.
  std::vector<HelpEntry> helpEntries() const;

 private:
  struct Entry {
    const EmbeddedFile* file;
    Atom module;  // empty if it is only text
    /// That which it is written in.
    DialectId dialect = DialectId::Iso;
    /// By dialect.
    std::array<bool, kDialects.size()> loaded{};
    /// By dialect: the module of its copy, if it has one.
    std::array<Atom, kDialects.size()> copies{};
  };

  /// For each dialect, from a name and an arity.
  template <class Value>
  using Index =
      std::array<FlatMap<std::pair<std::string_view, std::uint64_t>, Value>, kDialects.size()>;

  void serveDatabase();
  Predicate* autoload(Cell functor);
  Predicate* autoloadFor(DialectId dialect, Cell functor);
  Predicate* copyFor(DialectId dialect, Cell functor);
  Entry* exporterOf(DialectId dialect, Cell functor);
  const Builtin* rowFor(DialectId dialect, Cell functor);
  Atom moduleIn(DialectId dialect, std::string_view name);
  void scanNewFiles();
  void load(const Entry& entry, Atom module);
  void addClause(Cell clause, Atom module);
  void declare(Store& store, Cell directive, Atom module);
  Atom pinned(std::string_view text);

  PrologSystem& prolog_;
  /// Holds one clause at a time.
  Store scratch_;
  std::vector<Section> sections_;
  std::vector<Entry> entries_;
  std::size_t scanned_ = 0;
  /// To a place in `entries_`.
  Index<std::size_t> exporters_;
  Index<const Builtin*> ownRows_;
  std::array<Atom, kDialects.size()> builtinModules_{};
  /// The rows that dialects use.
  std::vector<std::shared_ptr<const Builtin>> copiedRows_;
  std::unordered_set<std::uint64_t> reserved_;
};

}  // namespace orrery
