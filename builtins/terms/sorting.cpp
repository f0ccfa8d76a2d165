// Stable sorting by the standard order.
//
// Comparing two terms follows pointers all over the heap. So where the keys are alike, each is
// first given a *rank*: a number whose order never contradicts theirs. Long lists are sorted on
// that by radix, and only keys of equal rank are ever compared.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "builtins/common/builtin.hpp"

namespace orrery {
namespace {

struct SortOrder {
  std::size_t position = 0;  // of the argument that is the key; 0 for the whole element
  bool descending = false;
  bool unique = false;  // of elements with identical keys, only the first stays
};

struct SortEntry {
  std::uint64_t rank;
  Cell element;
};

/// Ranks a key among others like `model`: small integers, floats or atoms, or compounds of one
/// functor whose first arguments are alike.
std::optional<std::uint64_t> rankLike(const Store& store, Cell key, Cell model) {
  constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;
  constexpr int kMostLevels = 4;
  for (int level = 0; level < kMostLevels && model.isCompound(); ++level) {
    if (!key.isCompound() || store.functorOf(key) != store.functorOf(model)) return std::nullopt;
    key = store.argument(key, 0);
    model = store.argument(model, 0);
  }
  if (key.isSmallInteger() && model.isSmallInteger()) return key.asInteger() ^ kSignBit;
  if (key.isAtom() && model.isAtom()) {
    const std::string_view text = store.text(key);
    std::uint64_t rank = 0;
    for (std::size_t index = 0; index < sizeof rank; ++index) {
      rank = rank << 8 | (index < text.size() ? static_cast<unsigned char>(text[index]) : 0);
    }
    return rank;
  }
  if (store.isFloat(key) && store.isFloat(model) && !std::isnan(store.floatOf(key))) {
    const auto magnitude = std::bit_cast<std::uint64_t>(std::abs(store.floatOf(key)));
    return store.floatOf(key) < 0 ? kSignBit - magnitude : kSignBit + magnitude;
  }
  return std::nullopt;
}

void sortByRank(std::vector<SortEntry>& entries) {
  constexpr unsigned kMostDigitBits = 11;
  const auto [lowest, highest] = std::ranges::minmax(entries, {}, &SortEntry::rank);
  const unsigned bits = std::bit_width(highest.rank - lowest.rank);
  if (bits == 0) return;
  const unsigned passes = (bits + kMostDigitBits - 1) / kMostDigitBits;
  const unsigned digitBits = (bits + passes - 1) / passes;
  std::vector<SortEntry> placed(entries.size());
  std::vector<std::size_t> starts(std::size_t{1} << digitBits);
  for (unsigned shift = 0; shift < bits; shift += digitBits) {
    const auto digitOf = [shift, base = lowest.rank, mask = starts.size() - 1](SortEntry entry) {
      return (entry.rank - base) >> shift & mask;
    };
    std::ranges::fill(starts, 0);
    for (const SortEntry entry : entries) ++starts[digitOf(entry)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const SortEntry entry : entries) placed[starts[digitOf(entry)]++] = entry;
    entries.swap(placed);
  }
}

class Sorter {
 public:
  Sorter(Context& context, SortOrder order) : context_(context), order_(order) {}

  /// `elements` all have the argument that is the key.
  Cell sortedList(std::vector<Cell> elements) const {
    context_.claim(elements.size() * (sizeof(Cell) + 2 * sizeof(SortEntry)));
    // Reversing twice keeps equal keys in their order.
    if (order_.descending && !order_.unique) std::ranges::reverse(elements);
    std::vector<SortEntry> entries = ranked(elements);
    sort(entries);
    elements.clear();
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const bool repeats =
          order_.unique && index > 0 && compare(entries[index - 1], entries[index]) == 0;
      if (!repeats) elements.push_back(entries[index].element);
    }
    if (order_.descending) std::ranges::reverse(elements);
    return context_.list(elements);
  }

 private:
  static constexpr std::size_t kLeastForRadix = 512;
  static constexpr std::size_t kLeastForMerging = 12;

  Cell keyOf(Cell element) const {
    return order_.position == 0 ? element : context_.argument(element, order_.position - 1);
  }

  /// All ranks are 0 unless the keys are alike.
  std::vector<SortEntry> ranked(std::span<const Cell> elements) const {
    std::vector<SortEntry> entries;
    entries.reserve(elements.size());
    for (const Cell element : elements) entries.push_back({0, element});
    for (SortEntry& entry : entries) {
      const auto rank = rankLike(context_, keyOf(entry.element), keyOf(elements.front()));
      if (!rank) {
        for (SortEntry& unranked : entries) unranked.rank = 0;
        break;
      }
      entry.rank = *rank;
    }
    return entries;
  }

  int compare(SortEntry left, SortEntry right) const {
    if (left.rank != right.rank) return left.rank < right.rank ? -1 : 1;
    if (++comparisons_ == 0) context_.checkWanted();
    const Cell first = keyOf(left.element);
    const Cell second = keyOf(right.element);
    return first == second ? 0 : context_.compare(first, second);
  }

  void sort(std::vector<SortEntry>& entries) const {
    if (entries.size() < kLeastForRadix) return sortByComparing(entries);
    sortByRank(entries);
    for (auto first = entries.begin(); first != entries.end();) {
      const auto end = std::find_if(first, entries.end(),
                                    [&](SortEntry entry) { return entry.rank != first->rank; });
      sortByComparing({first, end});
      first = end;
    }
  }

