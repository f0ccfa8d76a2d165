// The limits of a container, read from mock folders.
#include "engine/process/control_groups.hpp"

#include <doctest/doctest.h>

#include "tests/support/paths.hpp"

namespace orrery::test {
namespace {

constexpr std::uint64_t kMegabyte = 1 << 20;
constexpr std::size_t kUsualLimit = 1024 * kMegabyte;

struct MockSystem : ScratchFolder {
  void join(std::string_view groups, std::string_view mounts) const {
    write("proc/self/cgroup", groups);
    write("proc/self/mountinfo",
          "21 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n" + std::string(mounts));
  }
  void set(const std::string& file, std::string_view text) const {
    write("sys/fs/cgroup/" + file, std::string(text) + '\n');
  }
  ControlGroups groups() const { return ControlGroups(path()); }
};

constexpr std::string_view kUnified = "30 21 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 none rw\n";

}  // namespace

TEST_CASE_FIXTURE(MockSystem, "version 2: the tightest limit of any ancestor counts") {
  join("0::/system.slice/web:1.service/worker\n", kUnified);
  set("system.slice/cpu.max", "800000 100000");
  set("system.slice/memory.max", "536870912");
  set("system.slice/web:1.service/cpu.max", "125000 50000");
  set("system.slice/web:1.service/memory.max", "2147483648");
  set("system.slice/web:1.service/worker/cpu.max", "max 100000");
  set("system.slice/web:1.service/worker/memory.max", "max");
  set("user.slice/cpu.max", "1000 100000");
  CHECK(groups().cores() == 3U);
  CHECK(groups().memoryBytes() == 512 * kMegabyte);
}

TEST_CASE_FIXTURE(MockSystem, "version 1: each controller has its own group and mount") {
  join("5:cpuset:/other\n4:memory:/jobs/a\n3:cpu,cpuacct:/batch/b\n0::/\n",
       "31 21 0:27 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
       "32 21 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
       "33 21 0:29 / /sys/fs/cgroup/the\\040memory rw - cgroup cgroup rw,memory\n");
  set("cpu,cpuacct/batch/cpu.cfs_quota_us", "200000");
  set("cpu,cpuacct/batch/cpu.cfs_period_us", "100000");
  set("cpu,cpuacct/batch/b/cpu.cfs_quota_us", "-1");
  set("cpu,cpuacct/batch/b/cpu.cfs_period_us", "100000");
  set("the memory/jobs/memory.limit_in_bytes", "9223372036854771712");
  set("the memory/jobs/a/memory.limit_in_bytes", "268435456");
  CHECK(groups().cores() == 2U);
  CHECK(groups().memoryBytes() == 256 * kMegabyte);
}

TEST_CASE_FIXTURE(MockSystem, "a container may have only its own part of the tree mounted") {
  join("4:memory:/docker/abc/inner\n",
       "33 21 0:29 /docker/abc /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
       "34 21 0:29 /docker/ab /sys/fs/cgroup/neighbour ro - cgroup cgroup rw,memory\n");
  set("memory/memory.limit_in_bytes", "268435456");
  set("neighbour/memory.limit_in_bytes", "4096");
  CHECK(groups().memoryBytes() == 256 * kMegabyte);
  set("memory/inner/memory.limit_in_bytes", "134217728");
  CHECK(groups().memoryBytes() == 128 * kMegabyte);
}

TEST_CASE_FIXTURE(MockSystem, "without /proc, the usual place is read") {
  CHECK(!groups().cores());
  set("cpu.max", "50000 100000");
  CHECK(groups().cores() == 1U);
}

TEST_CASE_FIXTURE(MockSystem, "a file that makes no sense sets no limit") {
  join("0::/\n", kUnified);
  for (const char* text : {"", "0 0", "-5 x", "99999999999999999999999 1"}) {
    set("cpu.max", text);
    set("memory.max", text);
    CHECK(!groups().cores());
    CHECK(groups().defaultMemoryLimit(kUsualLimit) == kUsualLimit);
  }
}

TEST_CASE_FIXTURE(MockSystem, "the default memory limit leaves room for the peak") {
  join("0::/\n", kUnified);
  const auto defaultUnder = [this](std::uint64_t megabytes) {
    set("memory.max", std::to_string(megabytes * kMegabyte));
    return groups().defaultMemoryLimit(kUsualLimit);
  };
  CHECK(defaultUnder(500) == 100 * kMegabyte);
  CHECK(defaultUnder(64'000) == kUsualLimit);
  CHECK(defaultUnder(16) == 8 * kMegabyte);
}

}  // namespace orrery::test
