// The check on all text that comes from the host.
#pragma once

#include <string_view>

namespace orrery::api {

/// Returns the text, or throws InvalidText. `what` names it, as in "the goal".
std::string_view requireUtf8(std::string_view text, std::string_view what);

}  // namespace orrery::api
