// What kind of term is this? The compiler inlines the simplest tests; these rows serve call/N.
#include "builtins/common/builtin.hpp"
#include "builtins/terms/variables.hpp"

namespace orrery {
namespace {

template <bool (Cell::*test)() const>
bool testCell(Context&, const Cell* arguments) {
  return (arguments[0].*test)();
}

template <bool (Store::*test)(Cell) const>
bool testInStore(Context& context, const Cell* arguments) {
  return (context.*test)(arguments[0]);
}

template <bool (Cell::*test)() const>
bool testName(Context& context, const Cell* arguments) {
  return (arguments[0].*test)() && (arguments[0] != kNil || context.traits().isNilAnAtom);
}

bool testRational(Context& context, const Cell* arguments) {
  return context.isInteger(arguments[0]) || context.isFraction(arguments[0]);
}

bool testBound(Context&, const Cell* arguments) { return !arguments[0].isVariable(); }

bool testList(Context& context, const Cell* arguments) {
  return context.skipList(arguments[0]).tail == kNil;
}

bool testGround(Context& context, const Cell* arguments) { return isGround(context, arguments[0]); }

template <bool expected>
bool testAcyclic(Context& context, const Cell* arguments) {
  return isAcyclic(context, arguments[0]) == expected;
}

constexpr Builtin kTypeTests[] = {
    {"var", 1, Effect::Pure, testCell<&Cell::isVariable>, "var(@Term): Term is unbound."},
    {"nonvar", 1, Effect::Pure, testBound, "nonvar(@Term): Term is bound."},
    {"attvar", 1, Effect::Pure, testCell<&Cell::isAttributed>,
     "attvar(@Term): Term is a variable with attributes."},
    {"atom", 1, Effect::Pure, testName<&Cell::isAtom>, "atom(@Term): Term is an atom."},
    {"number", 1, Effect::Pure, testInStore<&Store::isNumber>,
     "number(@Term): Term is an integer, a fraction or a float."},
    {"integer", 1, Effect::Pure, testInStore<&Store::isInteger>,
     "integer(@Term): Term is an integer."},
    {"float", 1, Effect::Pure, testInStore<&Store::isFloat>, "float(@Term): Term is a float."},
    {"atomic", 1, Effect::Pure, testCell<&Cell::isAtomic>,
     "atomic(@Term): Term is an atom, a number or a string."},
    {"rational", 1, Effect::Pure, testRational,
     "rational(@Term): Term is an integer or a fraction."},
    {"string", 1, Effect::Pure, testInStore<&Store::isString>, "string(@Term): Term is a string."},
    {"compound", 1, Effect::Pure, testCell<&Cell::isCompound>,
     "compound(@Term): Term has arguments."},
    {"callable", 1, Effect::Pure, testName<&Cell::isCallable>,
     "callable(@Term): Term is an atom or a compound."},
    {"is_list", 1, Effect::Pure, testList, "is_list(@Term): Term is a list that ends in []."},
    {"ground", 1, Effect::Pure, testGround, "ground(@Term): Term holds no variable."},
    {"acyclic_term", 1, Effect::Pure, testAcyclic<true>, "acyclic_term(@Term): Term is finite."},
    {"cyclic_term", 1, Effect::Pure, testAcyclic<false>,
     "cyclic_term(@Term): Some part of Term contains itself."},
};

}  // namespace

BuiltinTable typeTestBuiltins() { return kTypeTests; }

}  // namespace orrery
