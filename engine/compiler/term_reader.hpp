// Reads the terms of a clause's record into trees.
#pragma once

#include <vector>

#include "engine/compiler/source.hpp"

namespace orrery::compiler {

/// Its functions throw TooLarge.
class TermReader {
 public:
  TermReader(const Clause& clause, SourceClause& source)
      : clause_(clause), cells_(clause.cells()), source_(source) {}

  Term read(Cell cell);
  /// Of a body that is too large as it stands, the large arguments of its goals become literals.
  /// So do the goals that are left once it has grown large anyway.
  Term readBody(Cell body);

 private:
  Term readGoal(Cell goal, bool mustEnter);
  Term readLiteral(Cell cell);
  bool isLarge(Cell cell) const;
  int numberOf(std::size_t home);

  const Clause& clause_;
  std::span<const Cell> cells_;
  SourceClause& source_;
  std::vector<std::size_t> homes_;
  /// See Literal.
  std::vector<std::uint32_t> occurrences_;
};

}  // namespace orrery::compiler
