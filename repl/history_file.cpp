#include "repl/history_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace orrery::repl {
namespace {

/// A regular file that no other top level uses for as long as this lives.
class LockedFile {
 public:
  LockedFile(const std::string& path, int access) {
    while (true) {
      descriptor_ = ::open(path.c_str(), access | O_CLOEXEC | O_NONBLOCK, 0600);
      if (descriptor_ < 0) return;
      const bool isInterrupted = ::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR;
      struct stat named {};
      if (::fstat(descriptor_, &status_) != 0 || ::stat(path.c_str(), &named) != 0) return;
      // Whoever had the lock may have put a shorter file in the place of this one.
      if (!isInterrupted && named.st_ino == status_.st_ino) return;
      ::close(descriptor_);
    }
  }
  ~LockedFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  bool isUsable() const { return descriptor_ >= 0 && S_ISREG(status_.st_mode); }
  int descriptor() const { return descriptor_; }
  mode_t permissions() const { return status_.st_mode & ALLPERMS; }

  /// As a crash or an editor may leave it.
  bool lacksLastLineEnd() const {
    char last = '\n';
    return ::pread(descriptor_, &last, 1, status_.st_size - 1) == 1 && last != '\n';
  }

 private:
  int descriptor_ = -1;
  struct stat status_ {};
};

bool writeWhole(int descriptor, std::string_view text) {
  return ::write(descriptor, text.data(), text.size()) == std::ssize(text);
}

/// The old file stays whole until the new one is on the disk. A symbolic link stays a link.
void replaceLines(const std::string& path, mode_t mode, const std::vector<std::string>& lines) {
  std::error_code failure;
  const std::string target = std::filesystem::canonical(path, failure);
  if (failure) return;
  std::string text;
  for (const std::string& line : lines) text.append(line).push_back('\n');
  std::string draft = target + ".XXXXXX";
  const int descriptor = ::mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor < 0) return;
  const bool isWritten =
      writeWhole(descriptor, text) && ::fchmod(descriptor, mode) == 0 && ::fsync(descriptor) == 0;
  ::close(descriptor);
  if (!isWritten || ::rename(draft.c_str(), target.c_str()) != 0) ::unlink(draft.c_str());
}

}  // namespace

std::vector<std::string> loadHistory(const std::string& path, std::size_t most) {
  const LockedFile file(path, O_RDONLY);
  if (!file.isUsable()) return {};
  std::vector<std::string> entries;
  std::ifstream lines(path, std::ios::binary);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.find_first_not_of('\0') != std::string::npos) entries.push_back(std::move(line));
  }
  const std::size_t excess = entries.size() - std::min(entries.size(), most);
  entries.erase(entries.begin(), entries.begin() + static_cast<std::ptrdiff_t>(excess));
  if (excess >= most && !lines.bad()) replaceLines(path, file.permissions(), entries);
  for (std::string& entry : entries) std::ranges::replace(entry, '\0', '\n');
  return entries;
}

void appendToHistory(const std::string& path, std::string entry) {
  const LockedFile file(path, O_RDWR | O_APPEND | O_CREAT);
  if (!file.isUsable()) return;
  std::ranges::replace(entry, '\n', '\0');
  writeWhole(file.descriptor(), (file.lacksLastLineEnd() ? "\n" : "") + entry + "\n");
}

}  // namespace orrery::repl
