// Joining, splitting and classifying text. These take atoms, strings, numbers and lists of codes
// or characters alike.
#include "builtins/text/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <bitset>
#include <cstring>
#include <string>
#include <utility>

#include "builtins/common/builtin.hpp"
#include "builtins/io/encoding.hpp"
#include "builtins/io/term_text.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

using syntax::QuotedAs;

/// Unifies with a list of texts, each as unifyText does.
bool unifyTexts(Store& store, Cell list, std::span<const std::string_view> texts,
                QuotedAs form = QuotedAs::Atom) {
  for (; list.isList() && !texts.empty(); list = store.argument(list, 1)) {
    if (!unifyText(store, store.argument(list, 0), texts.front(), form)) return false;
    texts = texts.subspan(1);
  }
  SmallStack<Cell> parts;
  for (const std::string_view text : texts) parts.push(textAs(store, text, form));
  return store.unify(list, store.list(parts.items()));
}

bool textToString(Context& context, const Cell* arguments) {
  const Cell text = arguments[0];
  const QuotedAs form = stringFormOf(context);
  // Each predicate of strings.pl starts here, and must not pay for the length of a text.
  const bool hasForm =
      form == QuotedAs::Atom ? text.isAtom() && text != kNil : context.isString(text);
  if (hasForm && (arguments[1].isVariable() || arguments[1] == text)) {
    return context.unify(arguments[1], text);
  }
  TextBuffer buffer;
  return unifyText(context, arguments[1], requireText(context, text, buffer), form);
}

bool unifyJoined(Context& context, Cell whole, Cell list, std::string_view separator,
                 QuotedAs form = QuotedAs::Atom) {
  expectListLength(context, list);
  TextBuffer joined;
  for (std::string_view between; list != kNil; list = context.argument(list, 1)) {
    const Cell part = context.argument(list, 0);
    appendWithinLimit(context, joined, std::exchange(between, separator));
    if (part.isAtom()) {
      appendWithinLimit(context, joined, context.text(part));
    } else if (context.isString(part)) {
      appendWithinLimit(context, joined, stringText(context, part));
    } else if (const auto text = textIn(context, part, notationOf(context))) {
      appendWithinLimit(context, joined, *text);
    } else if (part.isVariable()) {
      instantiationError(context);
    } else {
      typeError(context, "atomic", part);
    }
  }
  return unifyText(context, whole, joined.view(), form);
}

bool joinToString(Context& context, const Cell* arguments) {
  const bool hasSeparator = context.builtin->arity == 3;
  TextBuffer buffer;
  return unifyJoined(context, arguments[hasSeparator ? 2 : 1], arguments[0],
                     hasSeparator ? requireText(context, arguments[1], buffer) : "",
                     stringFormOf(context));
}

bool joinAtomics(Context& context, const Cell* arguments) {
  return unifyJoined(context, arguments[1], arguments[0], "");
}

bool joinOrSplitAtomics(Context& context, const Cell* arguments) {
  const Cell whole = arguments[2];
  const std::string separator = requireText(context, arguments[1]);
  if (whole.isVariable() || isGround(context, arguments[0])) {
    return unifyJoined(context, whole, arguments[0], separator);
  }
  if (separator.empty()) instantiationError(context);
  expectListOrPartial(context, arguments[0]);
  const std::string text = whole == kNil ? "[]" : requireText(context, whole);
  SmallStack<std::string_view> parts;
  splitAt(text, separator, parts);
  return unifyTexts(context, arguments[0], parts.items());
}

struct CharacterSet {
  explicit CharacterSet(std::string_view members) : members(members) {
    for (const char byte : members) bytes.set(static_cast<unsigned char>(byte));
  }

  std::string_view members;
  std::bitset<256> bytes;
};

