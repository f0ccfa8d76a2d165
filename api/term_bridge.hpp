// Copies terms between a heap and the host, without recursion and keeping their sharing.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/term_node.hpp"
#include "engine/terms/store.hpp"

namespace orrery::api {

/// Remembers which cell each variable stands for, so a variable that goes out and comes back is
/// the same one. It holds cells, so it must not outlive a builtin or an answer.
class TermBridge {
 public:
  struct Variable {
    Term term;
    Cell cell;
  };

  explicit TermBridge(Store& store) : store_(store) {}

  Cell toCell(const Term& term);
  /// Raises representation_error(acyclic_term) for a cyclic term. Attributes are left behind.
  Term toTerm(Cell term);

  /// From now on, in both directions, the host's variable stands for this cell.
  void link(const Term& variable, Cell cell);
  /// In the order in which they were met.
  const std::vector<Variable>& variables() const { return variables_; }

 private:
  /// Up to this many variables are searched in order, which is faster than hashing them.
  static constexpr std::size_t kFewVariables = 16;

  struct Hole {
    const Term* term;
    Offset slot;
  };
  struct Tables {
    std::unordered_map<const TermNode*, Cell> shared;
    /// The first `indexed` variables are in the other three.
    std::size_t indexed = 0;
    std::unordered_map<std::string_view, Cell> byName;
    std::unordered_map<const TermNode*, Cell> byNode;
    std::unordered_map<std::uint64_t, std::size_t> byCell;
  };
  class Export;

  Cell openCell(const Term& term);
  Cell openCompound(const TermNode& node);
  Cell cellOfVariable(const Term& variable);
  Term leafTerm(Cell term);
  Term termOfVariable(Cell variable);
  Tables& tables();
  const Tables& indexVariables();

  Store& store_;
  std::vector<Hole> holes_;
  std::vector<Variable> variables_;
  /// Made on demand: most terms are small, and a bridge is made for every call and answer.
  std::unique_ptr<Tables> tables_;
};

}  // namespace orrery::api
