// The Prolog libraries, built into the program so that it needs no files at run time.
#pragma once

#include <span>
#include <string_view>

namespace orrery {

struct EmbeddedFile {
  std::string_view name;  // Without folder and extension: "lists".
  std::string_view text;
};

// Every file of builtins/library/. The build generates the definition (cmake/Embed.cmake).
std::span<const EmbeddedFile> embeddedLibrary();

}  // namespace orrery
