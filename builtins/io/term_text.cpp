#include "builtins/io/term_text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "builtins/io/syntax_table.hpp"
#include "builtins/io/writer.hpp"
#include "builtins/terms/dicts.hpp"
#include "engine/program/term_keys.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"
#include "parser/reader.hpp"

namespace orrery {
namespace {

std::string floatText(double value, syntax::Notation notation) {
  if (std::isnan(value)) return "1.5NaN";
  if (std::isinf(value)) return value < 0 ? "-1.0Inf" : "1.0Inf";

  const double magnitude = std::fabs(value);
  const bool fixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e15);
  std::array<char, 40> buffer{};
  const char* end = std::to_chars(buffer.begin(), buffer.end(), value,
                                  fixed ? std::chars_format::fixed : std::chars_format::scientific)
                        .ptr;
  const std::string_view digits(buffer.cbegin(), end);
  const std::size_t exponent = digits.find('e');

  std::string text(digits.substr(0, exponent));
  if (text.find('.') == std::string::npos) text += ".0";
  if (!fixed) {
    text += digits[exponent + 1] == '-' ? "e-" : notation.moreNumbers ? "e+" : "e";
    text += digits.substr(digits.find_first_not_of("+-0", exponent + 1));
  }
  return text;
}

Cell faultTerm(Store& store, const syntax::FaultName& fault) {
  if (fault.arguments.empty()) return store.atom(fault.name);
  std::vector<Cell> arguments;
  for (const std::string& argument : fault.arguments) arguments.push_back(store.atom(argument));
  return store.compound(store.atoms().intern(fault.name), arguments);
}

}  // namespace

Cell TermBuilder::build(Store& store, const syntax::SyntaxTree& tree) {
  finished_.clear();
  variables_.resize(tree.variables.size());
  for (Cell& variable : variables_) variable = store.variable();
  for (const syntax::Node& node : tree.nodes) {
    const Cell term = buildNode(store, tree, node);
    finished_.push_back(term);
  }
  return finished_.back();
}

Cell TermBuilder::buildNode(Store& store, const syntax::SyntaxTree& tree,
                            const syntax::Node& node) {
  const auto take = [this] {
    const Cell last = finished_.back();
    finished_.pop_back();
    return last;
  };
  Cell term{};
  switch (node.kind) {
    case syntax::NodeKind::Atom: return store.atom(tree.text(node.text));
    case syntax::NodeKind::SpelledNil: return kSpelledNil;
    case syntax::NodeKind::Variable: return variables_[node.count];
    case syntax::NodeKind::Integer: return store.integer(node.integer);
    case syntax::NodeKind::Float: return store.floating(node.real);
    case syntax::NodeKind::Rational: return rationalFromText(store, tree.text(node.text));
    case syntax::NodeKind::String: return makeString(store, tree.text(node.text));
    case syntax::NodeKind::Dict: {
      std::vector<DictEntry> entries(node.count);
      for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        *entry = {take(), take()};
      }
      sortByKey(store, entries);
      return makeDict(store, take(), entries);
    }
    case syntax::NodeKind::Codes:
      return textAs(store, tree.text(node.text), syntax::QuotedAs::Codes);
    case syntax::NodeKind::Chars:
      return textAs(store, tree.text(node.text), syntax::QuotedAs::Chars);
    case syntax::NodeKind::BigInteger: {
      const std::string_view digits = tree.text(node.text);
      const bool negative = digits.starts_with('-');
      return integerFromDigits(store, digits.substr(negative ? 1 : 0), static_cast<int>(node.count),
                               negative);
    }
    case syntax::NodeKind::Compound:
      if (node.count > Cell::kMaxArity) representationError(store, "max_arity");
      if (node.count == 0) return store.emptyCompound(store.atoms().intern(tree.text(node.text)));
      term = store.compound(store.atoms().intern(tree.text(node.text)),
                            std::span(finished_).last(node.count));
      break;
    case syntax::NodeKind::List: {
      const Cell tail = take();
      term = store.list(std::span(finished_).last(node.count), tail);
      break;
    }
  }
  finished_.resize(finished_.size() - node.count);
  return term;
}

