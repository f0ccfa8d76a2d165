// The deterministic steps of atom_concat/3 and sub_atom/5; system_terms.pl enumerates.
// Programs count in characters and texts are UTF-8, so searches work on bytes and count afterwards.
#include <cstring>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/text/text.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

std::string_view sliceOfAtom(const Store& store, Atom atom, std::size_t before,
                             std::size_t length) {
  const std::string_view text = store.text(atom);
  if (text.size() == store.atoms().length(atom)) return text.substr(before, length);
  const std::size_t start = store.atoms().bytesBefore(atom, before);
  return text.substr(start, store.atoms().bytesBefore(atom, before + length) - start);
}

/// '$atom_concat'(?Start, ?End, ?Whole) does nothing if only Whole is given.
bool concatenateAtoms(Context& context, const Cell* arguments) {
  const Cell start = arguments[0];
  const Cell end = arguments[1];
  const Cell whole = arguments[2];
  if (whole.isVariable() && (start.isVariable() || end.isVariable())) instantiationError(context);
  for (const Cell given : {start, end, whole}) {
    if (!given.isVariable()) expectAtom(context, given);
  }
  if (whole.isVariable()) {
    TextBuffer text;
    text.append(context.text(start));
    appendWithinLimit(context, text, context.text(end));
    return unifyConstant(context, whole, context.atom(text.view()));
  }
  std::string_view rest = context.text(whole);
  if (!start.isVariable()) {
    if (!rest.starts_with(context.text(start))) return false;
    rest.remove_prefix(context.text(start).size());
    return context.unify(end, context.atom(rest));
  }
  if (end.isVariable()) return true;
  if (!rest.ends_with(context.text(end))) return false;
  rest.remove_suffix(context.text(end).size());
  return context.unify(start, context.atom(rest));
}

/// '$sub_atom'(+Atom, ?Before, ?Length, ?After, ?Sub) solves sub_atom/5 if two of the three counts
/// are known. Otherwise it binds at most Length, from Sub.
bool solveSubAtom(Context& context, const Cell* arguments) {
  const Atom atom = expectAtom(context, arguments[0]);
  const Cell sub = arguments[4];
  if (!sub.isVariable()) expectAtom(context, sub);
  const Cell* const counts = arguments + 1;
  for (const Cell count : std::span(counts, 3)) {
    if (!count.isVariable()) expectNatural(context, count);
  }
  if (sub.isAtom() &&
      !unifyConstant(context, counts[1], Cell::natural(context.atoms().length(sub.asAtom())))) {
    return false;
  }

  std::size_t unassigned = context.atoms().length(atom);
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
  if (context.deref(counts[1]) == Cell::natural(context.atoms().length(atom))) {
    return context.unify(sub, arguments[0]);
  }
  const std::string_view slice = sliceOfAtom(context, atom, context.deref(counts[0]).asInteger(),
                                             context.deref(counts[1]).asInteger());
  return sub.isAtom() ? slice == context.text(sub)
                      : unifyConstant(context, context.deref(sub), context.atom(slice));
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
  const Atom atom = expectAtom(context, arguments[0]);
  const Atom sub = expectAtom(context, arguments[1]);
  const std::string_view text = context.text(atom);
  const std::size_t length = context.atoms().length(atom);
  std::size_t byte = expectInteger(context, arguments[2]);
  std::size_t before = expectInteger(context, arguments[3]);

  std::array<std::size_t, kMostAtOnce> found;
  std::size_t count = 0;
  Cell places = kNil;
  while (places == kNil) {
    std::size_t from = byte + 1;
    while (from < text.size() && syntax::isContinuationByte(text[from])) ++from;
    if (from > text.size()) break;
    const std::size_t gap = findText(text.substr(from), context.text(sub));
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
    const std::size_t after = length - place - context.atoms().length(sub);
    places = context.compound("@"_atom, {Cell::natural(place), Cell::natural(after), places});
  }
  return places != kNil && context.unify(arguments[4], places);
}

constexpr Builtin kSubAtomBuiltins[] = {
    {"$atom_concat", 3, Effect::Pure, onBehalf<concatenateAtoms, 3>},
    {"$sub_atom", 5, Effect::Pure, onBehalf<solveSubAtom, 5>},
    {"$occurrences", 5, Effect::Pure, findOccurrences},
};

}  // namespace

BuiltinTable subAtomBuiltins() { return kSubAtomBuiltins; }

}  // namespace orrery
