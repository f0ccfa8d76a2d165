#pragma once

#include <span>

#include "builtins/database/embedded.hpp"

namespace orrery::test {

// The Prolog files of this folder.
std::span<const EmbeddedFile> preludeFiles();

}  // namespace orrery::test
