// The text that format/2 builds, with its column stops.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "builtins/common/text_buffer.hpp"

namespace orrery {

class ColumnText {
 public:
  /// Loosely, text that overruns a stop counts as ending there, a stop and its fills outlast the
  /// end of a line, a tab stops one column short, and a backspace goes back.
  enum class Counting : bool { Exactly, Loosely };

  /// Finding the column where the text starts may mean waiting for other tasks, so it is asked
  /// for only when a stop on the first line needs it.
  ColumnText(std::function<std::uint64_t()> startColumn, Counting counting)
      : startColumn_(std::move(startColumn)), counting_(counting) {}

  void append(std::string_view text) {
    text_.append(text);
    if ((lastStop_ != 0 || !fills_.empty()) && counting_ == Counting::Exactly &&
        text.find('\n') != std::string_view::npos) {
      fills_.clear();
      lastStop_ = 0;
    }
  }
  void appendInteger(std::int64_t value) { text_.appendInteger(value); }

  /// Marks a place where padding may go.
  void addFill(char32_t character) { fills_.push_back({text_.size(), character}); }
  /// Pads the text since the last stop up to a column, sharing the padding among its fills.
  void stopAt(std::uint64_t column);

  [[nodiscard]] std::uint64_t column() const;
  [[nodiscard]] std::uint64_t lastStop() const { return lastStop_; }
  [[nodiscard]] std::string_view text() const { return text_.view(); }
  /// The start of the text, which no padding can change.
  [[nodiscard]] std::string_view settledText() const {
    return fills_.empty() ? text() : text().substr(0, fills_.front().offset);
  }

 private:
  struct Fill {
    std::size_t offset;
    char32_t character;
  };

  [[nodiscard]] std::uint64_t advanced(std::uint64_t column, std::string_view text) const;

  std::function<std::uint64_t()> startColumn_;
  Counting counting_;
  TextBuffer text_;
  std::vector<Fill> fills_;
  std::uint64_t lastStop_ = 0;
  /// No padding goes before a stop, so the text up to it is measured only once.
  std::size_t measuredSize_ = 0;
  std::optional<std::uint64_t> measuredColumn_;
};

}  // namespace orrery
