// An argument that is taken as text, with its characters in reach in constant time.
#pragma once

#include "builtins/common/builtin.hpp"
#include "builtins/io/term_text.hpp"
#include "engine/terms/strings.hpp"

namespace orrery {

class TextArgument {
 public:
  /// The term is an atom, a string, a number, or a list of codes or characters.
  TextArgument(Context& context, Cell term) : store_(context), term_(term) {
    if ((term.isAtom() && term != kNil) || context.isString(term)) [[likely]] {
      return;
    }
    term_ = stringOf(context, term);
  }
  /// For any atom, [] too.
  TextArgument(const Store& store, Atom atom) : store_(store), term_(Cell::atom(atom)) {}

  /// Valid until the heap next grows.
  std::string_view view() const {
    return term_.isAtom() ? store_.text(term_) : stringText(store_, term_);
  }
  std::size_t length() const {
    return term_.isAtom() ? store_.atoms().length(term_.asAtom()) : stringLength(store_, term_);
  }
  /// Counted in characters, which must all be there.
  std::string_view slice(std::size_t before, std::size_t count) const {
    const std::string_view text = view();
    if (text.size() == length()) return text.substr(before, count);
    const std::size_t start = bytesBefore(before);
    return text.substr(start, bytesBefore(before + count) - start);
  }

 private:
  [[gnu::noinline]] static Cell stringOf(Context& context, Cell term) {
    TextBuffer buffer;
    if (!context.isNumber(term)) return makeString(context, requireText(context, term, buffer));
    appendNumber(context, term, notationOf(context), buffer);
    return makeString(context, buffer.view());
  }
  std::size_t bytesBefore(std::size_t count) const {
    return term_.isAtom() ? store_.atoms().bytesBefore(term_.asAtom(), count)
                          : stringBytesBefore(store_, term_, count);
  }

  const Store& store_;
  Cell term_;
};

/// An atom other than [], a string or a number. Any other term is a type error.
inline TextArgument expectAtomicText(Context& context, Cell term, std::string_view type) {
  if (term == kNil) typeError(context, "atom", term);
  if (!term.isAtomic()) rejectTerm(context, type, term);
  return {context, term};
}

/// As expectNatural, but a big integer is refused.
inline std::size_t expectSize(Store& store, Cell term) {
  const std::size_t size = expectNatural(store, term);
  if (!term.isSmallInteger()) representationError(store, "size_t");
  return size;
}

}  // namespace orrery
