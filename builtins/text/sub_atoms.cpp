// The deterministic steps of atom_concat/3, sub_atom/5 and their kin for strings. Prolog
// enumerates.
// Programs count in characters and texts are UTF-8, so searches work on bytes and count afterwards.
#include <cstring>
#include <tuple>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/text/text.hpp"
#include "builtins/text/text_argument.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

// What these builtins take as text, and what they give.

struct OnlyAtoms {
  static TextArgument expect(Context& context, Cell term, bool /*isJoined*/ = false) {
    return {context, expectAtom(context, term)};
  }
  static void checkCount(Store& store, Cell term) { expectNatural(store, term); }
  static bool isResult(const Store& /*store*/, Cell term) { return term.isAtom(); }
  static Cell make(Context& context, std::string_view text, std::string_view more = "") {
    if (more.empty()) return atomSpelled(context, text);
    TextBuffer whole;
    whole.append(text);
    appendWithinLimit(context, whole, more);
    return atomSpelled(context, whole.view());
  }
};

struct AtomicsToAtoms : OnlyAtoms {
  static TextArgument expect(Context& context, Cell term, bool isJoined = false) {
    return expectAtomicText(context, term, isJoined ? "atomic" : "atom");
  }
  static void checkCount(Store& store, Cell term) { expectSize(store, term); }
};

struct AtomicsToStrings {
  static TextArgument expect(Context& context, Cell term, bool isJoined = false) {
    if (term == kNil && !isJoined) typeError(context, "string", term);
    return expectAtomicText(context, term, isJoined ? "atomic" : "string");
  }
  static void checkCount(Store& store, Cell term) { expectSize(store, term); }
  static bool isResult(const Store& store, Cell term) { return store.isString(term); }
  static Cell make(Store& store, std::string_view text, std::string_view more = "") {
    return makeString(store, text, more);
  }
};

/// '$atom_concat'(?Start, ?End, ?Whole) does nothing if only Whole is given.
template <class Texts>
bool concatenate(Context& context, const Cell* arguments) {
  const auto [start, end, whole] = std::tie(arguments[0], arguments[1], arguments[2]);
  if (whole.isVariable() && (start.isVariable() || end.isVariable())) instantiationError(context);
  const auto given = [&](Cell term) {
    return term.isVariable() ? TextArgument(context, ""_atom) : Texts::expect(context, term, true);
  };
  const TextArgument first = given(start);
  const TextArgument last = given(end);
  if (whole.isVariable()) {
    context.bind(whole, Texts::make(context, first.view(), last.view()));
    return true;
  }
  std::string_view rest = given(whole).view();
  if (!rest.starts_with(first.view())) return false;
  rest.remove_prefix(first.view().size());
  if (!rest.ends_with(last.view())) return false;
  rest.remove_suffix(last.view().size());
  if (start.isVariable() == end.isVariable()) return start.isVariable() || rest.empty();
  return context.unify(start.isVariable() ? start : end, Texts::make(context, rest));
}

/// '$sub_atom'(+Atom, ?Before, ?Length, ?After, ?Sub) solves sub_atom/5 if two of the three counts
/// are known. Otherwise it binds at most Length, from Sub.
template <class Texts>
bool solveSubText(Context& context, const Cell* arguments) {
  const TextArgument text = Texts::expect(context, arguments[0]);
  const Cell sub = arguments[4];
  const TextArgument wanted = sub.isVariable() ? text : Texts::expect(context, sub);
  const Cell* const counts = arguments + 1;
  for (const Cell count : std::span(counts, 3)) {
    if (!count.isVariable()) Texts::checkCount(context, count);
  }
  if (!sub.isVariable() && !unifyConstant(context, counts[1], Cell::natural(wanted.length()))) {
    return false;
  }

  std::size_t unassigned = text.length();
  std::size_t unknowns = 0;
  Cell unknown = Cell::integer(0);
  for (Cell count : std::span(counts, 3)) {
    count = context.deref(count);
    if (count.isVariable()) {
      ++unknowns;
      unknown = count;
    } else if (__builtin_sub_overflow(unassigned, expectNatural(context, count), &unassigned)) {
      return false;
    }
  }
  if (unknowns > 1) return true;
  if (!unifyConstant(context, unknown, Cell::natural(unassigned))) return false;
  const auto length = static_cast<std::size_t>(context.deref(counts[1]).asInteger());
  if (length == text.length() && Texts::isResult(context, arguments[0]) &&
      (sub.isVariable() || sub == arguments[0])) {
    return context.unify(sub, arguments[0]);
  }
  const std::string_view slice = text.slice(context.deref(counts[0]).asInteger(), length);
  return sub.isVariable() ? context.unify(sub, Texts::make(context, slice))
                          : slice == wanted.view();
}

