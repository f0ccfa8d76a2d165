// Neither the executable nor the code that it makes needs more than the first x86-64 had.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace orrery::test {

TEST_CASE("the collector, arithmetic and native code run on a plain x86-64") {
#if defined(__x86_64__)
  if (kSanitized || runCommand({"sh", "-c", "command -v qemu-x86_64"}).status != 0) {
    return reportSkipped("it needs qemu-user, and a build with no sanitizer");
  }
  for (const std::string subject :
       {"terms/arithmetic", "compiler/fast_paths", "libraries/collections"}) {
    const ScratchFolder folder;
    const RunResult result =
        runCommand({"qemu-x86_64", "-cpu", "qemu64,-pni,-cx16,-lahf-lm", orreryExecutable(),
                    sourcePath("tests/harness.pl"), sourcePath("tests/language/" + subject + ".pl"),
                    "-g", "garbage_collect, run_cases"},
                   {.environment = {"ORRERY_NATIVE=always"}, .folder = folder.path()});
    INFO(subject, ": ", result.out, result.err);
    CHECK(result.status == 0);
  }
#else
  reportSkipped("this is not an x86-64");
#endif
}

}  // namespace orrery::test