/// The size in bytes of the first character of `text` if it is one of `set`, and otherwise 0.
std::size_t leadingMember(std::string_view text, const CharacterSet& set) {
  if (text.empty() || !set.bytes[static_cast<unsigned char>(text.front())]) return 0;
  const std::string_view first = text.substr(0, syntax::firstCharacter(text).length);
  return first.size() == 1 || set.members.find(first) != std::string_view::npos ? first.size() : 0;
}

std::string_view withoutLeading(std::string_view text, const CharacterSet& padding) {
  while (const std::size_t size = leadingMember(text, padding)) text.remove_prefix(size);
  return text;
}

std::string_view withoutTrailing(std::string_view text, const CharacterSet& padding) {
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && syntax::isContinuationByte(text[last])) --last;
    if (leadingMember(text.substr(last), padding) == 0) break;
    text = text.substr(0, last);
  }
  return text;
}

bool splitString(Context& context, const Cell* arguments) {
  std::array<TextBuffer, 3> buffers;
  const std::string_view text = requireText(context, arguments[0], buffers[0]);
  const std::string_view separators = requireText(context, arguments[1], buffers[1]);
  const std::string_view padding = requireText(context, arguments[2], buffers[2]);
  SmallStack<std::string_view> fields;
  splitFields(text, separators, padding, SkipPadding::Always, fields);
  return unifyTexts(context, arguments[3], fields.items(), stringFormOf(context));
}

template <char32_t... codes>
bool isOneOf(char32_t code) {
  return ((code == codes) || ...);
}

/// The reader passes over a no-break space, but in text it joins two words.
bool isSpaceCode(char32_t code) {
  return syntax::isLayout(code) && !isOneOf<0x85, 0xA0, 0x2007, 0x202F>(code);
}

using CodePoint = utf8proc_int32_t;

/// German sharp s has no capital in ordinary use, though Unicode has one.
CodePoint upperCaseOf(CodePoint code) { return code == 0xDF ? code : utf8proc_toupper(code); }

template <CodePoint (*convert)(CodePoint)>
void appendInCase(std::string_view text, TextBuffer& converted) {
  while (!text.empty()) {
    converted.appendCharacter(convert(static_cast<CodePoint>(syntax::takeCharacter(text))));
  }
}

template <auto append, bool kToString = false>
bool convertWith(Context& context, const Cell* arguments) {
  TextBuffer buffer;
  TextBuffer converted;
  append(requireText(context, arguments[0], buffer), converted);
  return unifyText(context, arguments[1], converted.view(),
                   kToString ? stringFormOf(context) : QuotedAs::Atom);
}

bool decodeBytes(Context& context, Cell term, Cell list, Encoding encoding) {
  expectListLength(context, list);
  const std::string characters = requireText(context, list);
  std::string bytes;
  if (!Encoder().encode(characters, Encoding::Octet, bytes)) {
    representationError(context, "encoding");
  }
  Decoder decoder(encoding, false, false);
  std::string text;
  if (!bytes.empty()) decoder.decode(bytes, text);
  decoder.decode({}, text);
  return context.unify(term, textAs(context, text, stringFormOf(context)));
}

bool stringBytes(Context& context, const Cell* arguments) {
  const std::optional<Encoding> encoding =
      encodingNamed(context.text(expectAtom(context, arguments[2])));
  if (!encoding) domainError(context, "encoding", arguments[2]);
  if (arguments[0].isVariable()) return decodeBytes(context, arguments[0], arguments[1], *encoding);
  if (context.isNumber(arguments[0])) typeError(context, "text", arguments[0]);
  std::string bytes;
  if (!Encoder().encode(requireText(context, arguments[0]), *encoding, bytes)) {
    representationError(context, "encoding");
  }
  std::vector<Cell> codes;
  for (const char byte : bytes) codes.push_back(Cell::integer(static_cast<unsigned char>(byte)));
  return context.unify(arguments[1], context.list(codes));
}

template <utf8proc_category_t first, utf8proc_category_t last = first>
bool inCategories(char32_t code) {
  const utf8proc_category_t category = utf8proc_category(static_cast<CodePoint>(code));
  return category >= first && category <= last;
}

