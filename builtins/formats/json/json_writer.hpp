#pragma once

#include "builtins/formats/json/json_options.hpp"
#include "builtins/io/stream_table.hpp"

namespace orrery {

/// Appends the term as JSON to an empty text.
void writeJson(Context& context, Cell term, const JsonOptions& options, TextBuffer& text);
/// A text of under a megabyte is written whole or, after an error, not at all. A larger one goes
/// out in pieces.
void writeJson(Context& context, Cell term, const JsonOptions& options, OpenStream& stream);

}  // namespace orrery
