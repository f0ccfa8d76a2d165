// element/3 and tuples_in/2. Both go through the entries that are still possible, and keep of each
// domain what one of those entries has.
#include <map>

#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

/// Collects the values of one variable that have been found a use for.
class Support {
 public:
  Support(Solver& solver, Variable variable)
      : solver_(solver), variable_(variable), hasBits_(solver.fitsBits(variable)) {
    if (!hasBits_) return;
    base_ = solver.min(variable);
    span_ = solver.max(variable) - base_ + 1;
    for (std::uint64_t word = 0; word * kWordBits < span_; ++word) {
      words_[word] = {solver.window(variable, startOf(word)), 0};
    }
  }

  bool has(Cell value) const {
    if (!hasBits_) return solver_.contains(variable_, solver_.number<Integer>(value));
    const std::uint64_t place = placeOf(value);
    return value.isSmallInteger() && place < span_ &&
           (words_[place / kWordBits].present >> place % kWordBits & 1) != 0;
  }
  /// One that it has.
  void add(Cell value) {
    if (hasBits_) {
      words_[placeOf(value) / kWordBits].used |= Word{1} << placeOf(value) % kWordBits;
    } else {
      intervals_.push_back({solver_.number<Integer>(value), solver_.number<Integer>(value)});
    }
  }
  /// Adds the values that it has in common with another variable, and tells whether there are any.
  bool addCommon(Variable other) {
    if (solver_.isFixed(other)) {
      const Cell value = solver_.field(other, Variable::Min);
      if (!has(value)) return false;
      add(value);
      return true;
    }
    if (hasBits_ && solver_.isSmall(other)) {
      Word any = 0;
      for (std::uint64_t word = 0; word * kWordBits < span_; ++word) {
        const Word common = words_[word].present & solver_.window(other, startOf(word));
        words_[word].used |= common;
        any |= common;
      }
      return any != 0;
    }
    const Domain common = solver_.domain(variable_) & solver_.domain(other);
    for (const auto& [low, high] : common.intervals()) {
      intervals_.push_back({low, high});
      for (std::uint64_t word = 0; word * kWordBits < span_; ++word) {
        words_[word].used |= bitsBetween(low.small() - startOf(word), high.small() - startOf(word));
      }
    }
    return !common.empty();
  }

  /// The variable must not have changed meanwhile.
  bool apply() {
    if (!hasBits_) return solver_.keep(variable_, Domain(std::move(intervals_)));
    return solver_.keepWords(
        variable_, [&](std::int64_t from) { return words_[(from - base_) / kWordBits].used; });
  }

 private:
  struct Words {
    Word present, used;
  };

  std::int64_t startOf(std::uint64_t word) const {
    return base_ + static_cast<std::int64_t>(word) * kWordBits;
  }
  std::uint64_t placeOf(Cell value) const { return value.asInteger() - base_; }

  Solver& solver_;
  Variable variable_;
  bool hasBits_;
  std::int64_t base_ = 0;
  std::uint64_t span_ = 0;
  std::array<Words, kMostWords> words_;
  std::vector<Interval> intervals_;
};

// Element has the index, the value, and then the elements.

Status runElement(Solver& solver, Propagator self, Variable /*cause*/) {
  const Variable index = solver.variable(self, 0);
  const Variable value = solver.variable(self, 1);
  const auto elementAt = [&](std::int64_t place) { return solver.variable(self, 1 + place); };
  if (!solver.isFixed(index)) {
    Support places(solver, index);
    Support values(solver, value);
    solver.forEachValue(index, [&](std::int64_t place) {
      const Variable element = elementAt(place);
      if (element == index) solver.wakeOnOwnChanges();
      const bool fits =
          index == value ? solver.contains(element, Integer(place)) : values.addCommon(element);
      if (fits) places.add(Cell::integer(place));
    });
    if (!places.apply() || (index != value && !values.apply())) return Status::Failed;
  }
  return solver.isFixed(index) ? solver.equate(value, elementAt(solver.min(index)))
                               : Status::Waiting;
}

Cell describeElement(Solver& solver, Propagator self) {
  return solver.context.compound(
      "element", {termAt(solver, self, 0), listOf(solver, self, 2, solver.count(self) - 2),
                  termAt(solver, self, 1)});
}

// A Table's data are a structure with the cells of all rows, which other tables may share, and then
// words with a bit for each row that is still possible.

class Rows {
 public:
  Rows(Solver& solver, Propagator self)
      : solver_(solver),
        width_(solver.count(self)),
        cells_(solver.data(self, 0)),
        firstWord_(solver.dataCell(self, 1)) {}

