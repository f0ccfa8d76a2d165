#include "engine/process/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "engine/process/control_groups.hpp"

namespace orrery {

unsigned usableCores() {
  cpu_set_t allowed;
  const std::uint64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                  ? static_cast<unsigned>(CPU_COUNT(&allowed))
                                  : std::thread::hardware_concurrency();
  const std::uint64_t quota = ControlGroups::ofSystem().cores().value_or(cores);
  return std::max(1U, static_cast<unsigned>(std::min(cores, quota)));
}

}  // namespace orrery
