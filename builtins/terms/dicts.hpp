// Dicts. One is the compound '$dict'(Tag, Value, Key, ...), with its keys in the standard order:
// small integers, and then atoms by their text. So equal dicts unify, in any process.
#pragma once

#include <span>

#include "engine/terms/store.hpp"

namespace orrery {

struct DictEntry {
  Cell value, key;
};

inline bool isDict(const Store& store, Cell term) {
  return term.isStructure() && store.cells(term)->name() == "$dict"_atom &&
         store.cells(term)->arity() % 2 == 1;
}

/// As they lie on the heap: not dereferenced, and valid until it next grows.
inline std::span<DictEntry> entriesOf(const Store& store, Cell dict) {
  Cell* const cells = store.cells(dict);
  return {reinterpret_cast<DictEntry*>(cells + 2), cells->arity() / 2};
}

/// Where the key is, or where it would go.
std::size_t placeOfKey(Store& store, Cell dict, Cell key);

/// Null if the dict lacks the key.
DictEntry* entryFor(Store& store, Cell dict, Cell key);
/// Raises an existence error instead.
DictEntry& expectEntryFor(Store& store, Cell dict, Cell key);

/// Sorts by key, keeping the order of equal ones.
void sortByKey(Store& store, std::span<DictEntry> entries);

/// The caller must fill in its entries.
Cell allocateDict(Store& store, Cell tag, std::size_t count);
/// The entries are sorted, have distinct keys, and are not on the heap.
Cell makeDict(Store& store, Cell tag, std::span<const DictEntry> entries);

}  // namespace orrery
