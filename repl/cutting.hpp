// Cuts UTF-8 text to a size without splitting a character.
#pragma once

#include <cstddef>
#include <string_view>

namespace orrery::repl {

inline bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

/// The longest start of the text that has no more bytes than that, and only whole characters.
inline std::string_view startOf(std::string_view text, std::size_t bytes) {
  if (bytes >= text.size()) return text;
  while (bytes > 0 && continuesCharacter(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

}  // namespace orrery::repl