Cell TermBuilder::variableNames(Store& store, const syntax::SyntaxTree& tree,
                                bool singletonsOnly) const {
  Cell names = kNil;
  for (std::size_t index = variables_.size(); index-- > 0;) {
    const syntax::Variable& variable = tree.variables[index];
    if (singletonsOnly ? tree.isSingleton(variable) : tree.isNamed(variable)) {
      const Cell name = store.atom(tree.text(variable.name));
      names = store.cons(store.compound("="_atom, {name, variables_[index]}), names);
    }
  }
  return names;
}

void raiseSyntaxError(Store& store, const syntax::SyntaxError& error, std::string_view source) {
  const bool isNamed = !error.fault.name.empty();
  const Cell message = store.atom(error.message);
  const Cell formal =
      store.compound("syntax_error", {isNamed ? faultTerm(store, error.fault) : message});
  const std::string excerpt =
      error.suitsAlternative
          ? error.excerpt + "\n    This is SWI-Prolog's syntax, which `--dialect swi` reads."
          : error.excerpt;
  const Cell shown =
      isNamed ? store.compound("-"_atom, {message, store.atom(excerpt)}) : store.atom(excerpt);
  const Cell position = store.compound("position", {store.atom(source), Cell::natural(error.line),
                                                    Cell::natural(error.column), shown});
  throw PrologError{store.compound("error"_atom, {formal, position})};
}

/// False unless the clause is `:- op(Priority, Specifier, ListOfNames)`.
static bool defineOperators(const Store& store, Cell clause, syntax::OperatorTable& operators) {
  if (!store.hasFunctor(clause, ":-"_atom, 1)) return false;
  const Cell goal = store.argument(clause, 0);
  if (!store.hasFunctor(goal, "op"_atom, 3) || !store.argument(goal, 0).isSmallInteger() ||
      !store.argument(goal, 1).isAtom()) {
    return false;
  }
  const auto specifier = syntax::specifierNamed(store.text(store.argument(goal, 1)));
  Cell names = store.argument(goal, 2);
  for (; specifier && names.isList() && store.argument(names, 0).isAtom();
       names = store.argument(names, 1)) {
    operators.define(store.text(store.argument(names, 0)),
                     static_cast<int>(store.argument(goal, 0).asInteger()), *specifier);
  }
  return names == kNil;
}

void forEachClause(Store& store, std::string_view text, std::string_view source,
                   const std::function<void(Cell)>& visit, DialectId dialect) {
  syntax::Dialect rules = initialSyntaxOf(dialect);
  syntax::Reader reader;
  syntax::Cursor cursor;
  TermBuilder builder;
  for (const Offset top = store.H;; store.H = top) {
    const syntax::Outcome outcome = reader.read(rules, text, cursor);
    if (outcome == syntax::Outcome::EndOfFile) return;
    if (outcome == syntax::Outcome::Error) raiseSyntaxError(store, reader.error(), source);
    const Cell clause = builder.build(store, reader.tree());
    if (!defineOperators(store, clause, rules.operators)) visit(clause);
  }
}

ParsedTerm parseTerm(Store& store, const syntax::Dialect& dialect, std::string_view text) {
  claimForParsing(store, text.size());
  syntax::Reader reader;
  if (!reader.readWhole(dialect, text)) raiseSyntaxError(store, reader.error(), "text");
  TermBuilder builder;
  const Cell term = builder.build(store, reader.tree());
  return {term, builder.variableNames(store, reader.tree(), false), reader.tree().hasDots};
}

std::optional<Cell> parseNumber(Store& store, std::string_view text, syntax::Notation notation) {
  std::int64_t plain = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), plain);
  if (problem == std::errc{} && end == text.end()) return store.integer(plain);

  syntax::Reader reader;
  if (!reader.readNumber(text, notation)) return std::nullopt;
  return TermBuilder().build(store, reader.tree());
}

std::string numberText(const Store& store, Cell number, syntax::Notation notation) {
  if (number.isSmallInteger()) return std::to_string(number.asInteger());
  if (store.isFraction(number)) return fractionText(store, number);
  return store.isFloat(number) ? floatText(store.floatOf(number), notation)
                               : integerText(store, number);
}

