// The limits that a container or a service manager has put on this process.
//
// A process is in one control group of each hierarchy, and is bound by the limits of that group and
// of every ancestor. Version 2 has a single hierarchy, and version 1 has one for each controller.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

class ControlGroups {
 public:
  /// Finds where the hierarchies are mounted. `root` goes before every path, for tests.
  explicit ControlGroups(std::string root = {});
  static const ControlGroups& ofSystem();

  // These read the limits afresh, since a process can be moved and a limit changed.

  /// The quota of processor time, rounded up.
  std::optional<std::uint64_t> cores() const;
  /// Past this the kernel kills a process of the group.
  std::optional<std::uint64_t> memoryBytes() const;

  /// What an engine's memory limit should be when none is chosen: `usual`, or less if the process
  /// could not reach its peak under that.
  std::size_t defaultMemoryLimit(std::size_t usual) const;

 private:
  struct Mount {
    /// Separated by commas. Empty for version 2.
    std::string controllers;
    /// The group that is seen at the mount point.
    std::string group;
    std::string point;
  };

  /// Those of the process's groups and their ancestors that can be seen.
  std::vector<std::string> foldersFor(std::string_view controller) const;

  std::string root_;
  std::vector<Mount> mounts_;
};

}  // namespace orrery
