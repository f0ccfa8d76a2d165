#pragma once

#include "builtins/formats/json/json_input.hpp"
#include "builtins/formats/json/json_options.hpp"

namespace orrery {

/// The next value of a stream, or the only one of a text.
Cell readJson(Context& context, JsonInput& input, const JsonOptions& options);

}  // namespace orrery
