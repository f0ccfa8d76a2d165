// Terms kept outside a heap: clauses, findall/3's results, balls and global variables.
//
// A record is laid out like a small heap of its own, so loading it is a copy that adds a constant
// to each pointer. Sharing and cycles survive.
#pragma once

#include <span>
#include <vector>

#include "engine/terms/store.hpp"

namespace orrery {

enum class Attributes : bool { Drop, Keep };

/// Appends a copy of `term` to `cells`, and returns the index of the cell that holds it. Pointers
/// are relative to the start of `cells`.
std::size_t appendTerm(Store& store, Cell term, std::vector<Cell>& cells, Attributes attributes);

/// The same for `count` terms that lie in a row on the heap. Their copies lie in a row too. Returns
/// whether they are trees, in which no compound is reached by two paths.
bool appendTerms(Store& store, Offset terms, std::size_t count, std::vector<Cell>& cells,
                 Attributes attributes);

/// Copies recorded cells to the top of the heap, and returns where they start.
Offset loadCells(Store& store, std::span<const Cell> cells);

class Record {
 public:
  Record() = default;
  explicit Record(std::vector<Cell> cells) : cells_(std::move(cells)) {}
  Record(Store& store, Cell term, Attributes attributes = Attributes::Keep) {
    appendTerm(store, term, cells_, attributes);
  }

  /// A fresh copy, dereferenced.
  Cell load(Store& store) const { return store.deref(store.at(loadCells(store, cells_))); }

  bool empty() const { return cells_.empty(); }
  /// Whether it is an atom or a small integer, which `setConstant` can replace with another.
  bool isConstant() const { return cells_.size() == 1 && cells_.front().isImmediate(); }
  void setConstant(Cell constant) { cells_.front() = constant; }
  std::span<const Cell> cells() const { return cells_; }

 private:
  std::vector<Cell> cells_;
};

Cell copyTerm(Store& store, Cell term, Attributes attributes = Attributes::Keep);

}  // namespace orrery
