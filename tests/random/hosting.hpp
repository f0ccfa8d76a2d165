// The host predicates that random programs call.
#pragma once

#include "api/orrery.hpp"

namespace orrery::test {

/// The impure ones tell `record` what they do.
void defineHostPredicates(Engine& engine, const std::function<void(std::string_view)>& record);

}  // namespace orrery::test
