#include "builtins/common/builtin.hpp"

namespace orrery {

Atom expectAtom(Store& store, Cell term) {
  if (term.isAtom()) return term.asAtom();
  if (term.isVariable()) instantiationError(store);
  typeError(store, "atom", term);
}

std::int64_t expectInteger(Store& store, Cell term) {
  if (term.isSmallInteger()) return term.asInteger();
  if (term.isVariable()) instantiationError(store);
  if (!store.isBigInteger(term)) typeError(store, "integer", term);
  const bool negative = store.cells(term)->boxKind() == BoxKind::NegativeInteger;
  return negative ? Cell::kMinInteger : Cell::kMaxInteger;
}

std::size_t expectNatural(Store& store, Cell term) {
  const std::int64_t value = expectInteger(store, term);
  if (value < 0) domainError(store, "not_less_than_zero", term);
  return static_cast<std::size_t>(value);
}

Cell expectCallable(Store& store, Cell term) {
  if (term.isCallable()) return term;
  if (term.isVariable()) instantiationError(store);
  typeError(store, "callable", term);
}

std::size_t expectListLength(Store& store, Cell term) {
  const auto [length, tail] = store.skipList(term);
  if (tail.isVariable()) instantiationError(store);
  if (tail != kNil) typeError(store, "list", term);
  return length;
}

std::vector<Cell> expectList(Store& store, Cell term) {
  std::vector<Cell> elements(expectListLength(store, term));
  for (Cell& element : elements) {
    element = store.argument(term, 0);
    term = store.argument(term, 1);
  }
  return elements;
}

void expectListOrPartial(Store& store, Cell term) {
  const Cell tail = store.skipList(term).tail;
  if (!tail.isVariable() && tail != kNil) typeError(store, "list", term);
}

}  // namespace orrery
