#include "parser/formatted.hpp"

namespace orrery {

std::string formattedFrom(fmt::string_view format, fmt::format_args arguments) {
  return fmt::vformat(format, arguments);
}

}  // namespace orrery
