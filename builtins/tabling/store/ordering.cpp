// A table has far fewer distinct values than cells. So only those are compared as terms. Each cell
// is then replaced by its value's rank, and the tuples are sorted as rows of integers, by radix.
#include "builtins/tabling/store/ordering.hpp"

#include <numeric>

namespace orrery::tabling {
namespace {

constexpr std::size_t kFewTuples = 48;
constexpr int kMostDigitBits = 11;

/// A width of 0 stands for any.
template <std::size_t kWidth>
class TupleSorter {
 public:
  TupleSorter(Buffer<Cell>& cells, TupleShape shape)
      : cells_(cells), width_(shape.width), count_(cells.size() / width_) {
    for (std::size_t column = 0; column < shape.keyWidth; ++column) {
      bool hasOnlyIntegers = true;
      forEachIn(column, [&](Cell cell) { hasOnlyIntegers &= cell.isSmallInteger(); });
      if (!hasOnlyIntegers) rankedColumns_.push_back(column);
    }
    spare_.extend(cells.size());
  }

  void rank(Store& store, DialectId dialect) {
    if (rankedColumns_.empty()) return;
    FlatMap<std::uint64_t, std::size_t> ranks;
    forEachRanked([&](Cell cell) {
      if (ranks.try_emplace(cell.bits).second) values_.push_back(cell);
    });
    sortValues(store, dialect);
    for (std::size_t rank = 0; rank < values_.size(); ++rank) ranks[values_[rank].bits] = rank;
    forEachRanked([&](Cell& cell) { cell = Cell::natural(ranks.at(cell.bits)); });
  }

  void sort(std::size_t keyWidth) {
    if (count_ <= kFewTuples) {
      sortFew(keyWidth);
    } else {
      for (std::size_t column = keyWidth; column-- > 0;) sortBy(column);
    }
    forEachRanked([&](Cell& cell) { cell = values_[cell.asInteger()]; });
  }

 private:
  std::size_t width() const { return kWidth != 0 ? kWidth : width_; }
  template <class Visit>
  void forEachIn(std::size_t column, Visit visit) const {
    Cell* const cells = cells_.data();
    for (std::size_t place = column, end = cells_.size(); place < end; place += width())
      visit(cells[place]);
  }
  template <class Visit>
  void forEachRanked(Visit visit) const {
    for (const std::size_t column : rankedColumns_) forEachIn(column, visit);
  }

  void sortValues(Store& store, DialectId dialect) {
    const Offset top = store.H;
    TupleReader reader;
    std::vector<std::pair<Cell, Cell>> terms;
    terms.reserve(values_.size());
    for (const Cell value : values_) terms.emplace_back(reader.read(store, value), value);
    std::ranges::stable_sort(terms, [&](const auto& left, const auto& right) {
      return store.compare(left.first, right.first, dialect) < 0;
    });
    std::ranges::transform(terms, values_.begin(), &std::pair<Cell, Cell>::second);
    store.H = top;
  }

  void sortFew(std::size_t keyWidth) {
    std::array<std::uint8_t, kFewTuples> storage{};
    const std::span order = std::span(storage).first(count_);
    std::iota(order.begin(), order.end(), 0);
    const auto keyOf = [&](std::size_t tuple) { return Tuple(&cells_[tuple * width_], keyWidth); };
    std::ranges::sort(order, [&](std::size_t left, std::size_t right) {
      return std::ranges::lexicographical_compare(keyOf(left), keyOf(right), {}, &Cell::asInteger,
                                                  &Cell::asInteger);
    });
    for (std::size_t index = 0; index < count_; ++index) {
      std::copy_n(&cells_[order[index] * width()], width(), &spare_[index * width()]);
    }
    std::swap(cells_, spare_);
  }

  /// Keeps the order of tuples that are equal in this column.
  void sortBy(std::size_t column) {
    std::int64_t least = Cell::kMaxInteger;
    std::int64_t most = Cell::kMinInteger;
    forEachIn(column, [&](Cell cell) {
      least = std::min(least, cell.asInteger());
      most = std::max(most, cell.asInteger());
    });
    const int bits = std::bit_width(static_cast<std::uint64_t>(most - least));
    const int widest = std::min<int>(kMostDigitBits, std::bit_width(count_) + 1);
    const int passes = (bits + widest - 1) / widest;
    for (int pass = 0; pass < passes; ++pass) {
      const int digitBits = (bits + passes - 1) / passes;
      const std::size_t digits = std::size_t{1} << digitBits;
      const auto digitOf = [least, digits, shift = pass * digitBits](Cell cell) {
        return static_cast<std::size_t>(cell.asInteger() - least) >> shift & (digits - 1);
      };
      std::array<std::uint32_t, std::size_t{1} << kMostDigitBits> starts;
      std::fill_n(starts.begin(), digits, 0);
      forEachIn(column, [&](Cell cell) { ++starts[digitOf(cell)]; });
      std::exclusive_scan(starts.begin(), starts.begin() + digits, starts.begin(), 0U);
      forEachIn(column, [&, target = spare_.data()](const Cell& cell) {
        std::copy_n(&cell - column, width(), target + starts[digitOf(cell)]++ * width());
      });
      std::swap(cells_, spare_);
    }
  }

  Buffer<Cell>& cells_;
  const std::size_t width_;
  const std::size_t count_;
  Buffer<Cell> spare_;
  std::vector<std::size_t> rankedColumns_;
  /// Of those columns, by rank.
  std::vector<Cell> values_;
};

}  // namespace

void sortTuples(Store& store, Buffer<Cell>& cells, TupleShape shape, DialectId dialect) {
  const auto sort = [&](auto sorter) {
    sorter.rank(store, dialect);
    sorter.sort(shape.keyWidth);
  };
  if (shape.width == 1) return sort(TupleSorter<1>(cells, shape));
  if (shape.width == 2) return sort(TupleSorter<2>(cells, shape));
  sort(TupleSorter<0>(cells, shape));
}

}  // namespace orrery::tabling
