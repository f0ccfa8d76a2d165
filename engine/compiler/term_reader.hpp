// Reads the terms of a clause's record into trees.
#pragma once

#include <vector>

#include "engine/compiler/source.hpp"

namespace orrery::compiler {

/// Its functions throw TooLarge.
class TermReader {
 public:
  TermReader(std::span<const Cell> record, bool isTree, SourceClause& source)
      : cells_(record), isTree_(isTree), source_(source), numbers_(record.size(), kUnseen) {}

  Term read(Cell cell);
  /// `first` is the Term::cell of the first, if they are in the record.
  std::span<const Term> readEach(std::span<const Cell> cells, std::size_t first = 0);
  /// Of a body that is too large as it stands, the large arguments of its goals become literals.
  /// So do the goals that are left once it has grown large anyway.
  Term readBody(Cell body);

 private:
  static constexpr int kUnseen = -1;

  Term readGoal(Cell goal, bool mustEnter);
  Term readLiteral(Cell cell);
  bool isLarge(Cell cell) const;
  Term variable(std::size_t home);

  std::span<const Cell> cells_;
  bool isTree_;
  SourceClause& source_;
  /// Of the variables, by the indexes of their cells.
  SmallVector<int, 128> numbers_;
  /// See Literal.
  std::vector<std::uint32_t> occurrences_;
};

}  // namespace orrery::compiler
