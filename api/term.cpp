
#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "api/term_node.hpp"
#include "api/utf8.hpp"
#include "engine/process/thread_modes.hpp"
#include "engine/terms/cell.hpp"
#include "parser/characters.hpp"
#include "parser/formatted.hpp"

namespace orrery {

using api::requireUtf8;
using api::TermAccess;
using api::TermNode;

namespace {

[[noreturn]] void mismatch(const Term& term, const char* type) {
  if (term.isVariable()) {
    throw TermMismatch(api::errorBall("instantiation_error"),
                       formatted("expected {}, but found an unbound variable", type));
  }
  throw TermMismatch(api::errorBall(Term::compound("type_error", {type, term})),
                     formatted("expected {}, but found {}", type, api::excerptOf(term)));
}

template <class Integer>
std::optional<Integer> parseDigits(std::string_view digits) {
  Integer value{};
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  if (error != std::errc{} || end != digits.end()) return std::nullopt;
  return value;
}

/// Orders the keys of a dict.
std::tuple<bool, std::int64_t, std::string_view> rankOfKey(const Term& key) {
  if (key.kind() == Term::Kind::Atom) return {true, 0, key.name()};
  if (key.kind() != Term::Kind::Integer || !Cell::fits(key.as<std::int64_t>()))
    mismatch(key, "dict-key");
  return {false, key.as<std::int64_t>(), {}};
}

bool sameNumber(const Term& left, const Term& right) {
  if (left.kind() == Term::Kind::Integer) {
    return left.as<std::int64_t>() == right.as<std::int64_t>();
  }
  return std::bit_cast<std::uint64_t>(left.as<double>()) ==
         std::bit_cast<std::uint64_t>(right.as<double>());
}

}  // namespace

TermNode::~TermNode() {
  std::vector<Term> orphans = std::move(children);
  while (!orphans.empty()) {
    Term last = std::move(orphans.back());
    orphans.pop_back();
    if (TermNode* node = TermAccess::soleNode(last)) {
      std::ranges::move(node->children, std::back_inserter(orphans));
      node->children.clear();
    }
  }
}

const TermNode* TermAccess::emptyList() {
  static const TermNode kEmptyList(Term::Kind::Atom, "[]");
  return &kEmptyList;
}

Term api::errorBall(Term formal) {
  return Term::compound("error", {std::move(formal), Term::variable()});
}

// Building.

Term::Term() = default;

Term::Term(std::string_view atom) : Term(rawAtom(requireUtf8(atom, "an atom"))) {}

Term Term::rawAtom(std::string_view bytes) {
  return bytes == "[]" ? Term() : TermAccess::make(Kind::Atom, bytes);
}

Term Term::variable(std::string_view name) {
  return TermAccess::make(Kind::Variable,
                          name == "_" ? "" : requireUtf8(name, "a variable's name"));
}

Term Term::compound(std::string_view name, std::vector<Term> arguments) {
  if (arguments.empty()) return {name};
  if (name == "." && arguments.size() == 2) return list({arguments[0]}, arguments[1]);
  return TermAccess::make(Kind::Compound, requireUtf8(name, "a name"), std::move(arguments));
}

Term Term::list(std::vector<Term> elements, const Term& tail) {
  if (elements.empty()) return tail;
  if (tail.kind() == Kind::List) {
    const std::vector<Term>& rest = TermAccess::node(tail)->children;
    elements.insert(elements.end(), rest.begin(), rest.end());
  } else {
    elements.push_back(tail);
  }
  return TermAccess::make(Kind::List, {}, std::move(elements));
}

Term Term::integer(std::string_view digits) {
  if (const auto small = parseDigits<std::int64_t>(digits)) return *small;
  const bool negative = digits.starts_with('-');
  std::string_view magnitude = digits.substr(negative ? 1 : 0);
  if (magnitude.empty() || magnitude.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument(formatted("\"{}\" is not a decimal integer", digits));
  }
  magnitude.remove_prefix(magnitude.find_first_not_of('0'));
  return TermAccess::make(Kind::Integer, formatted("{}{}", negative ? "-" : "", magnitude));
}

Term Term::codes(std::string_view text) {
  requireUtf8(text, "a text");
  std::vector<Term> codes;
  while (!text.empty()) codes.emplace_back(std::uint32_t{syntax::takeCharacter(text)});
  return list(std::move(codes));
}

Term Term::string(std::string_view text) {
  return TermAccess::make(Kind::String, requireUtf8(text, "a string"));
}

Term Term::rational(const Term& numerator, const Term& denominator) {
  for (const Term* part : {&numerator, &denominator}) {
    if (part->kind() != Kind::Integer) mismatch(*part, "integer");
  }
  if (denominator == 0) throw std::invalid_argument("the denominator of a fraction is zero");
  return TermAccess::make(Kind::Rational, {}, {numerator, denominator});
}

Term Term::emptyCompound(std::string_view name) {
  return TermAccess::make(Kind::Compound, requireUtf8(name, "a name"));
}

Term Term::dict(const Term& tag, const std::vector<std::pair<Term, Term>>& keysAndValues) {
  std::map<decltype(rankOfKey(tag)), const std::pair<Term, Term>*> byKey;
  for (const auto& entry : keysAndValues) {
    if (byKey.emplace(rankOfKey(entry.first), &entry).second) continue;
    throw std::invalid_argument(
        formatted("a dict has the key {} twice", api::excerptOf(entry.first)));
  }
  std::vector<Term> arguments{tag};
  for (const auto& [rank, entry] : byKey) {
    arguments.push_back(entry->second);
    arguments.push_back(entry->first);
  }
  return compound("$dict", std::move(arguments));
}

Term Term::tuple(std::vector<Term> fields) {
  return TermAccess::make(Kind::Compound, "-", std::move(fields));
}

Term Term::none() { return compound("@", {"none"}); }

// Taking apart.

bool Term::isNone() const { return is("@", 1) && arguments().front().is("none"); }

bool Term::isDict() const {
  return kind() == Kind::Compound && name() == "$dict" && arguments().size() % 2 == 1;
}

std::vector<std::pair<Term, Term>> Term::entries() const {
  if (!isDict()) mismatch(*this, "dict");
  const std::span<const Term> parts = arguments();
  std::vector<std::pair<Term, Term>> entries;
  entries.reserve(parts.size() / 2);
  for (std::size_t value = 1; value < parts.size(); value += 2) {
    entries.emplace_back(parts[value + 1], parts[value]);
  }
  return entries;
}

const Term* Term::find(const Term& key) const {
  if (!isDict()) mismatch(*this, "dict");
  const std::span<const Term> parts = arguments();
  const auto keyAt = [&](std::size_t index) { return rankOfKey(parts[2 + 2 * index]); };
  std::size_t first = 0;
  for (std::size_t end = parts.size() / 2; first != end;) {
    const std::size_t middle = (first + end) / 2;
    if (keyAt(middle) == rankOfKey(key)) return &parts[1 + 2 * middle];
    keyAt(middle) < rankOfKey(key) ? first = middle + 1 : end = middle;
  }
  return nullptr;
}

Term Term::numerator() const {
  if (kind() != Kind::Integer && kind() != Kind::Rational) mismatch(*this, "rational");
  return kind() == Kind::Integer ? *this : TermAccess::node(*this)->children.front();
}

Term Term::denominator() const {
  if (kind() != Kind::Integer && kind() != Kind::Rational) mismatch(*this, "rational");
  return kind() == Kind::Integer ? Term(1) : TermAccess::node(*this)->children.back();
}

Term::Kind Term::kind() const {
  if (const TermNode* node = TermAccess::node(*this)) return node->kind;
  return std::holds_alternative<double>(value_) ? Kind::Float : Kind::Integer;
}

bool Term::is(std::string_view name, std::size_t arity) const {
  if (kind() != Kind::Atom && kind() != Kind::Compound) return false;
  return this->name() == name && arguments().size() == arity;
}

const std::string& Term::name() const {
  if (kind() != Kind::Atom && kind() != Kind::Compound && !isVariable()) {
    mismatch(*this, "callable");
  }
  return TermAccess::node(*this)->text;
}

std::span<const Term> Term::arguments() const {
  if (kind() != Kind::Atom && kind() != Kind::Compound) mismatch(*this, "callable");
  return TermAccess::node(*this)->children;
}

std::span<const Term> Term::elements() const {
  if (is("[]")) return {};
  if (kind() != Kind::List) mismatch(*this, "list");
  const std::span<const Term> children = TermAccess::node(*this)->children;
  return children.first(children.size() - 1);
}

Term Term::tail() const {
  return elements().empty() ? *this : TermAccess::node(*this)->children.back();
}

const Term& Term::operator[](std::size_t index) const {
  const std::span<const Term> parts = kind() == Kind::List ? elements() : arguments();
  if (index >= parts.size()) {
    throw std::out_of_range(formatted("{} has no part {}", api::excerptOf(*this), index));
  }
  return parts[index];
}

// Converting.

bool Term::toBool() const {
  if (!is("true") && !is("false")) mismatch(*this, "boolean");
  return is("true");
}

std::int64_t Term::toSigned() const {
  if (const auto* value = std::get_if<std::int64_t>(&value_)) return *value;
  if (kind() != Kind::Integer) mismatch(*this, "integer");
  outOfRange();
}

std::uint64_t Term::toUnsigned() const {
  if (kind() != Kind::Integer) mismatch(*this, "integer");
  if (const TermNode* big = TermAccess::node(*this)) {
    if (const auto value = parseDigits<std::uint64_t>(big->text)) return *value;
  } else if (toSigned() >= 0) {
    return static_cast<std::uint64_t>(toSigned());
  }
  outOfRange();
}

double Term::toDouble() const {
  if (const auto* value = std::get_if<double>(&value_)) return *value;
  if (kind() == Kind::Rational) {
    return withStandardModes([this] { return numerator().toDouble() / denominator().toDouble(); });
  }
  if (kind() != Kind::Integer) mismatch(*this, "number");
  return withStandardModes([this] {
    if (const auto* value = std::get_if<std::int64_t>(&value_)) return static_cast<double>(*value);
    const double value = std::strtod(TermAccess::node(*this)->text.c_str(), nullptr);
    if (std::isinf(value)) outOfRange();
    return value;
  });
}

// The empty list is the empty text, as "" reads.
std::string Term::toText() const {
  if (kind() == Kind::String) return TermAccess::node(*this)->text;
  if (kind() == Kind::Atom && !is("[]")) return name();
  if (kind() != Kind::List && !is("[]")) mismatch(*this, "text");
  std::string text;
  for (const Term& element : properElements()) {
    const auto* code = std::get_if<std::int64_t>(&element.value_);
    if (code != nullptr && syntax::isCharacterCode(*code)) {
      syntax::appendCharacter(text, static_cast<char32_t>(*code));
    } else if (element.kind() == Kind::Atom && syntax::countCharacters(element.name()) == 1) {
      text += element.name();
    } else {
      mismatch(element.isVariable() ? element : *this, "text");
    }
  }
  return text;
}

std::span<const Term> Term::properElements() const {
  const Term end = tail();
  if (!end.is("[]")) mismatch(end.isVariable() ? end : *this, "list");
  return elements();
}

std::span<const Term> Term::tupleFields(std::size_t count) const {
  if (kind() != Kind::Compound || !is("-", count)) {
    mismatch(*this, count == 2 ? "pair" : formatted("tuple_of_{}", count).c_str());
  }
  return arguments();
}

void Term::outOfRange() const {
  throw TermMismatch(api::errorBall(compound("representation_error", {"host_integer"})),
                     formatted("{} does not fit the C++ type", api::excerptOf(*this)));
}

bool Term::operator==(const Term& other) const {
  std::vector<std::pair<const Term*, const Term*>> pending{{this, &other}};
  std::set<std::pair<const TermNode*, const TermNode*>> compared;
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (left->kind() != right->kind()) return false;
    const TermNode* first = TermAccess::node(*left);
    const TermNode* second = TermAccess::node(*right);
    if (first == nullptr || second == nullptr) {
      if (first != second || !sameNumber(*left, *right)) return false;
      continue;
    }
    if (first == second) continue;
    if (first->text != second->text || first->children.size() != second->children.size() ||
        (left->isVariable() && first->text.empty())) {
      return false;
    }
    const bool shared = TermAccess::isShared(*left) || TermAccess::isShared(*right);
    if (shared && !compared.emplace(first, second).second) continue;
    for (std::size_t index = 0; index < first->children.size(); ++index) {
      pending.emplace_back(&first->children[index], &second->children[index]);
    }
  }
  return true;
}

}  // namespace orrery
