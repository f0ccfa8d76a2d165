// Rows as text that the reader turns into the same rows.
#pragma once

#include "builtins/common/text_buffer.hpp"
#include "builtins/formats/csv/csv_format.hpp"

namespace orrery::csv {

/// Raises an error unless it is a compound of atomic cells.
void checkRow(Store& store, Cell row);
void appendRow(Store& store, const Format& format, Cell row, TextBuffer& line);

}  // namespace orrery::csv
