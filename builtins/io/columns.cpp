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
  const std::string_view fresh = std::string_view(text_).substr(measuredSize_);
  const std::size_t newline = fresh.rfind('\n');
  if (newline != std::string_view::npos) return columnAfter(0, fresh.substr(newline));
  return columnAfter(measuredColumn_ ? *measuredColumn_ : startColumn_(), fresh);
}

void ColumnText::stopAt(std::uint64_t column) {
  const std::uint64_t reached = this->column();
  lastStop_ = std::max(column, reached);
  std::uint64_t missing = lastStop_ - reached;
  if (fills_.empty()) addFill(' ');

  // Rounding down leaves what does not divide to the last fills.
  const std::size_t start = fills_.front().offset;
  const std::string unpadded = text_.substr(start);
  text_.resize(start);
  std::size_t copied = 0;
  std::size_t left = fills_.size();
  for (const Fill& fill : std::exchange(fills_, {})) {
    text_.append(unpadded, copied, fill.offset - start - copied);
    copied = fill.offset - start;
    for (std::uint64_t width = missing / left--; width > 0; --width, --missing) {
      syntax::appendCharacter(text_, fill.character);
    }
  }
  text_.append(unpadded, copied);
  measuredColumn_ = this->column();
  measuredSize_ = text_.size();
}

}  // namespace orrery
