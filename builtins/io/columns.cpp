#include "builtins/io/columns.hpp"

#include <algorithm>

#include "builtins/io/stream.hpp"

namespace orrery {

std::uint64_t ColumnText::column() const {
  const std::string_view fresh = text().substr(measuredSize_);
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
  measuredColumn_ = this->column();
  measuredSize_ = text_.size();
}

}  // namespace orrery
