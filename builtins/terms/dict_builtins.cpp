// The deterministic predicates on dicts. library/data/dict_access.pl has the rest.
#include <algorithm>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/terms/dicts.hpp"
#include "engine/terms/small_stack.hpp"

namespace orrery {
namespace {

Cell expectKey(Store& store, Cell term) {
  if (!term.isImmediate()) rejectTerm(store, "dict-key", term);
  return term;
}

/// Key=Value, Key-Value, Key:Value or Key(Value).
DictEntry expectEntry(Store& store, Cell term) {
  const Cell functor = term.isStructure() ? store.functorOf(term) : kListFunctor;
  const Atom name = functor.name();
  if (functor.arity() == 1) return {store.argument(term, 0), Cell::atom(name)};
  if (functor.arity() != 2 || (name != "="_atom && name != "-"_atom && name != ":"_atom)) {
    rejectTerm(store, "key-value", term);
  }
  return {store.argument(term, 1), expectKey(store, store.argument(term, 0))};
}

DictEntry expectPair(Store& store, Cell term) {
  if (!store.hasFunctor(term, "-"_atom, 2)) rejectTerm(store, "pair", term);
  return expectEntry(store, term);
}

/// From a list of entries. A dict stands for itself, and keeps its own tag.
template <auto readEntry = expectEntry>
Cell dictFromData(Store& store, Cell tag, Cell list) {
  if (isDict(store, list)) return list;
  if (!list.isList() && list != kNil) rejectTerm(store, "dict-data", list);
  if (store.skipList(list).tail != kNil) typeError(store, "list", list);
  SmallStack<DictEntry> entries;
  for (; list != kNil; list = store.argument(list, 1)) {
    entries.push(readEntry(store, store.argument(list, 0)));
  }
  const std::span<DictEntry> all = entries.items();
  sortByKey(store, all);
  if (const auto twin = std::ranges::adjacent_find(all, {}, &DictEntry::key); twin != all.end()) {
    throwError(store, store.compound("duplicate_key", {twin->key}));
  }
  return makeDict(store, tag, all);
}

/// A list of entries will do too.
Cell expectDict(Store& store, Cell term) {
  if (isDict(store, term)) [[likely]] {
    return term;
  }
  return dictFromData(store, store.variable(), term);
}

Cell expectTrueDict(Store& store, Cell term) {
  if (!isDict(store, term)) rejectTerm(store, "dict", term);
  return term;
}

Cell tagOf(const Store& store, Cell dict) { return store.argument(dict, 0); }

/// A copy in which so many entries, from a place on, are replaced by others.
Cell spliced(Store& store, Cell dict, std::size_t place, std::size_t count,
             std::span<const DictEntry> others) {
  const Cell copy = allocateDict(store, tagOf(store, dict),
                                 entriesOf(store, dict).size() - count + others.size());
  const std::span<const DictEntry> entries = entriesOf(store, dict);
  auto next = std::ranges::copy(entries.first(place), entriesOf(store, copy).begin()).out;
  std::ranges::copy(entries.subspan(place + count), std::ranges::copy(others, next).out);
  return copy;
}

/// Walks two dicts in step. `visit` gets the entries of each key, or null where one lacks it, and
/// returns whether to go on.
template <class Visit>
bool forEachKey(Store& store, Cell first, Cell second, Visit visit) {
  std::span<const DictEntry> left = entriesOf(store, first);
  std::span<const DictEntry> right = entriesOf(store, second);
  const auto take = [](std::span<const DictEntry>& rest) {
    return std::exchange(rest, rest.subspan(1)).data();
  };
  while (!left.empty() || !right.empty()) {
    const int order = left.empty()    ? 1
                      : right.empty() ? -1
                                      : store.compare(left[0].key, right[0].key);
    const DictEntry* one = order <= 0 ? take(left) : nullptr;
    if (!visit(one, order >= 0 ? take(right) : nullptr)) return false;
  }
  return true;
}

bool testDict(Context& context, const Cell* arguments) {
  return isDict(context, arguments[0]) &&
         (context.builtin->arity == 1 || context.unify(arguments[1], tagOf(context, arguments[0])));
}

/// '$get_dict'(+Key, +Dict, ?Value)
bool getValue(Context& context, const Cell* arguments) {
  const Cell dict = expectTrueDict(context, arguments[1]);
  const DictEntry* entry = entryFor(context, dict, expectKey(context, arguments[0]));
  return entry != nullptr && context.unify(arguments[2], entry->value);
}

/// '$dict_value'(+Dict, +Key, ?Value) is Dict.Key.
bool valueAt(Context& context, const Cell* arguments) {
  Cell dict = arguments[0];
  if (!isDict(context, dict)) [[unlikely]] {
    if (context.skipList(dict).tail != kNil) rejectTerm(context, "dict", dict);
    dict = expectDict(context, dict);
  }
  if (!arguments[1].isImmediate()) rejectTerm(context, "callable", arguments[1]);
  return context.unify(arguments[2], expectEntryFor(context, dict, arguments[1]).value);
}

/// '$dict_argument'(+Key, +Dict, -Position): where setarg/3 finds the value.
bool positionOf(Context& context, const Cell* arguments) {
  const Cell dict = expectTrueDict(context, arguments[1]);
  const Cell* value = &expectEntryFor(context, dict, expectKey(context, arguments[0])).value;
  return context.unify(arguments[2], Cell::integer(value - context.cells(dict)));
}

bool putValue(Context& context, const Cell* arguments) {
  const DictEntry entry{arguments[2], expectKey(context, arguments[0])};
  const Cell dict = expectDict(context, arguments[1]);
  const std::size_t place = placeOfKey(context, dict, entry.key);
  const std::span<DictEntry> entries = entriesOf(context, dict);
  const bool replaces = place != entries.size() && context.deref(entries[place].key) == entry.key;
  return context.unify(arguments[3], spliced(context, dict, place, replaces ? 1 : 0, {&entry, 1}));
}

bool putAll(Context& context, const Cell* arguments) {
  const Cell news = expectDict(context, arguments[0]);
  const Cell dict = expectDict(context, arguments[1]);
  SmallStack<DictEntry> merged;
  forEachKey(context, news, dict, [&](const DictEntry* added, const DictEntry* old) {
    merged.push(added != nullptr ? *added : *old);
    return true;
  });
  return context.unify(arguments[2], makeDict(context, tagOf(context, dict), merged.items()));
}

/// '$del_dict'(+Key, +Dict, ?Value, -Rest)
bool deleteValue(Context& context, const Cell* arguments) {
  const Cell dict = expectDict(context, arguments[1]);
  const DictEntry* entry = entryFor(context, dict, expectKey(context, arguments[0]));
  return entry != nullptr && context.unify(arguments[2], entry->value) &&
         context.unify(arguments[3],
                       spliced(context, dict, entry - entriesOf(context, dict).data(), 1, {}));
}

enum class Missing : bool { Fails, IsPassedOver };

/// Unifies the tags, and the values of each key that both have.
template <Missing missing>
bool matchDicts(Context& context, const Cell* arguments) {
  const Cell first = expectDict(context, arguments[0]);
  const Cell second = expectDict(context, arguments[1]);
  if (!context.unify(tagOf(context, first), tagOf(context, second))) return false;
  for (std::size_t index = 0; index < entriesOf(context, first).size(); ++index) {
    const auto [value, key] = entriesOf(context, first)[index];
    const DictEntry* other = entryFor(context, second, context.deref(key));
    if (other == nullptr ? missing == Missing::Fails : !context.unify(value, other->value))
      return false;
  }
  return true;
}

bool selectEntries(Context& context, const Cell* arguments) {
  const std::array dicts{expectDict(context, arguments[0]), expectDict(context, arguments[1])};
  if (!matchDicts<Missing::Fails>(context, dicts.data())) return false;
  SmallStack<DictEntry> rest;
  forEachKey(context, dicts[0], dicts[1], [&](const DictEntry* one, const DictEntry* other) {
    if (one == nullptr) rest.push(*other);
    return true;
  });
  return context.unify(arguments[2], makeDict(context, context.variable(), rest.items()));
}

template <auto readEntry>
bool createDict(Context& context, const Cell* arguments) {
  return context.unify(arguments[0], dictFromData<readEntry>(context, arguments[1], arguments[2]));
}

bool dictPairs(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) return createDict<expectPair>(context, arguments);
  const Cell dict = expectDict(context, arguments[0]);
  if (!arguments[2].isList()) expectListOrPartial(context, arguments[2]);
  Cell pairs = kNil;
  for (std::size_t index = entriesOf(context, dict).size(); index-- > 0;) {
    const auto [value, key] = entriesOf(context, dict)[index];
    pairs = context.cons(context.compound("-"_atom, {key, value}), pairs);
  }
  return context.unify(arguments[1], tagOf(context, dict)) && context.unify(arguments[2], pairs);
}

constexpr Builtin kDictBuiltins[] = {
    {"is_dict", 1, Effect::Pure, testDict, "is_dict(@Term): Term is a dict."},
    {"is_dict", 2, Effect::Pure, testDict, "is_dict(@Term, ?Tag): Term is a dict with this tag."},
    {"dict_create", 3, Effect::Pure, createDict<expectEntry>,
     "dict_create(-Dict, ?Tag, +Entries): Makes a dict from Key=Value, Key-Value, Key:Value or "
     "Key(Value)."},
    {"dict_pairs", 3, Effect::Pure, dictPairs,
     "dict_pairs(?Dict, ?Tag, ?Pairs): Pairs lists the entries as Key-Value, ordered by key."},
    {"put_dict", 3, Effect::Pure, putAll,
     "put_dict(+New, +Dict, -Changed): Adds or replaces the entries of a dict or a list."},
    {"put_dict", 4, Effect::Pure, putValue,
     "put_dict(+Key, +Dict, ?Value, -Changed): Adds or replaces one entry."},
    {":<", 2, Effect::Pure, matchDicts<Missing::Fails>,
     ":<(+Part, +Dict): The tags unify, and so does each value of Part with that of Dict."},
    {">:<", 2, Effect::Pure, matchDicts<Missing::IsPassedOver>,
     ">:<(+Left, +Right): The tags unify, and so do the values of each key that both have."},
    {"select_dict", 3, Effect::Pure, selectEntries,
     "select_dict(+Part, +Dict, -Rest): As Part :< Dict, and Rest has the other entries."},
    {"$get_dict", 3, Effect::Pure, onBehalf<getValue, 3>},
    {"$del_dict", 4, Effect::Pure, onBehalf<deleteValue, 4>},
    {"$dict_value", 3, Effect::Pure, valueAt},
    {"$dict_argument", 3, Effect::Pure, positionOf},
};

}  // namespace

BuiltinTable dictBuiltins() { return kDictBuiltins; }

}  // namespace orrery
