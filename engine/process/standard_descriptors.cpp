#include "engine/process/standard_descriptors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace orrery {

void reserveStandardDescriptors() {
  for (int number = STDIN_FILENO; number <= STDERR_FILENO; ++number) {
    if (::fcntl(number, F_GETFD) >= 0) continue;
    // It gets the lowest free number, which another thread may have taken first.
    const int filler = ::open("/", O_PATH | O_CLOEXEC);
    if (filler > STDERR_FILENO) ::close(filler);
  }
}

}  // namespace orrery
