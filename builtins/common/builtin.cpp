#include "builtins/common/builtin.hpp"

namespace orrery {

void rejectTerm(Store& store, std::string_view type, Cell term) {
  if (term.isVariable()) instantiationError(store);
  typeError(store, type, term);
}

std::int64_t expectBigInteger(Store& store, Cell term) {
  if (!store.isBigInteger(term)) rejectTerm(store, "integer", term);
  const bool negative = store.cells(term)->boxKind() == BoxKind::NegativeInteger;
  return negative ? Cell::kMinInteger : Cell::kMaxInteger;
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
