// The examples that help/1 shows, built into the program.
#pragma once

#include "builtins/database/embedded.hpp"

namespace orrery {

// Every file of builtins/help/. The build generates the definition (cmake/Embed.cmake).
std::span<const EmbeddedFile> helpPages();

}  // namespace orrery
