#pragma once

#include <span>

#include "builtins/database/embedded.hpp"

namespace orrery::test {

// The one file prelude.pl.
std::span<const EmbeddedFile> preludeFiles();

}  // namespace orrery::test
