// Measures UTF-8 text, and cuts it to a size without splitting a character.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace orrery::repl {

/// The longest start of the text that has no more bytes than that, and only whole characters.
std::string_view startOf(std::string_view text, std::size_t bytes);

/// In a terminal's columns. A control character or a stray byte counts as one.
std::size_t widthOf(std::string_view text);
/// The longest start of the text that is no wider than that.
std::string_view startWithin(std::string_view text, std::size_t columns);

/// With a space for each control character, unassigned code and stray byte.
std::string printable(std::string_view text);

}  // namespace orrery::repl
