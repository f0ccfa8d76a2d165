#include "engine/terms/check.hpp"

#include <cstdio>
#include <cstdlib>

namespace orrery {

void failCheck(std::string_view fault, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: check failed: %.*s\n", file, line, static_cast<int>(fault.size()),
               fault.data());
  std::abort();
}

}  // namespace orrery