  void sortByComparing(std::span<SortEntry> entries) const {
    const auto before = [&](SortEntry left, SortEntry right) { return compare(left, right) < 0; };
    auto next = std::is_sorted_until(entries.begin(), entries.end(), before);
    if (next != entries.end() && entries.size() >= kLeastForMerging) {
      return std::stable_sort(entries.begin(), entries.end(), before);
    }
    for (; next != entries.end(); ++next) {
      std::rotate(std::upper_bound(entries.begin(), next, *next, before), next, next + 1);
    }
  }

  Context& context_;
  mutable std::uint16_t comparisons_ = 0;
  SortOrder order_;
};

bool sortInto(Context& context, std::vector<Cell> elements, SortOrder order, Cell sorted) {
  expectListOrPartial(context, sorted);
  return context.unify(sorted, Sorter(context, order).sortedList(std::move(elements)));
}

/// For a short, proper list of small integers; otherwise gives none.
Cell sortFewIntegers(Store& store, Cell list, bool unique) {
  std::array<Cell, 24> sorted;
  std::size_t size = 0;
  for (; list.isList() && size < sorted.size(); list = store.argument(list, 1)) {
    Cell carried = store.argument(list, 0);
    if (!carried.isSmallInteger()) return {};
    // An insertion with no branch for the processor to guess wrong.
    for (Cell& placed : std::span(sorted).first(size)) {
      const auto first = static_cast<std::int64_t>(placed.bits);
      const auto second = static_cast<std::int64_t>(carried.bits);
      placed.bits = static_cast<std::uint64_t>(std::min(first, second));
      carried.bits = static_cast<std::uint64_t>(std::max(first, second));
    }
    sorted[size++] = carried;
  }
  if (list != kNil) return {};
  Cell* const end = sorted.data() + size;
  return store.list({sorted.data(), unique ? std::unique(sorted.data(), end) : end});
}

template <bool unique>
bool sortAscending(Context& context, const Cell* arguments) {
  if (arguments[1].isVariable()) {
    const Cell sorted = sortFewIntegers(context, arguments[0], unique);
    if (sorted) return context.unify(arguments[1], sorted);
  }
  return sortInto(context, expectList(context, arguments[0]), {.unique = unique}, arguments[1]);
}

void expectPairOrVariable(Store& store, Cell term) {
  if (!term.isVariable() && !store.hasFunctor(term, "-"_atom, 2)) typeError(store, "pair", term);
}

bool keySort(Context& context, const Cell* arguments) {
  std::vector<Cell> pairs = expectList(context, arguments[0]);
  for (const Cell pair : pairs) {
    if (pair.isVariable()) instantiationError(context);
    expectPairOrVariable(context, pair);
  }
  expectListOrPartial(context, arguments[1]);
  for (Cell rest = arguments[1]; rest.isList(); rest = context.argument(rest, 1)) {
    expectPairOrVariable(context, context.argument(rest, 0));
  }
  return sortInto(context, std::move(pairs), {.position = 1}, arguments[1]);
}

SortOrder expectSortOrder(Store& store, Cell name) {
  switch (expectAtom(store, name)) {
    case "@<"_atom:
    case "<"_atom: return {.unique = true};
    case "@=<"_atom:
    case "=<"_atom: return {};
    case "@>"_atom:
    case ">"_atom: return {.descending = true, .unique = true};
    case "@>="_atom:
    case ">="_atom: return {.descending = true};
    default: domainError(store, "order", name);
  }
}

void expectKeyArgument(Store& store, Cell element, Cell position) {
  if (element.isVariable()) instantiationError(store);
  if (!element.isCompound()) typeError(store, "compound", element);
  if (expectNatural(store, position) > store.functorOf(element).arity()) {
    throwError(store,
               store.compound("existence_error", {store.atom("argument"), position, element}));
  }
}

bool sortOnArgument(Context& context, const Cell* arguments) {
  SortOrder order = expectSortOrder(context, arguments[1]);
  order.position = expectNatural(context, arguments[0]);
  std::vector<Cell> elements = expectList(context, arguments[2]);
  if (order.position != 0) {
    for (const Cell element : elements) expectKeyArgument(context, element, arguments[0]);
  }
  return sortInto(context, std::move(elements), order, arguments[3]);
}

constexpr Builtin kSortingBuiltins[] = {
    {"sort", 2, Effect::Pure, sortAscending<true>,
     "sort(+List, ?Sorted): Sorts by the standard order and removes duplicates."},
    {"msort", 2, Effect::Pure, sortAscending<false>,
     "msort(+List, ?Sorted): Sorts by the standard order and keeps duplicates."},
    {"keysort", 2, Effect::Pure, keySort,
     "keysort(+Pairs, ?Sorted): Sorts Key-Value pairs by key; equal keys keep their order."},
    {"sort", 4, Effect::Pure, sortOnArgument,
     "sort(+Key, +Order, +List, ?Sorted): Sorts on argument Key (0 for the whole), by @< or @>, or "
     "keeping duplicates by @=< or @>=."},
};

}  // namespace

BuiltinTable sortingBuiltins() { return kSortingBuiltins; }

}  // namespace orrery
