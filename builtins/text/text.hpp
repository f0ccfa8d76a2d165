#pragma once

#include <new>
#include <string_view>

#include "builtins/common/text_buffer.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

/// Appends to the text of a new atom. Atoms are outside the memory limit, so a program that kept
/// doubling one would otherwise take all the memory of the machine.
inline void appendWithinLimit(const Store& store, TextBuffer& text, std::string_view more) {
  if (text.size() + more.size() > store.memoryLimit() / 8) throw std::bad_alloc();
  store.claim(2 * (text.size() + more.size()));
  text.append(more);
}

}  // namespace orrery
