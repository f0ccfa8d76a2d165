// A libFuzzer target; scripts/fuzz runs it. The input is a data file, which every check of
// data_checks.pl reads.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "api/orrery.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const int file = memfd_create("input", 0);
  static orrery::Engine engine = [] {
    orrery::Engine made({.workers = 1});
    made.consultFile(ORRERY_DATA_CHECKS);
    return made;
  }();
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size) ||
      !engine.once("check_all('/proc/self/fd/" + std::to_string(file) + "')")) {
    std::abort();
  }
  return 0;
}
