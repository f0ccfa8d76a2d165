// Stable sorting by the standard order. Long lists with small integers as keys are sorted by radix,
// the rest by merging.
#include <algorithm>
#include <numeric>
#include <utility>

#include "builtins/builtin.hpp"

namespace orrery {
namespace {

struct SortOrder {
  bool descending = false;
  bool unique = false;  // of elements with identical keys, only the first stays
};

/// An element that is its own key.
struct WholeEntry {
  Cell key;
  Cell element() const { return key; }
};

struct KeyedEntry {
  Cell key, compound;
  Cell element() const { return compound; }
};

/// `rankOf` gives an entry's place in the order as a number no greater than `highest`.
template <class Entry, class Rank>
void sortByRadix(std::vector<Entry>& entries, std::uint64_t highest, Rank rankOf) {
  constexpr unsigned kMostDigitBits = 11;
  const unsigned bits = std::bit_width(highest | 1);
  const unsigned passes = (bits + kMostDigitBits - 1) / kMostDigitBits;
  const unsigned digitBits = (bits + passes - 1) / passes;
  std::vector<Entry> placed(entries.size());
  std::vector<std::size_t> starts;
  for (unsigned shift = 0; shift < bits; shift += digitBits) {
    starts.assign(std::size_t{1} << digitBits, 0);
    const std::uint64_t mask = starts.size() - 1;
    for (const Entry entry : entries) ++starts[rankOf(entry) >> shift & mask];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const Entry entry : entries) placed[starts[rankOf(entry) >> shift & mask]++] = entry;
    entries.swap(placed);
  }
}

template <class Entry>
void sortIntegerKeys(std::vector<Entry>& entries) {
  constexpr std::size_t kLeastForRadix = 256;
  const auto valueOf = [](Entry entry) { return entry.key.asInteger(); };
  if (entries.size() < kLeastForRadix) {
    std::stable_sort(entries.begin(), entries.end(),
                     [&](Entry left, Entry right) { return valueOf(left) < valueOf(right); });
    return;
  }
  const auto [lowest, highest] = std::ranges::minmax(entries, {}, valueOf);
  const auto rankOf = [&, base = valueOf(lowest)](Entry entry) {
    return static_cast<std::uint64_t>(valueOf(entry) - base);
  };
  sortByRadix(entries, rankOf(highest), rankOf);
}

/// As Store::compare, but spares the call where the first arguments already decide, as they
/// mostly do in a list of pairs or tuples.
bool precedes(Store& store, Cell left, Cell right) {
  if (left.isCompound() && right.isCompound() && store.functorOf(left) == store.functorOf(right)) {
    const Cell first = store.argument(left, 0);
    const Cell second = store.argument(right, 0);
    if (first.isSmallInteger() && second.isSmallInteger() && first != second) {
      return first.asInteger() < second.asInteger();
    }
  }
  return left != right && store.compare(left, right) < 0;
}

template <class Entry>
Cell sortedList(Store& store, std::vector<Entry> entries, SortOrder order) {
  const auto before = [&](Entry left, Entry right) { return precedes(store, left.key, right.key); };
  // Reversing twice keeps equal keys in their order.
  if (order.descending && !order.unique) std::ranges::reverse(entries);
  if (std::ranges::all_of(entries, [](Entry entry) { return entry.key.isSmallInteger(); })) {
    sortIntegerKeys(entries);
  } else if (!std::is_sorted(entries.begin(), entries.end(), before)) {
    std::stable_sort(entries.begin(), entries.end(), before);
  }
  if (order.unique) {
    const auto same = [&](Entry left, Entry right) {
      return left.key == right.key ||
             (!left.key.isImmediate() && store.identical(left.key, right.key));
    };
    entries.erase(std::unique(entries.begin(), entries.end(), same), entries.end());
  }
  if (order.descending) std::ranges::reverse(entries);

  std::vector<Cell> elements(entries.size());
  std::ranges::transform(entries, elements.begin(), &Entry::element);
  return store.list(elements);
}

/// Sorts the list in `lists[0]` into `lists[1]`.
template <class MakeEntry>
bool sortBy(Store& store, const Cell* lists, SortOrder order, MakeEntry makeEntry) {
  std::vector<decltype(makeEntry(kNil))> entries;
  {
    const std::vector<Cell> elements = expectList(store, lists[0]);
    entries.reserve(elements.size());
    for (const Cell element : elements) entries.push_back(makeEntry(element));
  }
  expectListOrPartial(store, lists[1]);
  return store.unify(lists[1], sortedList(store, std::move(entries), order));
}

bool sortWhole(Store& store, const Cell* lists, SortOrder order) {
  return sortBy(store, lists, order, [](Cell element) { return WholeEntry{element}; });
}

template <bool unique>
bool sortAscending(Context& context, const Cell* arguments) {
  return sortWhole(context, arguments, {.unique = unique});
}

void expectPairOrVariable(Store& store, Cell term) {
  if (!term.isVariable() && !store.hasFunctor(term, "-"_atom, 2)) typeError(store, "pair", term);
}

bool keySort(Context& context, const Cell* arguments) {
  expectListOrPartial(context, arguments[1]);
  for (Cell rest = arguments[1]; rest.isList(); rest = context.argument(rest, 1)) {
    expectPairOrVariable(context, context.argument(rest, 0));
  }
  return sortBy(context, arguments, {}, [&](Cell pair) {
    if (pair.isVariable()) instantiationError(context);
    expectPairOrVariable(context, pair);
    return KeyedEntry{context.argument(pair, 0), pair};
  });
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

bool sortOnArgument(Context& context, const Cell* arguments) {
  const std::size_t position = expectNatural(context, arguments[0]);
  const SortOrder order = expectSortOrder(context, arguments[1]);
  if (position == 0) return sortWhole(context, arguments + 2, order);
  return sortBy(context, arguments + 2, order, [&](Cell element) {
    if (element.isVariable()) instantiationError(context);
    if (!element.isCompound()) typeError(context, "compound", element);
    if (position > context.functorOf(element).arity()) {
      throwError(context, context.compound("existence_error",
                                           {context.atom("argument"), arguments[0], element}));
    }
    return KeyedEntry{context.argument(element, position - 1), element};
  });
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
