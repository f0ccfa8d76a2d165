// SWI-Prolog's predicates on text, which take any text where one is wanted, and its strings.
// library/swi/swi_text.pl has the modes that enumerate.
#include <charconv>
#include <optional>

#include "builtins/common/on_behalf.hpp"
#include "builtins/text/text_argument.hpp"

namespace orrery {
namespace swi {
namespace {

using syntax::QuotedAs;

bool isCharacter(const Store& store, Cell term) {
  return term.isAtom() && store.atoms().length(term.asAtom()) == 1;
}

bool isCode(Cell term) {
  return term.isSmallInteger() && syntax::isCharacterCode(term.asInteger());
}

/// The first element tells whether the others must be codes or characters.
[[noreturn]] void rejectSpelling(Store& store, Cell list, std::string_view type = "list") {
  const Cell tail = store.skipList(list).tail;
  const bool ofCharacters = list.isList() && isCharacter(store, store.argument(list, 0));
  for (Cell rest = list; rest.isList() && !tail.isList(); rest = store.argument(rest, 1)) {
    const Cell element = store.argument(rest, 0);
    if (ofCharacters ? !isCharacter(store, element) : !isCode(element)) {
      rejectTerm(store, ofCharacters ? "character" : "character_code", element);
    }
  }
  rejectTerm(store, type, tail.isVariable() ? tail : list);
}

/// The text of a string, or of a list of codes or of characters. It is not on the heap.
std::optional<std::string_view> spellingIn(Store& store, Cell term, TextBuffer& buffer) {
  if (appendShortSpelling(store, term, Tag::Integer, buffer) ||
      appendShortSpelling(store, term, Tag::Atom, buffer)) {
    return buffer.view();
  }
  if (!store.isString(term) && !term.isList()) return std::nullopt;
  const Tag first = term.isList() ? store.argument(term, 0).tag() : Tag::Box;
  const std::optional<std::string> text = textIn(store, term);
  if (!text) return std::nullopt;
  for (; term.isList(); term = store.argument(term, 1)) {
    if (store.argument(term, 0).tag() != first) return std::nullopt;
  }
  buffer.append(*text);
  return buffer.view();
}

std::string_view expectSpelling(Store& store, Cell term, TextBuffer& buffer) {
  if (const auto text = spellingIn(store, term, buffer)) return *text;
  rejectSpelling(store, term);
}

bool isText(Context& context, Cell term) {
  if (term.isAtomic()) return !context.isBox(term, BoxKind::ReturnPoint);
  TextBuffer buffer;
  return spellingIn(context, term, buffer).has_value();
}

TextArgument expectText(Context& context, Cell term) {
  if (!isText(context, term)) rejectSpelling(context, term, "text");
  return {context, term};
}

/// A term that cannot become a list is an error.
bool unifyWithList(Context& context, Cell term, std::string_view text, QuotedAs form) {
  if (context.unify(term, textAs(context, text, form))) return true;
  expectListOrPartial(context, term);
  return false;
}

/// Gives the list of a text, or compares with one that is given in any form.
bool unifySpelling(Context& context, Cell list, const TextArgument& text, QuotedAs form) {
  TextBuffer buffer;
  if (!list.isVariable()) {
    if (const auto given = spellingIn(context, list, buffer)) return *given == text.view();
  }
  return unifyWithList(context, list, text.view(), form);
}

/// Gives a text in one form, or compares with any text that is given.
bool unifyWithAnyText(Context& context, Cell term, const TextArgument& text, QuotedAs form) {
  if (term.isVariable() || !isText(context, term)) {
    return context.unify(term, textAs(context, text.view(), form));
  }
  const TextArgument given(context, term);
  return given.view() == text.view();
}

bool textLength(Context& context, const Cell* arguments) {
  const std::size_t length = expectText(context, arguments[0]).length();
  if (!arguments[1].isVariable()) expectInteger(context, arguments[1]);
  return unifyConstant(context, arguments[1], Cell::natural(length));
}

/// atom_codes/2, atom_chars/2, string_codes/2 and string_chars/2.
template <QuotedAs whole, QuotedAs parts>
bool spellText(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) {
    TextBuffer buffer;
    const std::string_view text = expectSpelling(context, arguments[1], buffer);
    return context.unify(arguments[0], textAs(context, text, whole));
  }
  if (whole == QuotedAs::String) {
    return unifyWithAnyText(context, arguments[1], expectText(context, arguments[0]), parts);
  }
  return unifySpelling(context, arguments[1], expectAtomicText(context, arguments[0], "atom"),
                       parts);
}

/// Nothing may come before it.
std::optional<Cell> numberIn(Context& context, std::string_view text) {
  if (text.empty() || std::string_view("+-0123456789").find(text[0]) == std::string_view::npos) {
    return std::nullopt;
  }
  return parseNumber(context, text, notationOf(context));
}

[[noreturn]] void rejectNumeral(Store& store, std::string_view text) {
  double ignored = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), ignored);
  const bool overflows = end == text.end() && problem == std::errc::result_out_of_range;
  const Cell reason = store.atom(overflows ? "float_overflow" : "illegal_number");
  throwError(store, store.compound("syntax_error", {reason}));
}

