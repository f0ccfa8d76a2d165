// The deterministic steps of atom_concat/3 and sub_atom/5; system_terms.pl enumerates.
// Programs count in characters and texts are UTF-8, so searches work on bytes and count afterwards.
#include <cstring>
#include <string>

#include "builtins/common/builtin.hpp"
#include "builtins/common/on_behalf.hpp"
#include "builtins/text/text.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

std::string_view sliceOfAtom(const Store& store, Atom atom, std::size_t before,
                             std::size_t length) {
  const std::size_t start = store.atoms().bytesBefore(atom, before);
  return store.text(atom).substr(start, store.atoms().bytesBefore(atom, before + length) - start);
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
    std::string text(context.text(start));
    appendWithinLimit(context, text, context.text(end));
    return context.unify(whole, context.atom(text));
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
      !context.unify(counts[1], Cell::natural(context.atoms().length(sub.asAtom())))) {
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
  if (!context.unify(unknown, Cell::natural(unassigned))) return false;
  if (context.deref(counts[1]) == Cell::natural(context.atoms().length(atom))) {
    return context.unify(sub, arguments[0]);
  }
  const std::string_view slice = sliceOfAtom(context, atom, context.deref(counts[0]).asInteger(),
                                             context.deref(counts[1]).asInteger());
  return sub.isAtom() ? slice == context.text(sub) : context.unify(sub, context.atom(slice));
}

/// '$next_occurrence'(+Atom, +Sub, +Byte0, +Before0, -Byte, -Before) finds the first occurrence
/// after the one at Byte0 and Before0, or the very first if those are -1.
bool nextOccurrence(Context& context, const Cell* arguments) {
  const Atom atom = expectAtom(context, arguments[0]);
  const std::string_view text = context.text(atom);
  const std::string_view sub = context.text(expectAtom(context, arguments[1]));
  auto from = static_cast<std::size_t>(expectInteger(context, arguments[2]) + 1);
  while (from < text.size() && syntax::isContinuationByte(text[from])) ++from;
  if (from > text.size()) return false;

  const std::string_view rest = text.substr(from);
  const void* const found = memmem(rest.data(), rest.size(), sub.data(), sub.size());
  if (found == nullptr) return false;
  const std::string_view skipped(rest.data(), static_cast<const char*>(found));
  const bool ascii = text.size() == context.atoms().length(atom);
  const std::size_t before = expectInteger(context, arguments[3]) + 1 +
                             (ascii ? skipped.size() : syntax::countCharacters(skipped));
  return context.unify(arguments[4], Cell::natural(from + skipped.size())) &&
         context.unify(arguments[5], Cell::natural(before));
}

constexpr Builtin kSubAtomBuiltins[] = {
    {"$atom_concat", 3, Effect::Pure, onBehalf<concatenateAtoms, 3>},
    {"$sub_atom", 5, Effect::Pure, onBehalf<solveSubAtom, 5>},
    {"$next_occurrence", 6, Effect::Pure, nextOccurrence},
};

}  // namespace

BuiltinTable subAtomBuiltins() { return kSubAtomBuiltins; }

}  // namespace orrery
