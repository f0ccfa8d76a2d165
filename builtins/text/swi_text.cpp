// SWI-Prolog's predicates on text, which take any text where one is wanted, and its strings.
// library/swi/swi_text.pl has the modes that enumerate.
#include <optional>

#include "builtins/common/on_behalf.hpp"
#include "builtins/text/text_argument.hpp"

namespace orrery {
namespace swi {
namespace {

using syntax::QuotedAs;

bool isText(Context& context, Cell term) {
  return term.isAtomic() ? !context.isBox(term, BoxKind::ReturnPoint)
                         : textIn(context, term).has_value();
}

TextArgument expectText(Context& context, Cell term, std::string_view type) {
  if (!isText(context, term)) rejectTerm(context, type, term);
  return {context, term};
}

/// The first element tells whether the others must be codes or characters.
[[noreturn]] void rejectSpelling(Store& store, Cell list) {
  const Cell tail = store.skipList(list).tail;
  const bool ofCharacters = list.isList() && store.argument(list, 0).isAtom();
  for (Cell rest = list; rest.isList() && !tail.isList(); rest = store.argument(rest, 1)) {
    const Cell element = store.argument(rest, 0);
    const bool fits =
        ofCharacters ? element.isAtom() && store.atoms().length(element.asAtom()) == 1
                     : element.isSmallInteger() && syntax::isCharacterCode(element.asInteger());
    if (!fits) rejectTerm(store, ofCharacters ? "character" : "character_code", element);
  }
  rejectTerm(store, "list", tail.isVariable() ? tail : list);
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

/// Gives the list of a text, or compares with one that is given in any form.
bool unifySpelling(Context& context, Cell list, const TextArgument& text, QuotedAs form) {
  TextBuffer buffer;
  if (!list.isVariable()) {
    if (const auto given = spellingIn(context, list, buffer)) return *given == text.view();
    if (!list.isList()) typeError(context, "list", list);
  }
  return context.unify(list, textAs(context, text.view(), form));
}

bool textLength(Context& context, const Cell* arguments) {
  const std::size_t length = expectText(context, arguments[0], "text").length();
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
  return unifySpelling(context, arguments[1],
                       whole == QuotedAs::Atom ? expectAtomicText(context, arguments[0], "atom")
                                               : expectText(context, arguments[0], "text"),
                       parts);
}

/// number_codes/2 and number_chars/2. number_string/2 fails where they raise a syntax error.
template <QuotedAs form>
bool spellNumber(Context& context, const Cell* arguments) {
  const Cell number = arguments[0];
  if (!number.isVariable() && !context.isNumber(number)) typeError(context, "number", number);
  TextBuffer buffer;
  const std::optional<std::string_view> text = spellingIn(context, arguments[1], buffer);
  if (!text) {
    if (number.isVariable()) rejectSpelling(context, arguments[1]);
    return context.unify(arguments[1], textAs(context, TextArgument(context, number).view(), form));
  }
  const std::optional<Cell> value = parseNumber(context, *text, notationOf(context));
  if (!value && form != QuotedAs::String) {
    throwError(context, context.compound("syntax_error", {context.atom("illegal_number")}));
  }
  return value && context.unify(number, *value);
}

/// Each argument is made from the other, in its own form.
template <QuotedAs first, QuotedAs second>
bool convertText(Context& context, const Cell* arguments) {
  const auto typeOf = [](QuotedAs form) { return form == QuotedAs::Atom ? "atom" : "string"; };
  if (arguments[0].isVariable()) {
    const TextArgument text = expectText(context, arguments[1], typeOf(second));
    return context.unify(arguments[0], textAs(context, text.view(), first));
  }
  const TextArgument text = expectText(context, arguments[0], typeOf(first));
  if (arguments[1].isVariable()) {
    return context.unify(arguments[1], textAs(context, text.view(), second));
  }
  if (!isText(context, arguments[1])) return false;
  const TextArgument given(context, arguments[1]);
  return given.view() == text.view();
}

/// '$string_code'(+Position, +Text, ?Code), for a position that is bound.
bool stringCode(Context& context, const Cell* arguments) {
  if (context.isNumber(arguments[1])) typeError(context, "text", arguments[1]);
  const TextArgument text = expectText(context, arguments[1], "text");
  const std::size_t position = expectNatural(context, arguments[0]);
  if (position == 0 || position > text.length()) return false;
  const char32_t code = syntax::firstCharacter(text.slice(position - 1, 1)).code;
  return unifyConstant(context, arguments[2], Cell::integer(code));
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
    {"atom_string", 2, Effect::Pure, convertText<QuotedAs::Atom, QuotedAs::String>},
    {"string_to_atom", 2, Effect::Pure, convertText<QuotedAs::String, QuotedAs::Atom>},
    {"$string_code", 3, Effect::Pure, onBehalf<stringCode, 3>},
};

}  // namespace
}  // namespace swi

BuiltinTable swiTextBuiltins() { return swi::kText; }

}  // namespace orrery
