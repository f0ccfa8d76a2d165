#include "parser/syntax_error.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "parser/characters.hpp"

namespace orrery::syntax {
namespace {

// A whole program may be on one line; this many bytes on each side of the fault are shown.
constexpr std::size_t kContext = 70;

// Gives the columns that the text takes on a terminal.
std::size_t appendVisible(std::string& excerpt, std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t code = takeCharacter(text);
    const char32_t shown = isPrintable(code) ? code : U' ';
    appendCharacter(excerpt, shown);
    width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(shown));
  }
  return width;
}

}  // namespace

void SyntaxError::pointAt(std::string_view text, std::size_t offset) {
  // Enough to tell whether the line goes on, so that the cost does not follow its length.
  constexpr std::size_t kWindow = 2 * kContext;
  const std::size_t reach = std::min(offset, kWindow);
  std::string_view before = text.substr(offset - reach, reach);
  before.remove_prefix(before.find_last_of('\n') + 1);
  std::string_view after = text.substr(offset, kWindow);
  after = after.substr(0, after.find_first_of("\r\n"));

  excerpt = "    ";
  if (before.size() > kContext) {
    before.remove_prefix(before.size() - kContext);
    while (!before.empty() && isContinuationByte(before.front())) before.remove_prefix(1);
    excerpt += "...";
  }
  const std::size_t margin = excerpt.size();
  const std::size_t indent = margin + appendVisible(excerpt, before);

  std::size_t shown = std::min(after.size(), kContext);
  while (shown < after.size() && isContinuationByte(after[shown])) ++shown;
  appendVisible(excerpt, after.substr(0, shown));
  if (shown < after.size()) excerpt += "...";
  excerpt.append("\n").append(indent, ' ').append("^");
}

std::string SyntaxError::describe(std::string_view file) const {
  return std::string(file) + ":" + std::to_string(line) + ":" + std::to_string(column) +
         ": syntax error: " + message + "\n" + excerpt;
}

}  // namespace orrery::syntax
