// Faults that users have reported in other Prologs: each NAME.pl must print NAME.out.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

TEST_CASE("every reported fault is absent") {
  const auto folder = sharedPathOrSkip("cases");
  if (!folder) return;
  const auto names = fileStems(*folder, ".pl");
  REQUIRE(!names.empty());
  for (const std::string& name : names) {
    const ScratchFolder scratch;
    const std::string stem = *folder + "/" + name;
    const RunResult result = runOrrery({stem + ".pl", "-g", "main"}, {.folder = scratch.path()});
    INFO(name, ": ", result.err);
    CHECK(result.status == 0);
    CHECK(result.out == readFile(stem + ".out"));
    const std::size_t megabytes = name == "catch_loop" ? 50 : 2048;
    if (!kSanitized) CHECK(result.peakKilobytes < megabytes * 1024);
  }
}

}  // namespace orrery::test
