// A large subterm of a clause's body. Instructions do not build it cell by cell: it is kept as a
// record, and copied to the heap on the paths that use it.
#pragma once

#include <span>
#include <vector>

#include "engine/task/context.hpp"

namespace orrery {

/// As a builtin, it takes a compound of the shared variables' values, and gives the copy.
class Literal : public Builtin {
 public:
  /// For a term in a record that is a tree. `occurrences` counts the cells of the whole record that
  /// stand for each variable, by the index of the variable's own cell.
  Literal(std::span<const Cell> record, Cell term, std::span<const std::uint32_t> occurrences);
  /// From the parts of another, and only to be run.
  Literal(std::vector<Cell> cells, std::vector<Offset> homes);

  /// The variables that also occur outside it, as they are in the record.
  std::span<const Cell> shared() const { return shared_; }
  std::span<const Cell> cells() const { return cells_; }
  const std::vector<Offset>& homes() const { return homes_; }

 private:
  static bool load(Context& context, const Cell* arguments);
  static constexpr Builtin kRow{"$literal", 2, Effect::Pure, load};

  std::vector<Cell> cells_;
  std::vector<Cell> shared_;
  /// For each shared variable, its place in `cells_`.
  std::vector<Offset> homes_;
};

}  // namespace orrery
