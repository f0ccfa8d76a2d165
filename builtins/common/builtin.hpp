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

Atom expectAtom(Store& store, Cell term);
/// A big integer saturates, to a value that still fits a small one.
std::int64_t expectInteger(Store& store, Cell term);
/// Also domain_error(not_less_than_zero, _).
std::size_t expectNatural(Store& store, Cell term);
Cell expectCallable(Store& store, Cell term);
/// The elements of a proper list, dereferenced.
std::vector<Cell> expectList(Store& store, Cell term);
std::size_t expectListLength(Store& store, Cell term);
/// For output arguments: type_error(list, _) unless it is a list or a partial list.
void expectListOrPartial(Store& store, Cell term);

}  // namespace orrery
