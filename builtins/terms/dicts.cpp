#include "builtins/terms/dicts.hpp"

#include <algorithm>
#include <new>

#include "builtins/common/builtin.hpp"

namespace orrery {

std::size_t placeOfKey(Store& store, Cell dict, Cell key) {
  // Looking for the cell itself is far quicker than comparing texts.
  constexpr std::size_t kMostScanned = 24;
  const std::span<DictEntry> all = entriesOf(store, dict);
  std::span<DictEntry> rest = all;
  const auto isBefore = [&](DictEntry entry) { return store.compare(entry.key, key) < 0; };
  while (rest.size() > kMostScanned) {
    const std::size_t half = rest.size() / 2;
    rest = isBefore(rest[half - 1]) ? rest.subspan(half) : rest.first(half);
  }
  auto found = std::ranges::find(rest, key, &DictEntry::key);
  if (found == rest.end()) found = std::ranges::partition_point(rest, isBefore);
  return std::to_address(found) - all.data();
}

DictEntry* entryFor(Store& store, Cell dict, Cell key) {
  const std::span<DictEntry> entries = entriesOf(store, dict);
  const std::size_t place = placeOfKey(store, dict, key);
  return place != entries.size() && store.deref(entries[place].key) == key ? &entries[place]
                                                                           : nullptr;
}

DictEntry& expectEntryFor(Store& store, Cell dict, Cell key) {
  DictEntry* entry = entryFor(store, dict, key);
  if (entry == nullptr) {
    throwError(store, store.compound("existence_error", {store.atom("key"), key, dict}));
  }
  return *entry;
}

void sortByKey(Store& store, std::span<DictEntry> entries) {
  const auto isBefore = [&](DictEntry left, DictEntry right) {
    return store.compare(left.key, right.key) < 0;
  };
  if (!std::ranges::is_sorted(entries, isBefore)) std::ranges::stable_sort(entries, isBefore);
}

Cell allocateDict(Store& store, Cell tag, std::size_t count) {
  const std::size_t arity = 1 + 2 * count;
  if (arity > Cell::kMaxArity) throw std::bad_alloc();
  const Cell dict = Cell::pointer(Tag::Structure, store.allocate(1 + arity));
  store.cells(dict)[0] = Cell::functor("$dict"_atom, arity);
  store.cells(dict)[1] = tag;
  return dict;
}

Cell makeDict(Store& store, Cell tag, std::span<const DictEntry> entries) {
  const Cell dict = allocateDict(store, tag, entries.size());
  std::ranges::copy(entries, entriesOf(store, dict).begin());
  return dict;
}

}  // namespace orrery
