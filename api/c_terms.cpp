#include "api/c_terms.hpp"

#include <cstdlib>
#include <cstring>

#include "api/term_node.hpp"

namespace {

using orrery::Term;
using orrery::api::lend;
using orrery::api::orZero;
using orrery::api::TermAccess;
using orrery::api::termOf;

template <class Maker>
orrery_term* give(Maker make) {
  return orZero([&] { return reinterpret_cast<orrery_term*>(new Term(make())); });
}

std::vector<Term> copiesOf(const orrery_term* const* terms, std::size_t count) {
  std::vector<Term> copies;
  copies.reserve(count + 1);
  for (const orrery_term* term : std::span(terms, count)) copies.push_back(termOf(term));
  return copies;
}

template <class Number>
int readNumber(const orrery_term* term, Number* value) {
  return orZero([&] {
    *value = termOf(term).as<Number>();
    return 1;
  });
}

std::span<const Term> childrenOf(const orrery_term* term) {
  const orrery::api::TermNode* node = term == nullptr ? nullptr : TermAccess::node(termOf(term));
  return node == nullptr ? std::span<const Term>() : node->children;
}

}  // namespace

orrery_term* orrery_variable() {
  return give([] { return Term::variable(); });
}

orrery_term* orrery_integer(int64_t value) {
  return give([&] { return value; });
}

orrery_term* orrery_big_integer(const char* digits) {
  return give([&] { return Term::integer(digits); });
}

orrery_term* orrery_float(double value) {
  return give([&] { return value; });
}

orrery_term* orrery_atom(const char* text, size_t size) {
  return give([&] { return std::string_view(text, size); });
}

orrery_term* orrery_raw_atom(const char* bytes, size_t size) {
  return give([&] { return Term::rawAtom({bytes, size}); });
}

orrery_term* orrery_string(const char* text, size_t size) {
  return give([&] { return Term::string({text, size}); });
}

orrery_term* orrery_rational(const orrery_term* numerator, const orrery_term* denominator) {
  return give([&] { return Term::rational(termOf(numerator), termOf(denominator)); });
}

orrery_term* orrery_dict(const orrery_term* tag, const orrery_term* const* keys,
                         const orrery_term* const* values, size_t count) {
  return give([&] {
    std::vector<std::pair<Term, Term>> entries;
    for (std::size_t index = 0; index < count; ++index) {
      entries.emplace_back(termOf(keys[index]), termOf(values[index]));
    }
    return Term::dict(termOf(tag), entries);
  });
}

orrery_term* orrery_empty_compound(const char* name) {
  return give([&] { return Term::emptyCompound(name); });
}

orrery_term* orrery_list(const orrery_term* const* elements, size_t count) {
  return give([&] { return Term::list(copiesOf(elements, count)); });
}

orrery_term* orrery_compound(const char* name, const orrery_term* const* arguments, size_t count) {
  return give([&] { return Term::compound(name, copiesOf(arguments, count)); });
}

orrery_term* orrery_term_copy(const orrery_term* term) {
  return give([&] { return termOf(term); });
}

void orrery_term_free(orrery_term* term) { delete reinterpret_cast<Term*>(term); }

orrery_kind orrery_term_kind(const orrery_term* term) {
  static_assert(ORRERY_RATIONAL == static_cast<int>(Term::Kind::Rational));
  return orZero([&] { return static_cast<orrery_kind>(termOf(term).kind()); });
}

int orrery_term_integer(const orrery_term* term, int64_t* value) { return readNumber(term, value); }

int orrery_term_float(const orrery_term* term, double* value) { return readNumber(term, value); }

const char* orrery_term_name(const orrery_term* term, size_t* size) {
  const orrery_kind kind = orrery_term_kind(term);
  if (kind != ORRERY_ATOM && kind != ORRERY_COMPOUND && kind != ORRERY_STRING) return nullptr;
  const std::string& name = TermAccess::node(termOf(term))->text;
  if (size != nullptr) *size = name.size();
  return name.c_str();
}

size_t orrery_term_size(const orrery_term* term) {
  return childrenOf(term).size() - (orrery_term_kind(term) == ORRERY_LIST ? 1 : 0);
}

const orrery_term* orrery_term_part(const orrery_term* term, size_t index) {
  const std::span<const Term> children = childrenOf(term);
  return index < children.size() ? lend(children[index]) : nullptr;
}

const orrery_term* orrery_term_find(const orrery_term* dict, const orrery_term* key) {
  const Term* value = orZero([&] { return termOf(dict).find(termOf(key)); });
  return value == nullptr ? nullptr : lend(*value);
}

char* orrery_term_text(const orrery_term* term) {
  return orZero([&] { return ::strdup(termOf(term).toString().c_str()); });
}

void orrery_text_free(char* text) { std::free(text); }