/// number_codes/2 and number_chars/2. number_string/2 fails where they raise a syntax error, and
/// allows no layout first.
template <QuotedAs form>
bool spellNumber(Context& context, const Cell* arguments) {
  const Cell number = arguments[0];
  if (!number.isVariable() && !context.isNumber(number)) typeError(context, "number", number);
  TextBuffer buffer;
  std::optional<std::string_view> text = spellingIn(context, arguments[1], buffer);
  if (!text) {
    if (number.isVariable()) rejectSpelling(context, arguments[1]);
    appendNumber(context, number, notationOf(context), buffer);
    return unifyWithList(context, arguments[1], buffer.view(), form);
  }
  while (form != QuotedAs::String && !text->empty() &&
         syntax::isLayout(syntax::firstCharacter(*text).code)) {
    syntax::takeCharacter(*text);
  }
  const std::optional<Cell> value = numberIn(context, *text);
  if (!value && form != QuotedAs::String) rejectNumeral(context, *text);
  return value && context.unify(number, *value);
}

bool spellAtomic(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) {
    TextBuffer buffer;
    const std::string_view text = expectSpelling(context, arguments[1], buffer);
    const std::optional<Cell> number = numberIn(context, text);
    return context.unify(arguments[0], number ? *number : atomSpelled(context, text));
  }
  if (arguments[0] == kNil) typeError(context, "atomic", kNil);
  return unifySpelling(context, arguments[1], expectAtomicText(context, arguments[0], "atomic"),
                       QuotedAs::Codes);
}

bool atomNumber(Context& context, const Cell* arguments) {
  const Cell atom = arguments[0];
  const Cell number = arguments[1];
  TextBuffer buffer;
  if ((atom.isAtom() && atom != kNil) || context.isString(atom)) {
    const std::optional<Cell> value = numberIn(context, requireText(context, atom, buffer));
    return value && context.unify(number, *value);
  }
  if (number.isVariable()) rejectTerm(context, "atom", atom);
  if (!context.isNumber(number)) typeError(context, "number", number);
  appendNumber(context, number, notationOf(context), buffer);
  return context.unify(atom, context.atom(buffer.view()));
}

[[noreturn]] void rejectCode(Store& store, Cell term) {
  const std::int64_t code = expectInteger(store, term);
  if (code < INT32_MIN || code > INT32_MAX) representationError(store, "int");
  typeError(store, "character_code", term);
}

bool characterCode(Context& context, const Cell* arguments) {
  const Cell character = arguments[0];
  const Cell code = arguments[1];
  if (character.isVariable()) {
    if (!isCode(code)) rejectCode(context, code);
    const auto point = static_cast<char32_t>(code.asInteger());
    return unifyConstant(context, character, characterAtom(context, point));
  }
  if (!isCharacter(context, character)) typeError(context, "character", character);
  if (!code.isVariable() && !isCode(code)) rejectCode(context, code);
  const char32_t actual = syntax::firstCharacter(context.text(character)).code;
  return unifyConstant(context, code, Cell::integer(actual));
}

