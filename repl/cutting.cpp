#include "repl/cutting.hpp"

#include <utf8proc.h>

namespace orrery::repl {
namespace {

bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

/// Removes the first character of a non-empty text, and gives its code: -1 for a stray byte.
utf8proc_int32_t takeCodePoint(std::string_view& text) {
  utf8proc_int32_t code = -1;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  text.remove_prefix(length > 0 ? length : 1);
  return code;
}

std::size_t takeWidth(std::string_view& text) {
  const utf8proc_int32_t code = takeCodePoint(text);
  return code < 0x80 ? 1 : utf8proc_charwidth(code);
}

}  // namespace

std::string_view startOf(std::string_view text, std::size_t bytes) {
  if (bytes >= text.size()) return text;
  while (bytes > 0 && continuesCharacter(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::size_t widthOf(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += takeWidth(text);
  return width;
}

std::string_view startWithin(std::string_view text, std::size_t columns) {
  std::size_t width = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = text.size() - rest.size();
    width += takeWidth(rest);
    if (width > columns) return text.substr(0, size);
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char* start = text.data();
    const utf8proc_category_t category = utf8proc_category(takeCodePoint(text));
    const bool isBlank = category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CN;
    shown += isBlank ? " " : std::string_view(start, text.data());
  }
  return shown;
}

}  // namespace orrery::repl
