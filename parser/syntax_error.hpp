#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::syntax {

// What a program is told of a fault: an atom, or a compound whose arguments are atoms.
struct FaultName {
  std::string_view name;
  std::vector<std::string> arguments{};
};

struct SyntaxError {
  std::string message;
  FaultName fault;                // empty unless Notation::namedFaults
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
