// fmt::format, compiled once. We use fmt as a header, which would otherwise add five seconds to the
// compilation of every unit that calls it.
#pragma once

#include <fmt/core.h>

#include <string>

namespace orrery {

std::string formattedFrom(fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
std::string formatted(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return formattedFrom(format, fmt::make_format_args(arguments...));
}

}  // namespace orrery
