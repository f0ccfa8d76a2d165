// sort/2 and its kin: their checks, and a short way for a few integers.
#include <algorithm>
#include <bit>
#include <vector>

#include "builtins/common/builtin.hpp"
#include "builtins/terms/dicts.hpp"
#include "builtins/terms/sorter.hpp"

namespace orrery {
namespace {

bool sortInto(Context& context, Cell list, std::size_t length, SortOrder order, Cell sorted) {
  checkOutputList(context, sorted);
  order.dialect = context.dialect();
  return context.unify(sorted, sortedList(context, list, length, order));
}

/// For a short, proper list of integers below 2^26; otherwise gives none. Each finds its place by
/// counting those before it, which takes vector instructions and no branch to guess wrong.
Cell sortFewIntegers(Store& store, Cell list, bool unique) {
  constexpr int kIndexBits = 4;
  constexpr std::size_t kMost = 1 << kIndexBits;
  constexpr std::int64_t kBound = std::int64_t{1} << 26;
  using Four = std::int32_t __attribute__((vector_size(16)));
  // Each key ends in its index, so no two are equal.
  std::array<std::int32_t, kMost> keys{};
  std::size_t size = 0;
  for (; list.isList() && size < kMost; list = store.argument(list, 1), ++size) {
    const Cell element = store.argument(list, 0);
    const std::int64_t value = element.asInteger();
    if (!element.isSmallInteger() || value < -kBound || value >= kBound) return {};
    keys[size] = static_cast<std::int32_t>(value << kIndexBits | static_cast<std::int64_t>(size));
  }
  if (list != kNil) return {};
  const auto [a, b, c, d] = std::bit_cast<std::array<Four, 4>>(keys);
  std::array<Four, 4> counts{};
  for (const std::int32_t key : std::span(keys).first(size)) {
    // A comparison that holds gives -1.
    counts = {counts[0] - (a > key), counts[1] - (b > key), counts[2] - (c > key),
              counts[3] - (d > key)};
  }
  const auto places = std::bit_cast<std::array<std::int32_t, kMost>>(counts);
  std::array<Cell, kMost> sorted;
  for (std::size_t index = 0; index < size; ++index) {
    sorted[places[index]] = Cell::integer(keys[index] >> kIndexBits);
  }
  Cell* const end = sorted.data() + size;
  return store.list({sorted.data(), unique ? std::unique(sorted.data(), end) : end});
}

template <bool unique>
bool sortAscending(Context& context, const Cell* arguments) {
  if (arguments[1].isVariable()) {
    const Cell sorted = sortFewIntegers(context, arguments[0], unique);
    if (sorted) return context.unify(arguments[1], sorted);
  }
  return sortInto(context, arguments[0], expectListLength(context, arguments[0]),
                  {.unique = unique}, arguments[1]);
}

void expectPairOrVariable(Store& store, Cell term) {
  if (!term.isVariable() && !store.hasFunctor(term, "-"_atom, 2)) typeError(store, "pair", term);
}

bool keySort(Context& context, const Cell* arguments) {
  const std::size_t length = expectListLength(context, arguments[0]);
  for (Cell rest = arguments[0]; rest.isList(); rest = context.argument(rest, 1)) {
    const Cell pair = context.argument(rest, 0);
    if (pair.isVariable()) instantiationError(context);
    expectPairOrVariable(context, pair);
  }
  checkOutputList(context, arguments[1]);
  for (Cell rest = arguments[1]; rest.isList() && context.traits().checksOutputs;
       rest = context.argument(rest, 1)) {
    expectPairOrVariable(context, context.argument(rest, 0));
  }
  return sortInto(context, arguments[0], length, {.position = 1}, arguments[1]);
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
  const std::size_t length = expectListLength(context, arguments[2]);
  for (Cell rest = arguments[2]; order.position != 0 && rest.isList();
       rest = context.argument(rest, 1)) {
    expectKeyArgument(context, context.argument(rest, 0), arguments[0]);
  }
  return sortInto(context, arguments[2], length, order, arguments[3]);
}

/// One step or a list of them, each the position of an argument or the key of a dict.
std::vector<Cell> expectKeyPath(Store& store, Cell key) {
  std::vector<Cell> path;
  if (key.isList() && store.skipList(key).tail == kNil) {
    for (; key != kNil; key = store.argument(key, 1)) path.push_back(store.argument(key, 0));
  } else {
    path.push_back(key);
  }
  for (const Cell step : path) {
    if (!step.isImmediate()) rejectTerm(store, "sort_key", step);
    if (step.isSmallInteger() && step.asInteger() < 1) {
      domainError(store, "not_less_than_one", step);
    }
  }
  return path;
}

Cell partAt(Store& store, Cell term, Cell step) {
  if (isDict(store, term)) return store.deref(expectEntryFor(store, term, step).value);
  if (term.isCompound() && step.isAtom()) typeError(store, "dict", term);
  expectKeyArgument(store, term, step);
  return store.argument(term, static_cast<std::size_t>(step.asInteger()) - 1);
}

/// The list is proper.
bool allHaveArgument(const Store& store, Cell list, std::size_t position) {
  for (; list != kNil; list = store.argument(list, 1)) {
    const Cell element = store.argument(list, 0);
    if (!element.isCompound() || isDict(store, element)) return false;
    if (store.functorOf(element).arity() < position) return false;
  }
  return true;
}

/// Sorts pairs of a key and its element, unless the key is just an argument.
bool sortOnPath(Context& context, const Cell* arguments) {
  SortOrder order = expectSortOrder(context, arguments[1]);
  const std::size_t length = expectListLength(context, arguments[2]);
  if (arguments[0].isSmallInteger() && arguments[0].asInteger() >= 0) {
    order.position = static_cast<std::size_t>(arguments[0].asInteger());
    if (order.position == 0 || allHaveArgument(context, arguments[2], order.position)) {
      return sortInto(context, arguments[2], length, order, arguments[3]);
    }
  }
  const std::vector<Cell> path = expectKeyPath(context, arguments[0]);
  std::vector<Cell> items;
  items.reserve(length);
  for (Cell rest = arguments[2]; rest != kNil; rest = context.argument(rest, 1)) {
    const Cell element = context.argument(rest, 0);
    Cell key = element;
    for (const Cell step : path) key = partAt(context, key, step);
    items.push_back(context.compound("-"_atom, {key, element}));
  }
  order.position = 1;
  order.dialect = context.dialect();
  Cell pairs = sortedList(context, context.list(items), length, order);
  for (items.clear(); pairs != kNil; pairs = context.argument(pairs, 1)) {
    items.push_back(context.argument(context.argument(pairs, 0), 1));
  }
  return context.unify(arguments[3], context.list(items));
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

constexpr Builtin kSwiSortingBuiltins[] = {{"sort", 4, Effect::Pure, sortOnPath}};

}  // namespace

BuiltinTable sortingBuiltins() { return kSortingBuiltins; }
BuiltinTable swiSortingBuiltins() { return kSwiSortingBuiltins; }

}  // namespace orrery
