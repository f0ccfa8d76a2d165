// sort/2 and its kin: their checks, and a short way for a few integers.
#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/terms/sorter.hpp"

namespace orrery {
namespace {

bool sortInto(Store& store, Cell list, std::size_t length, SortOrder order, Cell sorted) {
  if (!sorted.isVariable()) expectListOrPartial(store, sorted);
  return store.unify(sorted, sortedList(store, list, length, order));
}

/// For a short, proper list of small integers; otherwise gives none.
Cell sortFewIntegers(Store& store, Cell list, bool unique) {
  std::array<Cell, 16> sorted;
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
  expectListOrPartial(context, arguments[1]);
  for (Cell rest = arguments[1]; rest.isList(); rest = context.argument(rest, 1)) {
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