  /// Valid until the heap next grows.
  std::span<const Cell> operator[](std::size_t row) const {
    return {solver_.context.cells(cells_) + 1 + row * width_, width_};
  }
  /// Drops those for which the function returns false, and returns how many are left.
  template <class IsKept>
  std::size_t filter(IsKept isKept) {
    const std::size_t rows = solver_.context.cells(cells_)->arity() / width_;
    std::size_t left = 0;
    Offset cell = firstWord_;
    for (std::size_t first = 0; first < rows; first += kWordBits, cell += sizeof(Cell)) {
      const auto before = static_cast<Word>(solver_.context.at(cell).asInteger());
      Word after = before;
      for (Word rest = before; rest != 0; rest &= rest - 1) {
        if (!isKept((*this)[first + std::countr_zero(rest)])) after ^= rest & -rest;
      }
      if (after != before) solver_.context.overwrite(cell, Cell::natural(after));
      left += countBits(after);
      solver_.spend(countBits(before) * width_ / 2);
    }
    return left;
  }

 private:
  Solver& solver_;
  std::size_t width_;
  Cell cells_;
  Offset firstWord_;
};

Status runTable(Solver& solver, Propagator self, Variable /*cause*/) {
  const std::size_t width = solver.count(self);
  std::vector<Support> columns;
  columns.reserve(width);
  // Pairs of columns that have one variable, of which only the first is narrowed.
  std::vector<std::pair<std::size_t, std::size_t>> twins;
  for (std::size_t column = 0; column < width; ++column) {
    const Variable variable = solver.variable(self, column);
    columns.emplace_back(solver, variable);
    std::size_t first = solver.isFixed(variable) ? column : 0;
    while (solver.variable(self, first) != variable) ++first;
    if (first != column) twins.emplace_back(first, column);
  }
  const std::size_t left = Rows(solver, self).filter([&](std::span<const Cell> row) {
    for (std::size_t column = 0; column < width; ++column) {
      if (!columns[column].has(row[column])) return false;
    }
    for (const auto& [first, second] : twins) {
      if (!solver.context.identical(row[first], row[second])) return false;
    }
    for (std::size_t column = 0; column < width; ++column) columns[column].add(row[column]);
    return true;
  });
  if (left == 0) return Status::Failed;
  std::size_t open = 0;
  auto twin = twins.begin();
  for (std::size_t column = 0; column < width; ++column) {
    if (twin != twins.end() && twin->second == column) {
      ++twin;
    } else if (const Variable variable = solver.variable(self, column); !solver.isFixed(variable)) {
      if (!columns[column].apply()) return Status::Failed;
      open += solver.isFixed(variable) ? 0 : 1;
    }
  }
  return open <= 1 ? Status::Entailed : Status::Waiting;
}

Cell describeTable(Solver& solver, Propagator self) {
  Store& store = solver.context;
  std::vector<Cell> rows;
  Rows(solver, self).filter([&](std::span<const Cell> row) {
    rows.push_back(store.list(std::vector(row.begin(), row.end())));
    return true;
  });
  return store.compound("tuples_in", {store.cons(listOf(solver, self, 0, solver.count(self)), kNil),
                                      store.list(rows)});
}

/// The data of a new Table.
std::vector<Cell> tableData(Store& store, std::span<const std::vector<Cell>> rows,
                            std::size_t width) {
  std::vector<Cell> cells;
  for (const std::vector<Cell>& row : rows) {
    if (row.size() == width) cells.insert(cells.end(), row.begin(), row.end());
  }
  std::vector<Cell> data{cells.empty() ? store.emptyCompound(kSealedName)
                                       : store.compound(kSealedName, cells)};
  for (auto left = static_cast<std::int64_t>(cells.size() / width); left > 0; left -= kWordBits) {
    data.push_back(Cell::natural(bitsBetween(0, left - 1)));
  }
  return data;
}

}  // namespace

const KindTraits kElement{
    .run = runElement, .describe = describeElement, .queue = Queue::Global, .isIdempotent = true};
const KindTraits kTable{
    .run = runTable, .describe = describeTable, .queue = Queue::Global, .isIdempotent = true};

bool postElement(Solver& solver, Variable index, std::span<const Variable> elements,
                 Variable value) {
  std::vector<Variable> all{index, value};
  all.insert(all.end(), elements.begin(), elements.end());
  solver.add(Kind::Element, all, Trigger::Any);
  return solver.within(index, Integer(1), Integer(std::ssize(elements)));
}

bool postTables(Solver& solver, std::span<const std::vector<Variable>> tuples,
                std::span<const std::vector<Cell>> rows) {
  std::map<std::size_t, std::vector<Cell>> dataByWidth;
  for (const std::vector<Variable>& tuple : tuples) {
    if (tuple.empty()) {
      if (std::ranges::none_of(rows, &std::vector<Cell>::empty)) return false;
      continue;
    }
    std::vector<Cell>& data = dataByWidth[tuple.size()];
    if (data.empty()) data = tableData(solver.context, rows, tuple.size());
    solver.add(Kind::Table, tuple, Trigger::Any, data);
  }
  return true;
}

}  // namespace orrery::fd
