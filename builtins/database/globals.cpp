// Global variables, and nb_setarg/3.
//
// What nb_setval/2 assigns is kept by Globals. What b_setval/2 assigns is on the heap, and counts
// until the next nb_setval/2. It is in a tree of '$saved'(Key, Version, Value, Left, Right), which
// branches on one bit after another of the hash of the key's text, which all ranks agree on.
#include "engine/task/globals.hpp"

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "builtins/io/stream_view.hpp"
#include "builtins/io/term_text.hpp"
#include "parser/text_hash.hpp"

namespace orrery {
namespace {

/// A variable keeps its place, and its counts of changes, when it is deleted.
constexpr Cell kDeleted = "$saved"_cell;

const Globals::Variable* lasting(Context& context, Atom key) {
  context.reads(Globals::watchOf(key));
  ++context.impurities;
  const auto& variables = context.prolog().globals.variables;
  const auto found = variables.find(key);
  return found == variables.end() ? nullptr : &found->second;
}

Cell versionOf(const Globals::Variable* variable) {
  return Cell::integer(variable == nullptr ? 0 : variable->version);
}

enum SavedField : std::uint8_t { SavedKey, SavedVersion, SavedValue, SavedLeft, SavedRight };

Offset fieldOf(Cell entry, SavedField field) {
  return Store::argumentsOf(entry) + field * sizeof(Cell);
}

/// The cell that holds the key's entry, or the [] where it would go.
Offset placeOf(const Store& store, Cell key) {
  Offset place = Context::rootOffset(Root::Globals);
  for (std::uint64_t bits = hashOfText(store.text(key)); store.at(place) != kNil; bits <<= 1) {
    const Cell entry = store.at(place);
    if (store.argument(entry, SavedKey) == key) break;
    place = fieldOf(entry, bits >> 63 == 0 ? SavedLeft : SavedRight);
  }
  return place;
}

/// None if the variable has no value.
Cell valueOf(Context& context, Cell key) {
  const Globals::Variable* variable = lasting(context, expectAtom(context, key));
  const Cell entry = context.at(placeOf(context, key));
  if (entry != kNil && context.argument(entry, SavedVersion) == versionOf(variable)) {
    return context.argument(entry, SavedValue);
  }
  if (variable == nullptr) return {};
  const Cell value = context.ownTask().valueOf(key.asAtom(), *variable);
  return value == kDeleted ? Cell{} : value;
}

bool setLasting(Context& context, const Cell* arguments) {
  const Atom key = expectAtom(context, arguments[0]);
  PrologSystem& prolog = context.prolog();
  auto& variables = prolog.globals.variables;
  auto found = variables.find(key);
  if (found != variables.end() && arguments[1].isImmediate() && found->second.own.isConstant()) {
    // A counter needs no new record.
    context.writes(Globals::watchOf(key));
    found->second.own.setConstant(arguments[1]);
    ++found->second.revision;
    ++found->second.version;
    return true;
  }
  reserveStreamsIn(context, arguments[1]);
  Record value(context, arguments[1]);
  const std::size_t before = found == variables.end() ? 0 : found->second.charge.bytes();
  const std::size_t after = Globals::Variable::bytesFor(value);
  if (after > before) context.requireRoom(prolog.storage, [&] { return after - before; });
  if (found == variables.end()) {
    context.stopSpeculation();
    found = variables.try_emplace(context.atoms().pin(key), prolog.storage).first;
  }
  context.writes(Globals::watchOf(key));
  found->second.set(std::move(value));
  ++found->second.version;
  // The collector can now have the copy of the old value.
  auto& copies = context.ownTask().globalCopies;
  if (const auto copy = copies.find(key); copy != copies.end()) copy->second = {};
  return true;
}

bool deleteGlobal(Context& context, const Cell* arguments) {
  return setLasting(context, std::array{arguments[0], kDeleted}.data());
}

bool setBacktrackable(Context& context, const Cell* arguments) {
  const Cell key = arguments[0];
  const Cell version = versionOf(lasting(context, expectAtom(context, key)));
  const Offset place = placeOf(context, key);
  const Cell entry = context.at(place);
  if (entry == kNil) {
    context.assign(place,
                   context.compound("$saved"_atom, {key, version, arguments[1], kNil, kNil}));
    return true;
  }
  if (context.argument(entry, SavedVersion) != version) {
    context.assign(fieldOf(entry, SavedVersion), version);
  }
  context.assign(fieldOf(entry, SavedValue), arguments[1]);
  return true;
}

bool get(Context& context, const Cell* arguments) {
  const Cell value = valueOf(context, arguments[0]);
  if (!value) existenceError(context, "variable", arguments[0]);
  return context.unify(arguments[1], value);
}

bool getIfSet(Context& context, const Cell* arguments) {
  const Cell value = valueOf(context, arguments[0]);
  return value && context.unify(arguments[1], value);
}

/// With repetitions.
bool keys(Context& context, const Cell* arguments) {
  Cell names = kNil;
  for (const auto& [key, variable] : context.prolog().globals.variables) {
    names = context.cons(Cell::atom(key), names);
  }
  for (std::vector entries{context.root(Root::Globals)}; !entries.empty();) {
    const Cell entry = entries.back();
    entries.pop_back();
    if (entry == kNil) continue;
    names = context.cons(context.argument(entry, SavedKey), names);
    entries.push_back(context.argument(entry, SavedLeft));
    entries.push_back(context.argument(entry, SavedRight));
  }
  return context.unify(arguments[0], names);
}

template <bool kCopies>
bool setArgumentPermanently(Context& context, const Cell* arguments) {
  const std::size_t index = expectNatural(context, arguments[0]);
  const Cell term = arguments[1];
  if (term.isVariable()) instantiationError(context);
  if (term.isAtom() && !context.traits().checksOutputs) return false;
  if (!term.isCompound()) typeError(context, "compound", term);
  if (index == 0 || index > context.functorOf(term).arity()) return false;
  ++context.impurities;
  reserveStreamsIn(context, arguments[2]);
  // The libraries count in a term by which no clause is chosen.
  if (const Cell functor = context.functorOf(term); functor.name() != "$counter"_atom) {
    context.prolog().database().noteMutable(context, functor);
  }
  // The term may be in a global variable, which must not grow for ever, query by query.
  if (arguments[2].isCompound() && !context.ownTask().globalCopies.empty() &&
      !context.prolog().storage.hasRoom(0)) {
    context.requireTurn();
    context.requireRoom(context.prolog().storage, [] { return sizeof(Cell); });
  }
  const Offset cell = Store::argumentsOf(term) + (index - 1) * sizeof(Cell);
  const Cell value = arguments[2];
  if constexpr (kCopies) {
    context.ownTask().assignPermanently(cell,
                                        value.isImmediate() ? value : copyTerm(context, value));
  } else {
    context.ownTask().linkPermanently(cell, value);
  }
  return true;
}

/// '$nb_set_codes'(+Index, +Term, ?Tail, +Text): nb_setarg/3 with the codes of Text before Tail.
/// They are made only once, and never searched.
bool setCodesPermanently(Context& context, const Cell* arguments) {
  const std::string text = requireText(context, arguments[3]);
  if (!setArgumentPermanently<true>(context, arguments)) return false;
  const Offset cell =
      Store::argumentsOf(arguments[1]) + (arguments[0].asInteger() - 1) * sizeof(Cell);
  context.ownTask().assignPermanently(
      cell, textAs(context, text, syntax::QuotedAs::Codes, context.at(cell)));
  return true;
}

/// '$note_assignments'(+Goal), for one that is in no clause; see Mutables.
bool noteAssignments(Context& context, const Cell* arguments) {
  context.prolog().database().noteAssignmentsIn(context, Record(context, arguments[0]).cells());
  return true;
}

constexpr Builtin kGlobalBuiltins[] = {
    {"nb_setval", 2, Effect::Ordered, setLasting,
     "nb_setval(+Key, ?Value): Gives a global variable a copy of Value, which backtracking keeps."},
    {"nb_delete", 1, Effect::Ordered, deleteGlobal, "nb_delete(+Key): Removes a global variable."},
    {"b_setval", 2, Effect::Reads, setBacktrackable,
     "b_setval(+Key, ?Value): Gives a global variable a value until backtracking."},
    {"nb_getval", 2, Effect::Reads, get,
     "nb_getval(+Key, ?Value): The value of a global variable."},
    {"b_getval", 2, Effect::Reads, get, "b_getval(+Key, ?Value): The same as nb_getval/2."},
    {"nb_setarg", 3, Effect::Reads, setArgumentPermanently<true>,
     "nb_setarg(+Index, +Term, ?Value): Replaces an argument by a copy of Value, which "
     "backtracking keeps."},
    {"nb_linkarg", 3, Effect::Reads, setArgumentPermanently<false>,
     "nb_linkarg(+Index, +Term, ?Value): As nb_setarg/3, but with Value itself and no copy."},
    {"$nb_set_codes", 4, Effect::Reads, setCodesPermanently},
    {"$note_assignments", 1, Effect::Ordered, noteAssignments},
    {"$global", 2, Effect::Reads, getIfSet},
    {"$global_keys", 1, Effect::Reads, keys},
};

}  // namespace

BuiltinTable globalBuiltins() { return kGlobalBuiltins; }

}  // namespace orrery