constexpr auto isLetterCode = inCategories<UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO>;

bool isLetterOrDigitCode(char32_t code) { return code != '_' && syntax::isAlphanumeric(code); }

bool isGraphicCode(char32_t code) {
  return inCategories<UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_SO>(code);
}

template <syntax::CharacterClass wanted>
bool isOfClass(char32_t code) {
  return syntax::classify(code) == wanted;
}

struct CharacterType {
  std::string_view name;
  bool (*test)(char32_t code);
  /// Whether an unbound type is tried as this one.
  bool isListed = true;
};

constexpr CharacterType kCharacterTypes[] = {
    {"alpha", isLetterCode},
    {"alnum", isLetterOrDigitCode},
    {"csym", syntax::isAlphanumeric},
    {"csymf", [](char32_t code) { return code == '_' || isLetterCode(code); }},
    {"digit", [](char32_t code) { return code >= '0' && code <= '9'; }},
    {"upper", inCategories<UTF8PROC_CATEGORY_LU>},
    {"lower", inCategories<UTF8PROC_CATEGORY_LL>},
    {"space", isSpaceCode},
    {"white", isOneOf<' ', '\t'>},
    {"punct", inCategories<UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_SO>},
    {"graph", isGraphicCode},
    {"print", [](char32_t code) { return code == ' ' || isGraphicCode(code); }},
    {"cntrl", inCategories<UTF8PROC_CATEGORY_CC>},
    {"ascii", [](char32_t code) { return code < 0x80; }},
    {"end_of_line", isOneOf<'\n', '\r'>},
    {"newline", isOneOf<'\n'>},
    {"period", isOneOf<'.', '!', '?'>},
    {"quote", isOneOf<'\'', '"', '`'>},
    {"paren", isOneOf<'(', ')', '[', ']', '{', '}'>},
    {"prolog_symbol", syntax::isSymbol},
    {"prolog_var_start", isOfClass<syntax::CharacterClass::Capital>, false},
    {"prolog_atom_start", isOfClass<syntax::CharacterClass::Small>, false},
    {"prolog_identifier_continue", syntax::isAlphanumeric, false},
    {"decimal", inCategories<UTF8PROC_CATEGORY_ND>, false},
};

/// '$code_class'(+Code, +Class) fails for an integer that is no character, such as -1.
bool codeHasClass(Context& context, const Cell* arguments) {
  const std::int64_t code = expectInteger(context, arguments[0]);
  const std::string_view name = context.text(expectAtom(context, arguments[1]));
  const CharacterType* const type = std::ranges::find(kCharacterTypes, name, &CharacterType::name);
  if (type == std::end(kCharacterTypes)) domainError(context, "char_type", arguments[1]);
  return syntax::isCharacterCode(code) && type->test(static_cast<char32_t>(code));
}

bool codeClasses(Context& context, const Cell* arguments) {
  std::vector<std::string_view> names;
  for (const CharacterType& type : kCharacterTypes) {
    if (type.isListed) names.push_back(type.name);
  }
  return unifyTexts(context, arguments[0], names);
}

/// '$code_cases'(+Code, -Lower, -Upper)
bool codeCases(Context& context, const Cell* arguments) {
  if (!syntax::isCharacterCode(expectInteger(context, arguments[0]))) return false;
  const auto code = static_cast<CodePoint>(arguments[0].asInteger());
  return context.unify(arguments[1], Cell::integer(utf8proc_tolower(code))) &&
         context.unify(arguments[2], Cell::integer(upperCaseOf(code)));
}

