#include "builtins/io/columns.hpp"

#include <algorithm>

#include "builtins/io/stream.hpp"
#include "parser/characters.hpp"

namespace orrery {

void ColumnText::append(std::string_view text) {
  text_.append(text);
  if (text.find('\n') != std::string_view::npos) {
    fills_.clear();
    lastStop_ = 0;
  }
}

std::uint64_t ColumnText::column() const {
  const std::size_t newline = text_.rfind('\n');
  if (newline == std::string::npos) return columnAfter(startColumn_(), text_);
  return columnAfter(0, std::string_view(text_).substr(newline));
}

void ColumnText::stopAt(std::uint64_t column) {
  const std::uint64_t reached = this->column();
  lastStop_ = std::max(column, reached);
  const std::uint64_t missing = lastStop_ - reached;
  if (fills_.empty()) addFill(' ');

  // From the right, so that offsets stay valid and the last fills get what does not divide.
  std::uint64_t remainder = missing % fills_.size();
  for (auto fill = fills_.rbegin(); fill != fills_.rend(); ++fill) {
    std::uint64_t width = missing / fills_.size();
    if (remainder > 0) {
      ++width;
      --remainder;
    }
    std::string padding;
    for (; width > 0; --width) syntax::appendCharacter(padding, fill->character);
    text_.insert(fill->offset, padding);
  }
  fills_.clear();
}

}  // namespace orrery
