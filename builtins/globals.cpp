// Global variables, and nb_setarg/3.
//
// What nb_setval/2 assigns is kept off the heap. What b_setval/2 assigns is in a list of
// '$saved'(Key, Version, Value) on the heap, and counts until the next nb_setval/2. That list also
// keeps the copy that was last read of a compound value, so reading takes constant time.
#include "engine/machine/globals.hpp"

#include "builtins/builtin.hpp"
#include "builtins/io/stream_view.hpp"
#include "engine/machine/machine.hpp"
#include "engine/machine/runtime.hpp"

namespace orrery {
namespace {

const Globals::Variable* lasting(Context& context, Atom key) {
  context.reads(Globals::watchOf(key));
  const auto& variables = context.runtime().globals().variables;
  const auto found = variables.find(key);
  return found == variables.end() ? nullptr : &found->second;
}

Cell versionOf(const Globals::Variable* variable) {
  return Cell::integer(variable == nullptr ? 0 : variable->version);
}

Cell entryOf(Context& context, Cell key) {
  Cell rest = Machine::of(context).root(Root::Globals);
  for (; rest != kNil; rest = context.argument(rest, 1)) {
    const Cell entry = context.argument(rest, 0);
    if (context.argument(entry, 0) == key) return entry;
  }
  return {};
}

void keepOnHeap(Context& context, Cell key, Cell version, Cell value) {
  if (const Cell entry = entryOf(context, key)) {
    const Offset fields = Store::argumentsOf(entry);
    if (context.argument(entry, 1) != version) context.assign(fields + sizeof(Cell), version);
    return context.assign(fields + 2 * sizeof(Cell), value);
  }
  const Cell entry = context.compound("$saved"_atom, {key, version, value});
  context.assign(Machine::rootOffset(Root::Globals),
                 context.cons(entry, Machine::of(context).root(Root::Globals)));
}

/// None if the variable has no value.
Cell valueOf(Context& context, Cell key) {
  const Globals::Variable* variable = lasting(context, expectAtom(context, key));
  const Cell entry = entryOf(context, key);
  if (entry && context.argument(entry, 1) == versionOf(variable)) return context.argument(entry, 2);
  if (variable == nullptr) return {};
  const Cell value = variable->value.load(context);
  if (!value.isAtomic()) keepOnHeap(context, key, versionOf(variable), value);
  return value;
}

bool setLasting(Context& context, const Cell* arguments) {
  const Atom key = expectAtom(context, arguments[0]);
  reserveStreamsIn(context, arguments[1]);
  Record value(context, arguments[1]);
  auto& variables = context.runtime().globals().variables;
  auto found = variables.find(key);
  if (found == variables.end()) {
    context.stopSpeculation();
    found = variables.try_emplace(context.atoms().pin(key)).first;
  }
  context.writes(Globals::watchOf(key));
  found->second.value = std::move(value);
  ++found->second.version;
  return true;
}

bool setBacktrackable(Context& context, const Cell* arguments) {
  const Cell version = versionOf(lasting(context, expectAtom(context, arguments[0])));
  keepOnHeap(context, arguments[0], version, arguments[1]);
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
  for (const auto& [key, variable] : context.runtime().globals().variables) {
    names = context.cons(Cell::atom(key), names);
  }
  for (const Cell entry : expectList(context, Machine::of(context).root(Root::Globals))) {
    names = context.cons(context.argument(entry, 0), names);
  }
  return context.unify(arguments[0], names);
}

bool setArgumentForGood(Context& context, const Cell* arguments) {
  const std::size_t index = expectNatural(context, arguments[0]);
  const Cell term = arguments[1];
  if (term.isVariable()) instantiationError(context);
  if (!term.isCompound()) typeError(context, "compound", term);
  if (index == 0 || index > context.functorOf(term).arity()) return false;
  reserveStreamsIn(context, arguments[2]);
  Machine::of(context).assignForGood(Store::argumentsOf(term) + (index - 1) * sizeof(Cell),
                                     arguments[2]);
  return true;
}

constexpr Builtin kGlobalBuiltins[] = {
    {"nb_setval", 2, Effect::Ordered, setLasting,
     "nb_setval(+Key, ?Value): Gives a global variable a copy of Value, which backtracking keeps."},
    {"b_setval", 2, Effect::Reads, setBacktrackable,
     "b_setval(+Key, ?Value): Gives a global variable a value until backtracking."},
    {"nb_getval", 2, Effect::Reads, get,
     "nb_getval(+Key, ?Value): The value of a global variable."},
    {"b_getval", 2, Effect::Reads, get, "b_getval(+Key, ?Value): The same as nb_getval/2."},
    {"nb_setarg", 3, Effect::Reads, setArgumentForGood,
     "nb_setarg(+Index, +Term, ?Value): Replaces an argument by a copy of Value, which "
     "backtracking keeps."},
    {"$global", 2, Effect::Reads, getIfSet},
    {"$global_keys", 1, Effect::Reads, keys},
};

}  // namespace

BuiltinTable globalBuiltins() { return kGlobalBuiltins; }

}  // namespace orrery
