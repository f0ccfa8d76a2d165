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
#include "builtins/io/term_text.hpp"
#include "builtins/terms/variables.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

using syntax::QuotedAs;

/// Unifies with a text in one form; any other form of the same text matches too.
bool unifyText(Store& store, Cell term, std::string_view text, QuotedAs form = QuotedAs::Atom) {
  term = store.deref(term);
  if (term.isVariable()) return store.unify(term, textAs(store, text, form));
  return (term.isAtom() && store.text(term) == text) || textIn(store, term) == text;
}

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
  std::vector<std::string_view> parts;
  std::string_view rest = text;
  while (const void* end = memmem(rest.data(), rest.size(), separator.data(), separator.size())) {
    parts.emplace_back(rest.data(), static_cast<const char*>(end));
    rest.remove_prefix(parts.back().size() + separator.size());
  }
  parts.push_back(rest);
  return unifyTexts(context, arguments[0], parts);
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

// Padding is skipped before the next separator is sought. So where a character is both, a run of
// them divides only once.
bool splitString(Context& context, const Cell* arguments) {
  std::array<TextBuffer, 3> buffers;
  const std::string_view text = requireText(context, arguments[0], buffers[0]);
  const CharacterSet separators(requireText(context, arguments[1], buffers[1]));
  const CharacterSet padding(requireText(context, arguments[2], buffers[2]));
  SmallStack<std::string_view> fields;
  for (std::string_view rest = withoutTrailing(text, padding);;) {
    const std::string_view field = rest = withoutLeading(rest, padding);
    while (!rest.empty() && leadingMember(rest, separators) == 0) syntax::takeCharacter(rest);
    fields.push(withoutTrailing(field.substr(0, field.size() - rest.size()), padding));
    if (rest.empty())
      return unifyTexts(context, arguments[3], fields.items(), stringFormOf(context));
    syntax::takeCharacter(rest);
  }
}

template <char32_t... codes>
bool isOneOf(char32_t code) {
  return ((code == codes) || ...);
}

/// The reader passes over a no-break space, but in text it joins two words.
bool isSpaceCode(char32_t code) {
  return syntax::isLayout(code) && !isOneOf<0x85, 0xA0, 0x2007, 0x202F>(code);
}

bool collapseLayout(Context& context, const Cell* arguments) {
  const std::string text = requireText(context, arguments[0]);
  std::string words;
  bool inGap = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = syntax::takeCharacter(rest);
    const bool afterGap = std::exchange(inGap, isSpaceCode(code));
    if (inGap) continue;
    if (afterGap && !words.empty()) words += ' ';
    syntax::appendCharacter(words, code);
  }
  return unifyText(context, arguments[1], words);
}

using CodePoint = utf8proc_int32_t;

/// German sharp s has no capital in ordinary use, though Unicode has one.
CodePoint upperCaseOf(CodePoint code) { return code == 0xDF ? code : utf8proc_toupper(code); }

template <CodePoint (*convert)(CodePoint), bool kToString = false>
bool convertCase(Context& context, const Cell* arguments) {
  TextBuffer buffer;
  TextBuffer converted;
  for (std::string_view rest = requireText(context, arguments[0], buffer); !rest.empty();) {
    converted.appendCharacter(convert(static_cast<CodePoint>(syntax::takeCharacter(rest))));
  }
  return unifyText(context, arguments[1], converted.view(),
                   kToString ? stringFormOf(context) : QuotedAs::Atom);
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

struct CharacterType {
  std::string_view name;
  bool (*test)(char32_t code);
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
  for (const CharacterType& type : kCharacterTypes) names.push_back(type.name);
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
    {"upcase_atom", 2, Effect::Pure, convertCase<upperCaseOf>,
     "upcase_atom(+Text, -Atom): Converts to upper case."},
    {"downcase_atom", 2, Effect::Pure, convertCase<utf8proc_tolower>,
     "downcase_atom(+Text, -Atom): Converts to lower case."},
    {"text_to_string", 2, Effect::Pure, textToString,
     "text_to_string(+Text, ?String): Gives the string of any text."},
    {"string_upper", 2, Effect::Pure, convertCase<upperCaseOf, true>,
     "string_upper(+Text, -String): Converts to upper case."},
    {"string_lower", 2, Effect::Pure, convertCase<utf8proc_tolower, true>,
     "string_lower(+Text, -String): Converts to lower case."},
    {"atomics_to_string", 2, Effect::Pure, joinToString,
     "atomics_to_string(+Parts, -String): Joins atoms, strings and numbers."},
    {"atomics_to_string", 3, Effect::Pure, joinToString,
     "atomics_to_string(+Parts, +Separator, -String): Joins Parts with Separator between them."},
    {"$collapse_layout", 2, Effect::Pure, collapseLayout},
    {"$code_class", 2, Effect::Pure, codeHasClass},
    {"$code_classes", 1, Effect::Pure, codeClasses},
    {"$code_cases", 3, Effect::Pure, codeCases},
};

}  // namespace

BuiltinTable textBuiltins() { return kTextBuiltins; }

}  // namespace orrery