/// The first argument that is a text makes the other, in that one's own form.
template <QuotedAs first, QuotedAs second>
bool convertText(Context& context, const Cell* arguments) {
  if (isText(context, arguments[0])) {
    return unifyWithAnyText(context, arguments[1], {context, arguments[0]}, second);
  }
  if (isText(context, arguments[1])) {
    return unifyWithAnyText(context, arguments[0], {context, arguments[1]}, first);
  }
  const bool blamesFirst = !arguments[0].isVariable();
  rejectTerm(context, (blamesFirst ? first : second) == QuotedAs::Atom ? "atom" : "string",
             arguments[blamesFirst ? 0 : 1]);
}

TextArgument expectTextOtherThanNumber(Context& context, Cell term) {
  if (context.isNumber(term)) typeError(context, "text", term);
  return expectText(context, term);
}

bool textToString(Context& context, const Cell* arguments) {
  if (context.isString(arguments[0]) && arguments[1].isVariable()) {
    return context.unify(arguments[1], arguments[0]);
  }
  return unifyWithAnyText(context, arguments[1], expectTextOtherThanNumber(context, arguments[0]),
                          QuotedAs::String);
}

Cell codeAt(const TextArgument& text, std::size_t position) {
  return Cell::integer(syntax::firstCharacter(text.slice(position - 1, 1)).code);
}

bool getStringCode(Context& context, const Cell* arguments) {
  const TextArgument text = expectText(context, arguments[1]);
  const std::int64_t position = expectInteger(context, arguments[0]);
  if (!arguments[0].isSmallInteger()) representationError(context, "int64_t");
  if (position < 1 || static_cast<std::size_t>(position) > text.length()) {
    const Cell range = context.compound("range", {Cell::integer(1), Cell::natural(text.length())});
    throwError(context, context.compound("domain_error", {range, arguments[0]}));
  }
  return unifyConstant(context, arguments[2], codeAt(text, static_cast<std::size_t>(position)));
}

/// '$string_code'(+Position, +Text, ?Code), for a position that is bound.
bool stringCode(Context& context, const Cell* arguments) {
  const TextArgument text = expectTextOtherThanNumber(context, arguments[1]);
  const std::size_t position = expectSize(context, arguments[0]);
  if (position == 0 || position > text.length()) return false;
  return unifyConstant(context, arguments[2], codeAt(text, position));
}

constexpr Builtin kText[] = {
    {"atom_length", 2, Effect::Pure, textLength},
    {"string_length", 2, Effect::Pure, textLength},
    {"atom_codes", 2, Effect::Pure, spellText<QuotedAs::Atom, QuotedAs::Codes>},
    {"atom_chars", 2, Effect::Pure, spellText<QuotedAs::Atom, QuotedAs::Chars>},
    {"string_codes", 2, Effect::Pure, spellText<QuotedAs::String, QuotedAs::Codes>},
    {"string_chars", 2, Effect::Pure, spellText<QuotedAs::String, QuotedAs::Chars>},
    {"number_codes", 2, Effect::Pure, spellNumber<QuotedAs::Codes>},
    {"number_chars", 2, Effect::Pure, spellNumber<QuotedAs::Chars>},
    {"number_string", 2, Effect::Pure, spellNumber<QuotedAs::String>},
    {"name", 2, Effect::Pure, spellAtomic},
    {"atom_number", 2, Effect::Pure, atomNumber},
    {"char_code", 2, Effect::Pure, characterCode},
    {"text_to_string", 2, Effect::Pure, textToString},
    {"atom_string", 2, Effect::Pure, convertText<QuotedAs::Atom, QuotedAs::String>},
    {"string_to_atom", 2, Effect::Pure, convertText<QuotedAs::String, QuotedAs::Atom>},
    {"get_string_code", 3, Effect::Pure, getStringCode},
    {"$string_code", 3, Effect::Pure, onBehalf<stringCode, 3>},
};

}  // namespace
}  // namespace swi

BuiltinTable swiTextBuiltins() { return swi::kText; }

}  // namespace orrery
