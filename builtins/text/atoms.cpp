// Atoms and numbers as sequences of characters. The ISO predicates take only what ISO allows; the
// others take any text.
#include <optional>
#include <string>

#include "builtins/common/builtin.hpp"
#include "builtins/text/text_argument.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

using syntax::QuotedAs;

char32_t expectCodeElement(Store& store, Cell term) {
  const std::int64_t code = expectInteger(store, term);
  if (!syntax::isCharacterCode(code)) representationError(store, "character_code");
  return static_cast<char32_t>(code);
}

char32_t expectCharElement(Store& store, Cell term) {
  if (!term.isAtom() || store.atoms().length(term.asAtom()) != 1) {
    typeError(store, "character", term);
  }
  return syntax::firstCharacter(store.text(term)).code;
}

/// Checks a list of codes or characters as far as it is bound. True, with its text, if all of it
/// is.
bool spell(Store& store, Cell list, QuotedAs form, TextBuffer& text) {
  if (list.isVariable()) return false;
  const bool ofCodes = form == QuotedAs::Codes;
  if (appendShortSpelling(store, list, ofCodes ? Tag::Integer : Tag::Atom, text)) return true;
  expectListOrPartial(store, list);
  bool complete = true;
  for (; list.isList(); list = store.argument(list, 1)) {
    const Cell element = store.argument(list, 0);
    if (element.isVariable()) {
      complete = false;
    } else {
      text.appendCharacter(ofCodes ? expectCodeElement(store, element)
                                   : expectCharElement(store, element));
    }
  }
  return complete && list == kNil;
}

bool atomLength(Context& context, const Cell* arguments) {
  const std::size_t length = context.atoms().length(expectAtom(context, arguments[0]));
  if (!arguments[1].isVariable()) expectNatural(context, arguments[1]);
  return unifyConstant(context, arguments[1], Cell::natural(length));
}

template <QuotedAs form>
bool spellAtom(Context& context, const Cell* arguments) {
  const Cell atom = arguments[0];
  if (!atom.isVariable()) expectAtom(context, atom);
  if (TextBuffer text; spell(context, arguments[1], form, text)) {
    return unifyConstant(context, atom, context.atom(text.view()));
  }
  return context.unify(arguments[1],
                       textAs(context, context.text(expectAtom(context, atom)), form));
}

template <QuotedAs form>
bool spellNumber(Context& context, const Cell* arguments) {
  const Cell number = arguments[0];
  if (!number.isVariable() && !context.isNumber(number)) typeError(context, "number", number);
  if (TextBuffer text; spell(context, arguments[1], form, text)) {
    if (const std::optional<Cell> value = parseNumber(context, text.view())) {
      return context.unify(number, *value);
    }
    throwError(context, context.compound("syntax_error", {context.atom("illegal_number")}));
  }
  if (number.isVariable()) instantiationError(context);
  TextBuffer digits;
  appendNumber(context, number, {}, digits);
  return context.unify(arguments[1], textAs(context, digits.view(), form));
}

bool characterCode(Context& context, const Cell* arguments) {
  const Cell character = arguments[0];
  const Cell code = arguments[1];
  if (!character.isVariable()) {
    const char32_t actual = expectCharElement(context, character);
    if (!code.isVariable()) expectCodeElement(context, code);
    return context.unify(code, Cell::integer(actual));
  }
  return unifyConstant(context, character,
                       characterAtom(context, expectCodeElement(context, code)));
}

std::string atomicText(Context& context, Cell term) {
  if (term == kNil) return "[]";
  if (!term.isAtomic()) rejectTerm(context, "atomic", term);
  return std::string(TextArgument(context, term).view());
}

/// Unlike number_codes/2, this allows no layout before the number.
std::optional<Cell> numberSpelledBy(Context& context, std::string_view text) {
  if (text.empty() || std::string_view("+-0123456789").find(text[0]) == std::string_view::npos) {
    return std::nullopt;
  }
  return parseNumber(context, text, notationOf(context));
}

bool spellAtomic(Context& context, const Cell* arguments) {
  if (!arguments[0].isVariable()) {
    const std::string text = atomicText(context, arguments[0]);
    return context.unify(arguments[1], textAs(context, text, QuotedAs::Codes));
  }
  TextBuffer text;
  if (context.isString(arguments[1])) {
    text.append(stringText(context, arguments[1]));
  } else if (!spell(context, arguments[1], QuotedAs::Codes, text)) {
    instantiationError(context);
  }
  const std::optional<Cell> number = numberSpelledBy(context, text.view());
  return context.unify(arguments[0], number ? *number : context.atom(text.view()));
}

bool atomNumber(Context& context, const Cell* arguments) {
  const Cell atom = arguments[0];
  const Cell number = arguments[1];
  if (!atom.isVariable() || number.isVariable()) {
    if (context.isNumber(atom)) typeError(context, "atom", atom);
    TextBuffer text;
    const std::optional<Cell> value = numberSpelledBy(context, requireText(context, atom, text));
    return value && context.unify(number, *value);
  }
  if (!context.isNumber(number)) typeError(context, "number", number);
  return context.unify(atom, context.atom(numberText(context, number, notationOf(context))));
}

constexpr Builtin kAtomBuiltins[] = {
    {"atom_length", 2, Effect::Pure, atomLength,
     "atom_length(+Atom, ?Length): Atom has this many characters."},
    {"atom_codes", 2, Effect::Pure, spellAtom<QuotedAs::Codes>,
     "atom_codes(?Atom, ?Codes): Codes lists the character codes of Atom."},
    {"atom_chars", 2, Effect::Pure, spellAtom<QuotedAs::Chars>,
     "atom_chars(?Atom, ?Chars): Chars lists the characters of Atom."},
    {"char_code", 2, Effect::Pure, characterCode,
     "char_code(?Char, ?Code): Code is the Unicode number of Char."},
    {"number_codes", 2, Effect::Pure, spellNumber<QuotedAs::Codes>,
     "number_codes(?Number, ?Codes): Codes spell Number; other text is a syntax error."},
    {"number_chars", 2, Effect::Pure, spellNumber<QuotedAs::Chars>,
     "number_chars(?Number, ?Chars): Chars spell Number; other text is a syntax error."},
    {"name", 2, Effect::Pure, spellAtomic,
     "name(?Atomic, ?Codes): Codes spell Atomic, which is a number if they can be read as one."},
    {"atom_number", 2, Effect::Pure, atomNumber,
     "atom_number(?Atom, ?Number): Atom spells Number; fails on other text."},
};

}  // namespace

BuiltinTable atomBuiltins() { return kAtomBuiltins; }

}  // namespace orrery
