#pragma once

#include <string_view>

#include "builtins/formats/json/json_input.hpp"

namespace orrery {

/// Raises the syntax error that nlohmann-json describes, with SWI-Prolog's name for it. `token` is
/// what the parser has read since the last string or number began.
[[noreturn]] void raiseJsonFault(JsonInput& input, std::string_view description,
                                 std::string_view token);

// These point so many bytes back.
[[noreturn]] void raiseLeadingZero(JsonInput& input, std::size_t back);
[[noreturn]] void raiseTextAfterJson(JsonInput& input, std::size_t back);

}  // namespace orrery
