#include "engine/parallel/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace orrery {
namespace {

/// Rounded up; 0 if there is no quota. Version 2 of cgroups has one file, and version 1 two.
unsigned quotaInCores() {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<unsigned>((quota + period - 1) / period) : 0;
}

}  // namespace

unsigned usableCores() {
  cpu_set_t allowed;
  const unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? static_cast<unsigned>(CPU_COUNT(&allowed))
                             : std::thread::hardware_concurrency();
  const unsigned quota = quotaInCores();
  return std::max(1U, quota == 0 ? cores : std::min(cores, quota));
}

}  // namespace orrery
