#pragma once

#include "builtins/common/builtin.hpp"

namespace orrery {

/// Wraps a builtin '$name' that does the checking for a Prolog predicate name/arity, so that its
/// errors name the predicate that the program called.
template <Builtin::Function function, std::uint32_t arity>
bool onBehalf(Context& context, const Cell* arguments) {
  try {
    return function(context, arguments);
  } catch (const PrologError& error) {
    const Atom name = context.atoms().intern(context.builtin->name.substr(1));
    context.unify(context.argument(error.ball, 1), context.indicator(Cell::functor(name, arity)));
    throw;
  }
}

}  // namespace orrery
