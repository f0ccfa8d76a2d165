// Joining, splitting and converting text, for the builtins of every dialect.
#pragma once

#include <new>
#include <string>
#include <string_view>

#include "builtins/common/text_buffer.hpp"
#include "engine/terms/small_stack.hpp"
#include "engine/terms/store.hpp"
#include "parser/dialect.hpp"

namespace orrery {

/// Appends to the text of a new atom. Atoms are outside the memory limit, so a program that kept
/// doubling one would otherwise take all the memory of the machine.
inline void appendWithinLimit(const Store& store, TextBuffer& text, std::string_view more) {
  if (text.size() + more.size() > store.memoryLimit() / 8) throw std::bad_alloc();
  store.claim(2 * (text.size() + more.size()));
  text.append(more);
}

/// Unifies with a text in one form; any other form of the same text matches too.
bool unifyText(Store& store, Cell term, std::string_view text,
               syntax::QuotedAs form = syntax::QuotedAs::Atom);

/// The separator is not empty.
void splitAt(std::string_view text, std::string_view separator,
             SmallStack<std::string_view>& parts);

/// When padding is passed over before the next separator is sought. Where a character is both, a
/// run of them then divides only once.
enum class SkipPadding : bool { Always, AfterPadding };

void splitFields(std::string_view text, std::string_view separators, std::string_view padding,
                 SkipPadding when, SmallStack<std::string_view>& fields);

void appendInUpperCase(std::string_view text, TextBuffer& converted);
void appendInLowerCase(std::string_view text, TextBuffer& converted);
/// The words of the text, one space apart.
void appendWords(std::string_view text, TextBuffer& converted);

}  // namespace orrery
