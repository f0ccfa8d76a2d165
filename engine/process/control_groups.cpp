#include "engine/process/control_groups.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <memory>

namespace orrery {
namespace {

using Amount = std::optional<std::uint64_t>;

/// Stacks, clauses and atoms may each reach the memory limit, and builtins need scratch space.
constexpr std::size_t kPeakOverLimit = 5;
constexpr std::size_t kLeastMemoryLimit = std::size_t{8} << 20;

/// Empty if there is no such file.
std::string textOfFile(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"),
                                                             std::fclose);
  std::string text;
  std::array<char, 4096> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
  }
  return text;
}

/// Removes the text up to a separator, and gives it.
std::string_view takeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

bool namesController(std::string_view list, std::string_view controller) {
  while (!list.empty()) {
    if (takeField(list, ',') == controller) return true;
  }
  return false;
}

/// The table of mounts writes a space in a path as \040.
std::string withoutOctalEscapes(std::string_view field) {
  std::string path(takeField(field, '\\'));
  while (field.size() >= 3) {
    unsigned code = 0;
    std::from_chars(field.data(), field.data() + 3, code, 8);
    field.remove_prefix(3);
    path.append(1, static_cast<char>(code)).append(takeField(field, '\\'));
  }
  return path;
}

/// None for `max` and -1, which mean no limit.
Amount amountIn(std::string_view text) {
  std::uint64_t amount = 0;
  std::from_chars(text.data(), text.data() + text.size(), amount);
  return amount == 0 ? Amount{} : amount;
}

void tighten(Amount& least, Amount limit) {
  if (limit && (!least || *limit < *least)) least = limit;
}

Amount coresIn(const std::string& folder) {
  std::string text = textOfFile(folder + "/cpu.max");
  if (text.empty()) {
    text = textOfFile(folder + "/cpu.cfs_quota_us");
    if (amountIn(text)) text += ' ' + textOfFile(folder + "/cpu.cfs_period_us");
  }
  std::string_view fields = text;
  const Amount quota = amountIn(takeField(fields, ' '));
  const Amount period = amountIn(fields);
  return quota && period ? (*quota - 1) / *period + 1 : Amount{};
}

}  // namespace

ControlGroups::ControlGroups(std::string root) : root_(std::move(root)) {
  const std::string table = textOfFile(root_ + "/proc/self/mountinfo");
  for (std::string_view lines = table; !lines.empty();) {
    // ID PARENT DEVICE ROOT POINT OPTIONS [TAG...] - TYPE SOURCE OPTIONS
    std::string_view line = takeField(lines, '\n');
    const std::size_t type = line.find(" - cgroup");
    if (type == std::string_view::npos) continue;
    const bool unified = line.substr(type).starts_with(" - cgroup2 ");
    const std::string controllers(unified ? "" : line.substr(line.rfind(' ') + 1));
    for (int skipped = 0; skipped < 3; ++skipped) takeField(line, ' ');
    const std::string group = withoutOctalEscapes(takeField(line, ' '));
    mounts_.push_back({controllers, group, withoutOctalEscapes(takeField(line, ' '))});
  }
  // A sandbox may show the files at their usual places, and no such mounts.
  for (const std::string controller : {"", "cpu", "memory"}) {
    const std::string point = "/sys/fs/cgroup" + (controller.empty() ? "" : '/' + controller);
    if (std::ranges::count(mounts_, point, &Mount::point) == 0) {
      mounts_.push_back({controller, "/", point});
    }
  }
}

const ControlGroups& ControlGroups::ofSystem() {
  // An engine may be made while the process exits, so this is never destroyed.
  static const auto* const kGroups = new ControlGroups;
  return *kGroups;
}

std::vector<std::string> ControlGroups::foldersFor(std::string_view controller) const {
  std::string_view legacyGroup;
  std::string_view unifiedGroup;
  const std::string memberships = textOfFile(root_ + "/proc/self/cgroup");
  for (std::string_view lines = memberships; !lines.empty();) {
    // ID:CONTROLLERS:GROUP
    std::string_view line = takeField(lines, '\n');
    takeField(line, ':');
    const std::string_view controllers = takeField(line, ':');
    if (controllers.empty()) unifiedGroup = line;
    if (namesController(controllers, controller)) legacyGroup = line;
  }

  std::vector<std::string> folders;
  for (const Mount& mount : mounts_) {
    if (!mount.controllers.empty() && !namesController(mount.controllers, controller)) continue;
    const std::string group(mount.controllers.empty() ? unifiedGroup : legacyGroup);
    const std::string top = mount.group == "/" ? "" : mount.group;
    // Outside its namespace, a group starts with /.. and cannot be seen.
    if ((group + '/').starts_with("/../") || !(group + '/').starts_with(top + '/')) continue;
    std::string_view below = std::string_view(group).substr(std::min(top.size() + 1, group.size()));
    folders.push_back(root_ + mount.point);
    while (!below.empty()) folders.push_back((folders.back() + '/').append(takeField(below, '/')));
  }
  return folders;
}

Amount ControlGroups::cores() const {
  Amount least;
  for (const std::string& folder : foldersFor("cpu")) tighten(least, coresIn(folder));
  return least;
}

Amount ControlGroups::memoryBytes() const {
  Amount least;
  for (const std::string& folder : foldersFor("memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      tighten(least, amountIn(textOfFile(folder + file)));
    }
  }
  return least;
}

std::size_t ControlGroups::defaultMemoryLimit(std::size_t usual) const {
  const Amount bytes = memoryBytes();
  if (!bytes) return usual;
  return std::min<std::uint64_t>(
      usual, std::max<std::uint64_t>(*bytes / kPeakOverLimit, kLeastMemoryLimit));
}

}  // namespace orrery
