// Joining, splitting and converting text, with SWI-Prolog's rules for what is one.
#include <array>
#include <utility>

#include "builtins/text/text.hpp"
#include "builtins/text/text_argument.hpp"

namespace orrery {
namespace swi {
namespace {

using syntax::QuotedAs;

/// Of an atom, a string or a number. Any but an atom's is put in the buffer, which must be empty.
std::string_view expectAtomicIn(Context& context, Cell term, TextBuffer& buffer) {
  if (term.isAtom() && term != kNil) return context.text(term);
  buffer.append(expectAtomicText(context, term, "atomic").view());
  return buffer.view();
}

std::string_view expectSeparator(Context& context, Cell term, TextBuffer& buffer) {
  if (term == kNil || !term.isAtomic()) rejectTerm(context, "text", term);
  return expectAtomicIn(context, term, buffer);
}

/// False if too little of the list is bound.
bool join(Context& context, Cell list, std::string_view separator, TextBuffer& joined) {
  if (context.skipList(list).tail.isList()) typeError(context, "list", list);
  for (std::string_view between; list.isList(); list = context.argument(list, 1)) {
    const Cell part = context.argument(list, 0);
    appendWithinLimit(context, joined, std::exchange(between, separator));
    if (part.isAtom() && part != kNil) {
      appendWithinLimit(context, joined, context.text(part));
    } else if (context.isString(part)) {
      appendWithinLimit(context, joined, stringText(context, part));
    } else if (context.isNumber(part)) {
      appendNumber(context, part, notationOf(context), joined);
    } else if (part.isVariable()) {
      return false;
    } else {
      typeError(context, "text", part);
    }
  }
  if (list != kNil && !list.isVariable()) typeError(context, "list", list);
  return list == kNil;
}

Cell listOfTexts(Context& context, std::span<const std::string_view> texts, QuotedAs form) {
  SmallStack<Cell> parts;
  for (const std::string_view text : texts) parts.push(textAs(context, text, form));
  return context.list(parts.items());
}

/// With two arguments, or with a separator between them.
template <QuotedAs form>
bool joinOrSplit(Context& context, const Cell* arguments) {
  const bool hasSeparator = context.builtin->arity == 3;
  const Cell whole = arguments[hasSeparator ? 2 : 1];
  TextBuffer buffer;
  const std::string_view separator =
      hasSeparator ? expectSeparator(context, arguments[1], buffer) : "";
  TextBuffer text;
  if (join(context, arguments[0], separator, text)) {
    return context.unify(whole, textAs(context, text.view(), form));
  }
  if (!hasSeparator) instantiationError(context);
  if (separator.empty()) domainError(context, "non_empty_atom", arguments[1]);
  text.truncate(0);
  SmallStack<std::string_view> parts;
  splitAt(expectAtomicIn(context, whole, text), separator, parts);
  return context.unify(arguments[0], listOfTexts(context, parts.items(), form));
}

bool splitIntoStrings(Context& context, const Cell* arguments) {
  std::array<TextBuffer, 3> buffers;
  std::array<std::string_view, 3> texts;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (context.isNumber(arguments[index])) typeError(context, "text", arguments[index]);
    texts[index] = requireText(context, arguments[index], buffers[index]);
  }
  SmallStack<std::string_view> fields;
  splitFields(texts[0], texts[1], texts[2], SkipPadding::AfterPadding, fields);
  if (context.unify(arguments[3], listOfTexts(context, fields.items(), QuotedAs::String))) {
    return true;
  }
  const Cell tail = context.skipList(arguments[3]).tail;
  if (tail != kNil && !tail.isVariable()) typeError(context, "list", tail);
  return false;
}

template <auto append, QuotedAs form>
bool convertAtomic(Context& context, const Cell* arguments) {
  TextBuffer buffer;
  TextBuffer converted;
  append(expectAtomicIn(context, arguments[0], buffer), converted);
  if (arguments[1].isCompound() || arguments[1] == kNil) {
    typeError(context, form == QuotedAs::Atom ? "atom" : "string", arguments[1]);
  }
  return unifyText(context, arguments[1], converted.view(), form);
}

constexpr Builtin kWords[] = {
    {"atomic_list_concat", 2, Effect::Pure, joinOrSplit<QuotedAs::Atom>},
    {"atomic_list_concat", 3, Effect::Pure, joinOrSplit<QuotedAs::Atom>},
    {"atomics_to_string", 2, Effect::Pure, joinOrSplit<QuotedAs::String>},
    {"atomics_to_string", 3, Effect::Pure, joinOrSplit<QuotedAs::String>},
    {"split_string", 4, Effect::Pure, splitIntoStrings},
    {"upcase_atom", 2, Effect::Pure, convertAtomic<appendInUpperCase, QuotedAs::Atom>},
    {"downcase_atom", 2, Effect::Pure, convertAtomic<appendInLowerCase, QuotedAs::Atom>},
    {"string_upper", 2, Effect::Pure, convertAtomic<appendInUpperCase, QuotedAs::String>},
    {"string_lower", 2, Effect::Pure, convertAtomic<appendInLowerCase, QuotedAs::String>},
    {"$collapse_layout", 2, Effect::Pure, convertAtomic<appendWords, QuotedAs::String>},
};

}  // namespace
}  // namespace swi

BuiltinTable swiWordBuiltins() { return swi::kWords; }

}  // namespace orrery
