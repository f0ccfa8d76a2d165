// How each dialect and module reads and writes. Only Exclusive builtins change it.
//
// An operator is global, and then every dialect has it, or else it belongs to one module of a
// dialect that has local operators. Such a module has its own flags for quotes too.
#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "engine/terms/atoms/atom_table.hpp"
#include "engine/terms/dialects.hpp"
#include "parser/dialect.hpp"

namespace orrery {

/// What a dialect starts with.
inline syntax::Dialect initialSyntaxOf(DialectId dialect) {
  return dialect == DialectId::Iso ? syntax::Dialect{} : syntax::Dialect::swi();
}

class SyntaxTable {
 public:
  SyntaxTable() { global_.front().alternative = &global_.back(); }
  SyntaxTable(Kinship kinship, const SyntaxTable& other)
      : global_{kinOf(kinship, other.global_.front()), kinOf(kinship, other.global_.back())} {
    global_.front().alternative = &global_.back();
    for (const auto& [module, local] : other.local_) {
      local_.emplace(module, local.with(local.operators.movedOver(global_.back().operators)));
    }
  }
  SyntaxTable(const SyntaxTable&) = delete;
  SyntaxTable& operator=(const SyntaxTable&) = delete;

  syntax::Dialect& of(DialectId dialect, Atom module = "user"_atom) {
    if (module != "user"_atom && traitsOf(dialect).hasLocalOperators) {
      if (const auto own = local_.find(module); own != local_.end()) return own->second;
    }
    return global_[static_cast<std::size_t>(dialect)];
  }
  /// That of the module which is being loaded, or else of `user`.
  syntax::Dialect& forReading(DialectId dialect) { return of(dialect, sourceModule); }
  std::span<syntax::Dialect> global() { return global_; }

  const std::unordered_map<Atom, syntax::Dialect>& local() const { return local_; }
  bool hasOwn(Atom module) const { return local_.contains(module); }
  /// Gives a module its own, with the global operators and the first flags. It must be pinned.
  void renew(Atom module) {
    const syntax::Dialect& outer = global_.back();
    local_.insert_or_assign(
        module, syntax::Dialect{.operators = syntax::OperatorTable::over(outer.operators),
                                .notation = outer.notation,
                                .doubleQuotes = syntax::QuotedAs::String,
                                .mostTreeBytes = outer.mostTreeBytes});
  }

  void limitTrees(std::size_t bytes) {
    for (syntax::Dialect& each : global_) each.mostTreeBytes = bytes;
  }

  Atom sourceModule = "user"_atom;
  /// Advanced by whatever may change how a text is read.
  std::uint64_t version = 0;

 private:
  static syntax::Dialect kinOf(Kinship kinship, const syntax::Dialect& other) {
    return other.with(kinship == Kinship::Freezes ? other.operators.flattened()
                                                  : syntax::OperatorTable::over(other.operators));
  }

  std::array<syntax::Dialect, kDialects.size()> global_{initialSyntaxOf(DialectId::Iso),
                                                        initialSyntaxOf(DialectId::Swi)};
  std::unordered_map<Atom, syntax::Dialect> local_;
};

}  // namespace orrery
