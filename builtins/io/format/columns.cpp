#include "builtins/io/format/columns.hpp"

#include <algorithm>

#include "builtins/io/stream.hpp"

namespace orrery {

std::uint64_t ColumnText::advanced(std::uint64_t column, std::string_view text) const {
  while (counting_ == Counting::Loosely) {
    const std::size_t control = text.find_first_of("\t\b");
    if (control == std::string_view::npos) break;
    column = columnAfter(column, text.substr(0, control));
    if (text[control] == '\t') column = columnAfter(column + 1, "\t");
    if (column > 0) --column;
    text.remove_prefix(control + 1);
  }
  return columnAfter(column, text);
}

std::uint64_t ColumnText::column() const {
  const std::string_view fresh = text().substr(measuredSize_);
  const std::size_t newline = fresh.rfind('\n');
  if (newline != std::string_view::npos) return advanced(0, fresh.substr(newline));
  return advanced(measuredColumn_ ? *measuredColumn_ : startColumn_(), fresh);
}

void ColumnText::stopAt(std::uint64_t column) {
  const std::uint64_t reached = this->column();
  std::uint64_t missing = std::max(column, reached) - reached;
  if (fills_.empty()) addFill(' ');

  // Rounding down leaves what does not divide to the last fills.
  const std::size_t start = fills_.front().offset;
  const std::string unpadded(text().substr(start));
  text_.truncate(start);
  std::size_t copied = 0;
  std::size_t left = fills_.size();
  for (const Fill& fill : std::exchange(fills_, {})) {
    text_.append(std::string_view(unpadded).substr(copied, fill.offset - start - copied));
    copied = fill.offset - start;
    for (std::uint64_t width = missing / left--; width > 0; --width, --missing) {
      text_.appendCharacter(fill.character);
    }
  }
  text_.append(std::string_view(unpadded).substr(copied));
  const bool isExact = counting_ == Counting::Exactly;
  lastStop_ = isExact ? std::max(column, reached) : column;
  measuredColumn_ = isExact ? this->column() : column;
  measuredSize_ = text_.size();
}

}  // namespace orrery