constexpr Builtin kTextBuiltins[] = {
    {"atomic_list_concat", 2, Effect::Pure, joinAtomics,
     "atomic_list_concat(+Parts, ?Atom): Joins atoms and numbers."},
    {"atomic_list_concat", 3, Effect::Pure, joinOrSplitAtomics,
     "atomic_list_concat(?Parts, +Separator, ?Atom): Joins Parts with Separator between them, or "
     "splits Atom at it."},
    {"split_string", 4, Effect::Pure, splitString,
     "split_string(+Text, +Separators, +Padding, -Fields): Splits at any of the Separators and "
     "strips Padding from each field."},
    {"upcase_atom", 2, Effect::Pure, convertWith<appendInUpperCase>,
     "upcase_atom(+Text, -Atom): Converts to upper case."},
    {"downcase_atom", 2, Effect::Pure, convertWith<appendInLowerCase>,
     "downcase_atom(+Text, -Atom): Converts to lower case."},
    {"text_to_string", 2, Effect::Pure, textToString,
     "text_to_string(+Text, ?String): Gives the string of any text."},
    {"string_upper", 2, Effect::Pure, convertWith<appendInUpperCase, true>,
     "string_upper(+Text, -String): Converts to upper case."},
    {"string_lower", 2, Effect::Pure, convertWith<appendInLowerCase, true>,
     "string_lower(+Text, -String): Converts to lower case."},
    {"atomics_to_string", 2, Effect::Pure, joinToString,
     "atomics_to_string(+Parts, -String): Joins atoms, strings and numbers."},
    {"atomics_to_string", 3, Effect::Pure, joinToString,
     "atomics_to_string(+Parts, +Separator, -String): Joins Parts with Separator between them."},
    {"string_bytes", 3, Effect::Pure, stringBytes,
     "string_bytes(?Text, ?Bytes, +Encoding): Bytes encode Text."},
    {"$collapse_layout", 2, Effect::Pure, convertWith<appendWords>},
    {"$code_class", 2, Effect::Pure, codeHasClass},
    {"$code_classes", 1, Effect::Pure, codeClasses},
    {"$code_cases", 3, Effect::Pure, codeCases},
};

}  // namespace

bool unifyText(Store& store, Cell term, std::string_view text, QuotedAs form) {
  term = store.deref(term);
  if (term.isVariable()) return store.unify(term, textAs(store, text, form));
  return (term.isAtom() && store.text(term) == text) || textIn(store, term) == text;
}

void splitAt(std::string_view text, std::string_view separator,
             SmallStack<std::string_view>& parts) {
  while (const void* end = memmem(text.data(), text.size(), separator.data(), separator.size())) {
    const std::string_view part(text.data(), static_cast<const char*>(end));
    parts.push(part);
    text.remove_prefix(part.size() + separator.size());
  }
  parts.push(text);
}

void splitFields(std::string_view text, std::string_view separators, std::string_view padding,
                 SkipPadding when, SmallStack<std::string_view>& fields) {
  const CharacterSet dividing(separators);
  const CharacterSet stripped(padding);
  std::string_view rest = withoutLeading(withoutTrailing(text, stripped), stripped);
  while (true) {
    std::string_view field = rest;
    while (!rest.empty() && leadingMember(rest, dividing) == 0) syntax::takeCharacter(rest);
    field.remove_suffix(rest.size());
    fields.push(withoutLeading(withoutTrailing(field, stripped), stripped));
    if (rest.empty()) return;
    const bool skips = when == SkipPadding::Always || leadingMember(rest, stripped) != 0;
    syntax::takeCharacter(rest);
    if (skips) rest = withoutLeading(rest, stripped);
  }
}

void appendInUpperCase(std::string_view text, TextBuffer& converted) {
  appendInCase<upperCaseOf>(text, converted);
}

void appendInLowerCase(std::string_view text, TextBuffer& converted) {
  appendInCase<utf8proc_tolower>(text, converted);
}

void appendWords(std::string_view text, TextBuffer& converted) {
  for (bool inGap = false; !text.empty();) {
    const char32_t code = syntax::takeCharacter(text);
    const bool afterGap = std::exchange(inGap, isSpaceCode(code));
    if (inGap) continue;
    if (afterGap && !converted.empty()) converted.append(' ');
    converted.appendCharacter(code);
  }
}

BuiltinTable textBuiltins() { return kTextBuiltins; }

}  // namespace orrery