std::string termText(Store& store, const syntax::Dialect& dialect, Cell term) {
  return writeTerm(store, dialect, term, kAsWriteq);
}

Cell characterAtom(const Store& store, char32_t code) {
  if (code < kAsciiAtoms) return Cell::atom(static_cast<Atom>(code));
  std::string text;
  syntax::appendCharacter(text, code);
  return store.atom(text);
}

Cell textAs(Store& store, std::string_view text, syntax::QuotedAs form, Cell tail) {
  if (form == syntax::QuotedAs::Atom) return store.atom(text);
  if (form == syntax::QuotedAs::String) return makeString(store, text);
  if (text.empty()) return tail;
  // No character has less than a byte. The room that is left over is given back.
  const Offset start = allocateKeeping(store, 2 * text.size(), text);
  const Tag tag = form == syntax::QuotedAs::Codes ? Tag::Integer : Tag::Atom;
  Cell* pair = &store.at(start);
  Cell next = Cell::pointer(Tag::List, store.H = start);
  const auto add = [&](Cell element) {
    next.bits += 2 * sizeof(Cell);
    *pair++ = element;
    *pair++ = next;
  };
  const char* byte = text.begin();
  for (; byte != text.end() && static_cast<unsigned char>(*byte) < kAsciiAtoms; ++byte) {
    add(Cell::pointer(tag, static_cast<Offset>(*byte) << 3));
  }
  for (text = {byte, text.end()}; !text.empty();) {
    const char32_t code = syntax::takeCharacter(text);
    add(tag == Tag::Integer ? Cell::integer(code) : characterAtom(store, code));
  }
  pair[-1] = tail;
  store.H = next.offset();
  return Cell::pointer(Tag::List, start);
}

bool appendShortSpelling(const Store& store, Cell list, Tag tag, TextBuffer& text) {
  constexpr std::size_t kLongest = 200;
  const std::size_t before = text.size();
  char* const start = text.extend(kLongest);
  const TermCells terms(&store.at(0));
  std::size_t size = 0;
  for (; list.isList() && size < kLongest; ++size) {
    const Cell* pair = terms.cellsOf(list);
    Cell element = pair[0];
    if (!isAscii(element, tag) && !isAscii(element = terms.deref(element), tag)) break;
    list = pair[1].isList() ? pair[1] : terms.deref(pair[1]);
    start[size] = asciiOf(element);
  }
  text.truncate(before + (list == kNil ? size : 0));
  return list == kNil;
}

std::optional<std::string> textIn(Store& store, Cell term, syntax::Notation notation) {
  if (term.isAtom() && term != kNil) return std::string(store.text(term));
  if (store.isString(term)) return std::string(stringText(store, term));
  if (store.isNumber(term)) return numberText(store, term, notation);
  if (store.skipList(term).tail != kNil) return std::nullopt;
  std::string text;
  for (; term != kNil; term = store.argument(term, 1)) {
    const Cell element = store.argument(term, 0);
    if (element.isSmallInteger() && syntax::isCharacterCode(element.asInteger())) {
      syntax::appendCharacter(text, static_cast<char32_t>(element.asInteger()));
    } else if (element.isAtom() && store.atoms().length(element.asAtom()) == 1) {
      text += store.text(element);
    } else {
      return std::nullopt;
    }
  }
  return text;
}

std::string requireText(Store& store, Cell term) {
  if (std::optional<std::string> text = textIn(store, term)) return std::move(*text);
  if (store.skipList(term).tail.isVariable()) instantiationError(store);
  typeError(store, "text", term);
}

std::string_view requireText(Store& store, Cell term, TextBuffer& buffer) {
  if (term.isAtom() && term != kNil) return store.text(term);
  if (store.isString(term)) {
    buffer.append(stringText(store, term));
  } else if (!appendShortSpelling(store, term, Tag::Integer, buffer)) {
    buffer.append(requireText(store, term));
  }
  return buffer.view();
}

}  // namespace orrery
