#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace orrery::syntax {

struct SyntaxError {
  std::string message;
  std::size_t line = 0;           // from 1
  std::size_t column = 0;         // from 1, in characters
  std::string excerpt;            // two lines: the source around the fault, and a caret under it
  bool suitsAlternative = false;  // see Dialect::alternative

  // Fills in the excerpt for a fault at a byte offset of the text.
  void pointAt(std::string_view text, std::size_t offset);

  // "FILE:LINE:COLUMN: syntax error: MESSAGE", then the excerpt. No final newline.
  [[nodiscard]] std::string describe(std::string_view file) const;
};

}  // namespace orrery::syntax
