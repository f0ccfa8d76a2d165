// Raising ISO errors from C++. std::bad_alloc needs no help: the machine turns it into
// resource_error(memory).
#pragma once

#include <string_view>

#include "engine/terms/store.hpp"

namespace orrery {

/// A Prolog exception on its way out of C++. If the ball is error(Formal, Context) with Context
/// unbound, the machine binds that to the Name/Arity of the builtin that was running.
struct PrologError {
  Cell ball;
};

/// Throws error(Formal, _).
[[noreturn]] void throwError(Store& store, Cell formal);

[[noreturn]] void instantiationError(Store& store);
[[noreturn]] void uninstantiationError(Store& store, Cell culprit);
[[noreturn]] void typeError(Store& store, std::string_view type, Cell culprit);
[[noreturn]] void domainError(Store& store, std::string_view domain, Cell culprit);
[[noreturn]] void existenceError(Store& store, std::string_view kind, Cell culprit);
[[noreturn]] void permissionError(Store& store, std::string_view action, std::string_view kind,
                                  Cell culprit);
[[noreturn]] void representationError(Store& store, std::string_view limit);
[[noreturn]] void evaluationError(Store& store, std::string_view cause);
[[noreturn]] void resourceError(Store& store, std::string_view resource);

}  // namespace orrery
