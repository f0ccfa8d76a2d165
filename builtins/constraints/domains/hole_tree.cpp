#include "builtins/constraints/domains/hole_tree.hpp"

#include <bit>

#include "parser/flat_map.hpp"

namespace orrery::fd {
namespace {

enum Part : std::uint8_t { kLow, kHigh, kLeft, kRight, kRank };

Offset partOf(Cell node, Part part) { return Store::argumentsOf(node) + part * sizeof(Cell); }

Integer endOf(const Store& store, Cell node, Part end) {
  return Integer::of(store, store.at(partOf(node, end)));
}

Cell makeNode(Store& store, const Interval& hole, Cell left, Cell right, int rank) {
  return store.compound(kSealedName, {hole.low.toCell(store), hole.high.toCell(store), left, right,
                                      Cell::integer(rank)});
}

int rankFor(const Integer& key) {
  constexpr std::int64_t kLargePrime = 1'000'000'000'000'000'003;
  const Integer folded = key.isSmall() ? key : key - floorDivide(key, kLargePrime) * kLargePrime;
  return 1 + std::countr_zero(FlatHash()(static_cast<std::uint64_t>(folded.small()) + 1));
}

}  // namespace

Cell HoleTree::between(Store& store, std::span<const Interval> intervals) {
  if (intervals.size() < 2) return kNil;
  const std::size_t middle = intervals.size() / 2;
  return makeNode(store, {intervals[middle - 1].high + 1, intervals[middle].low - 1},
                  between(store, intervals.first(middle)),
                  between(store, intervals.subspan(middle)),
                  static_cast<int>(std::bit_width(intervals.size() - 1)));
}

std::optional<Interval> HoleTree::firstFrom(const Integer& value) const {
  Cell found{};
  for (Cell node = store_.at(root_); node != kNil;) {
    const bool reaches = endOf(store_, node, kHigh) >= value;
    if (reaches) found = node;
    node = store_.at(partOf(node, reaches ? kLeft : kRight));
  }
  if (!found) return {};
  return Interval{endOf(store_, found, kLow), endOf(store_, found, kHigh)};
}

std::optional<Interval> HoleTree::lastUpTo(const Integer& value) const {
  Cell found{};
  for (Cell node = store_.at(root_); node != kNil;) {
    const bool reaches = endOf(store_, node, kLow) <= value;
    if (reaches) found = node;
    node = store_.at(partOf(node, reaches ? kRight : kLeft));
  }
  if (!found) return {};
  return Interval{endOf(store_, found, kLow), endOf(store_, found, kHigh)};
}

void HoleTree::insert(const Interval& hole) {
  const auto isBefore = [&](Cell node) { return endOf(store_, node, kLow) < hole.low; };
  const int rank = rankFor(hole.low);
  Offset link = root_;
  for (Cell node = store_.at(link); node != kNil; node = store_.at(link)) {
    const std::int64_t other = store_.at(partOf(node, kRank)).asInteger();
    if (other < rank || (other == rank && !isBefore(node))) break;
    link = partOf(node, isBefore(node) ? kRight : kLeft);
  }
  // The subtree whose place it takes is unzipped into the holes before it and those after.
  Cell rest = store_.at(link);
  const Cell added = makeNode(store_, hole, kNil, kNil, rank);
  store_.overwrite(link, added);
  Offset before = partOf(added, kLeft);
  Offset after = partOf(added, kRight);
  while (rest != kNil) {
    const bool goesBefore = isBefore(rest);
    Offset& end = goesBefore ? before : after;
    if (store_.at(end) != rest) store_.overwrite(end, rest);
    end = partOf(rest, goesBefore ? kRight : kLeft);
    rest = store_.at(end);
  }
  for (const Offset end : {before, after}) {
    if (store_.at(end) != kNil) store_.overwrite(end, kNil);
  }
}

}  // namespace orrery::fd
