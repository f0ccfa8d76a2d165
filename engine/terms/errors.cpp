#include "engine/terms/errors.hpp"

namespace orrery {

void throwError(Store& store, Cell formal) {
  throw PrologError{store.compound("error"_atom, {formal, store.variable()})};
}

void instantiationError(Store& store) { throwError(store, store.atom("instantiation_error")); }

void uninstantiationError(Store& store, Cell culprit) {
  throwError(store, store.compound("uninstantiation_error", {culprit}));
}

void typeError(Store& store, std::string_view type, Cell culprit) {
  throwError(store, store.compound("type_error", {store.atom(type), culprit}));
}

void domainError(Store& store, std::string_view domain, Cell culprit) {
  throwError(store, store.compound("domain_error", {store.atom(domain), culprit}));
}

void existenceError(Store& store, std::string_view kind, Cell culprit) {
  throwError(store, store.compound("existence_error", {store.atom(kind), culprit}));
}

void permissionError(Store& store, std::string_view action, std::string_view kind, Cell culprit) {
  throwError(store,
             store.compound("permission_error", {store.atom(action), store.atom(kind), culprit}));
}

void representationError(Store& store, std::string_view limit) {
  throwError(store, store.compound("representation_error", {store.atom(limit)}));
}

void evaluationError(Store& store, std::string_view cause) {
  throwError(store, store.compound("evaluation_error", {store.atom(cause)}));
}

void resourceError(Store& store, std::string_view resource) {
  throwError(store, store.compound("resource_error", {store.atom(resource)}));
}

}  // namespace orrery
