// The executable in a mock container: a mount namespace in which a folder hides the control groups.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace orrery::test {

TEST_CASE("a container's limits are the defaults, and the process stays within them") {
  constexpr std::size_t kKilobytes = 200 << 10;
  const ScratchFolder groups;
  groups.write("cpu.max", "50000 100000\n");
  groups.write("memory.max", std::to_string(kKilobytes << 10) + '\n');
  const auto runInside = [&groups](std::vector<std::string> command) {
    command.insert(command.begin(),
                   {"unshare", "--map-root-user", "--mount", "sh", "-c",
                    R"(mount --bind "$0" /sys/fs/cgroup && exec "$@")", groups.path()});
    return runCommand(std::move(command));
  };
  if (runInside({"true"}).status != 0) return reportSkipped("a mount namespace is not allowed");

  const std::string show =
      "current_prolog_flag(workers, W), current_prolog_flag(memory_limit, M), write(W-M)";
  CHECK(runInside({orreryExecutable(), "-g", show}).out == "1-41943040");
  CHECK(runInside({orreryExecutable(), "-w", "3", "--memory-limit", "1G", "-g", show}).out ==
        "3-1073741824");

  const RunResult runaway = runInside(
      {orreryExecutable(), "-g",
       "catch(findall(f(X, X), between(1, inf, X), _), error(resource_error(R), _), write(R))"});
  CHECK(runaway.out == "memory");
  CHECK(runaway.peakKilobytes < kKilobytes);
}

}  // namespace orrery::test
