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

  // From the right, so that offsets stay valid and the last fills get what does not divide.
  for (; !fills_.empty(); fills_.pop_back()) {
    const std::uint64_t width = (missing + fills_.size() - 1) / fills_.size();
    std::string padding;
    for (std::uint64_t count = 0; count < width; ++count) {
      syntax::appendCharacter(padding, fills_.back().character);
    }
    text_.insert(fills_.back().offset, padding);
    missing -= width;
  }
  measuredColumn_ = this->column();
  measuredSize_ = text_.size();
}

}  // namespace orrery
