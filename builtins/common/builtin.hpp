// What every file of builtins includes. Each file has one table, listed in prolog_system.cpp.
//
//     bool atomLength(Context& context, const Cell* arguments) { ... }
//     constexpr Builtin kAtomBuiltins[] = {
//         {"atom_length", 2, Effect::Pure, atomLength, "atom_length(+Atom, ?Length): ..."},
//     };
//     BuiltinTable atomBuiltins() { return kAtomBuiltins; }
#pragma once

#include <span>
#include <vector>

#include "engine/task/context.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {

using BuiltinTable = std::span<const Builtin>;

// Each takes a dereferenced term, and raises the ISO error if it is unbound or of another type.

[[noreturn]] void rejectTerm(Store& store, std::string_view type, Cell term);
std::int64_t expectBigInteger(Store& store, Cell term);

inline Atom expectAtom(Store& store, Cell term) {
  if (!term.isAtom()) rejectTerm(store, "atom", term);
  return term.asAtom();
}
/// A big integer saturates, to a value that still fits a small one.
inline std::int64_t expectInteger(Store& store, Cell term) {
  return term.isSmallInteger() ? term.asInteger() : expectBigInteger(store, term);
}
/// Also domain_error(not_less_than_zero, _).
inline std::size_t expectNatural(Store& store, Cell term) {
  const std::int64_t value = expectInteger(store, term);
  if (value < 0) domainError(store, "not_less_than_zero", term);
  return static_cast<std::size_t>(value);
}
inline Cell expectCallable(Store& store, Cell term) {
  if (!term.isCallable()) rejectTerm(store, "callable", term);
  return term;
}
/// The elements of a proper list, dereferenced.
std::vector<Cell> expectList(Store& store, Cell term);
std::size_t expectListLength(Store& store, Cell term);
/// type_error(list, _) unless it is a list or a partial list.
void expectListOrPartial(Store& store, Cell term);
/// The same for an output argument, in a dialect that checks those.
inline void checkOutputList(Context& context, Cell term) {
  if (!term.isVariable() && context.traits().checksOutputs) expectListOrPartial(context, term);
}

/// Store::unify, for a dereferenced term and a constant that is no box.
inline bool unifyConstant(Store& store, Cell term, Cell constant) {
  if (!term.isVariable()) return term == constant;
  store.bind(term, constant);
  return true;
}

}  // namespace orrery
