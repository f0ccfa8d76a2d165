// Between text and terms on a heap. Nothing here touches shared state, so any task may call it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/common/text_buffer.hpp"
#include "engine/task/context.hpp"
#include "parser/dialect.hpp"
#include "parser/syntax_error.hpp"
#include "parser/syntax_tree.hpp"

namespace orrery {

constexpr syntax::Notation notationOf(DialectId dialect) {
  return dialect == DialectId::Iso ? syntax::Notation{} : syntax::kSwiNotation;
}
inline syntax::Notation notationOf(const Context& context) { return notationOf(context.dialect()); }

/// What the builtin that is running gives where its name speaks of a string.
inline syntax::QuotedAs stringFormOf(const Context& context) {
  return context.traits().givesStrings ? syntax::QuotedAs::String : syntax::QuotedAs::Atom;
}

/// Builds the terms of syntax trees. Keeping one for many trees spares allocation.
class TermBuilder {
 public:
  Cell build(Store& store, const syntax::SyntaxTree& tree);

  /// Those of the last term, in the order of SyntaxTree::variables.
  [[nodiscard]] const std::vector<Cell>& variables() const { return variables_; }
  /// A list of Name=Variable for the last term.
  Cell variableNames(Store& store, const syntax::SyntaxTree& tree, bool singletonsOnly) const;

 private:
  Cell buildNode(Store& store, const syntax::SyntaxTree& tree, const syntax::Node& node);

  std::vector<Cell> finished_;
  std::vector<Cell> variables_;
};

/// Throws error(syntax_error(Message), position(Source, Line, Column, Excerpt)). A fault that has a
/// name is syntax_error(Name), and then Message-Excerpt comes last.
[[noreturn]] void raiseSyntaxError(Store& store, const syntax::SyntaxError& error,
                                   std::string_view source);

/// Shows each clause of a text, read with the first operators and flags of a dialect, and then
/// takes it off the heap. A directive `:- op(Priority, Specifier, ListOfNames)` is not shown, but
/// holds for the rest of the text. `source` names the text in a syntax error.
void forEachClause(Store& store, std::string_view text, std::string_view source,
                   const std::function<void(Cell)>& visit, DialectId dialect = DialectId::Iso);

struct ParsedTerm {
  Cell term;
  Cell variableNames;  // a list of Name=Variable
  bool hasDots;
};

/// A byte of text can become a node of a tree, and then a list cell.
inline void claimForParsing(const Store& store, std::size_t bytes) { store.claim(32 * bytes); }

/// The one term of a text, with or without a full stop. Raises a syntax error.
ParsedTerm parseTerm(Store& store, const syntax::Dialect& dialect, std::string_view text);

/// As number_codes/2 reads it: layout and a sign may come first, and nothing after.
std::optional<Cell> parseNumber(Store& store, std::string_view text,
                                syntax::Notation notation = {});

/// Floats in the fewest digits that read back as the same float.
std::string numberText(const Store& store, Cell number, syntax::Notation notation = {});
inline void appendNumber(const Store& store, Cell number, syntax::Notation notation,
                         TextBuffer& text) {
  if (number.isSmallInteger()) return text.appendInteger(number.asInteger());
  text.append(numberText(store, number, notation));
}

/// As writeq/1 writes it. writer.hpp has the other ways.
std::string termText(Store& store, const syntax::Dialect& dialect, Cell term);

// The index of an ASCII character's atom is its code, so the two differ only in their tags.

constexpr bool isAscii(Cell term, Tag tag) {
  return (term.bits & ~(Offset{kAsciiAtoms - 1} << 3)) == static_cast<Offset>(tag);
}
constexpr char asciiOf(Cell term) { return static_cast<char>(term.bits >> 3); }

Cell characterAtom(const Store& store, char32_t code);

/// The list of a text's character codes or one-character atoms, its atom or its string. The text
/// may be that of a string.
Cell textAs(Store& store, std::string_view text, syntax::QuotedAs form, Cell tail = kNil);
/// As the running builtin's dialect has it, in which "[]" may spell an atom that is no list.
inline Cell atomSpelled(Context& context, std::string_view text) {
  const Cell atom = context.atom(text);
  return atom == kNil && !context.traits().isNilAnAtom ? kSpelledNil : atom;
}
inline Cell textAs(Context& context, std::string_view text, syntax::QuotedAs form,
                   Cell tail = kNil) {
  if (form == syntax::QuotedAs::Atom) return atomSpelled(context, text);
  return textAs(static_cast<Store&>(context), text, form, tail);
}

/// The usual case of a list that spells a text, in one pass: it is short and proper, and its
/// elements are ASCII characters with this tag. False, with nothing appended, for any other term.
bool appendShortSpelling(const Store& store, Cell list, Tag tag, TextBuffer& text);

/// The text of a list of codes or characters (of which [] is the empty one), an atom, a string or a
/// number.
std::optional<std::string> textIn(Store& store, Cell term, syntax::Notation notation = {});
/// The same, but raises an instantiation error or type_error(text, _).
std::string requireText(Store& store, Cell term);
/// The same with no copy of an atom. Any other text is put in the buffer, which must be empty.
std::string_view requireText(Store& store, Cell term, TextBuffer& buffer);

}  // namespace orrery