/// Setting memmem up takes longer than a naive search of a short text.
std::size_t findText(std::string_view text, std::string_view sub) {
  constexpr std::size_t kShort = 64;
  if (text.size() <= kShort) return text.find(sub);
  const void* const found = memmem(text.data(), text.size(), sub.data(), sub.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

/// '$occurrences'(+Atom, +Sub, +Byte0, +Before0, -Places) finds the first few occurrences after the
/// one at Byte0 and Before0, or the very first if those are -1. Places is a chain of
/// @(Before, After, Rest), which ends in [] or in more(Byte, Before). It fails if there are none.
///
/// Near the end it looks ahead, so that the last occurrence leaves no choice point. Elsewhere that
/// could cost far more than finding the first.
bool findOccurrences(Context& context, const Cell* arguments) {
  constexpr std::size_t kMostAtOnce = 4;
  constexpr std::size_t kNearEnd = 4096;
  const auto given = [&](Cell term) {
    return term.isAtom() ? TextArgument(context, term.asAtom()) : TextArgument(context, term);
  };
  const TextArgument whole = given(arguments[0]);
  const TextArgument sub = given(arguments[1]);
  const std::string_view text = whole.view();
  const std::size_t length = whole.length();
  std::size_t byte = expectInteger(context, arguments[2]);
  std::size_t before = expectInteger(context, arguments[3]);

  std::array<std::size_t, kMostAtOnce> found;
  std::size_t count = 0;
  Cell places = kNil;
  while (places == kNil) {
    std::size_t from = byte + 1;
    while (from < text.size() && syntax::isContinuationByte(text[from])) ++from;
    if (from > text.size()) break;
    const std::size_t gap = findText(text.substr(from), sub.view());
    if (gap == std::string_view::npos) break;
    const bool isFull = count == found.size();
    if (!isFull) {
      byte = from + gap;
      before += 1 + (text.size() == length ? gap : syntax::countCharacters(text.substr(from, gap)));
      found[count++] = before;
    }
    if (isFull || length - before > kNearEnd) {
      places = context.compound("more", {Cell::natural(byte), Cell::natural(before)});
    }
  }
  while (count > 0) {
    const std::size_t place = found[--count];
    const std::size_t after = length - place - sub.length();
    places = context.compound("@"_atom, {Cell::natural(place), Cell::natural(after), places});
  }
  return places != kNil && context.unify(arguments[4], places);
}

constexpr Builtin kSubAtomBuiltins[] = {
    {"$atom_concat", 3, Effect::Pure, onBehalf<concatenate<OnlyAtoms>, 3>},
    {"$sub_atom", 5, Effect::Pure, onBehalf<solveSubText<OnlyAtoms>, 5>},
    {"$occurrences", 5, Effect::Pure, findOccurrences},
};

constexpr Builtin kSwiSubTextBuiltins[] = {
    {"$atom_concat", 3, Effect::Pure, onBehalf<concatenate<AtomicsToAtoms>, 3>},
    {"$string_concat", 3, Effect::Pure, onBehalf<concatenate<AtomicsToStrings>, 3>},
    {"$sub_atom", 5, Effect::Pure, onBehalf<solveSubText<AtomicsToAtoms>, 5>},
    {"$sub_string", 5, Effect::Pure, onBehalf<solveSubText<AtomicsToStrings>, 5>},
};

}  // namespace

BuiltinTable subAtomBuiltins() { return kSubAtomBuiltins; }
BuiltinTable swiSubTextBuiltins() { return kSwiSubTextBuiltins; }

}  // namespace orrery
