// Where tests find the executable, the sources and the outside test data, and where they write.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::test {

std::string orreryExecutable();

// A path in the checkout: sourcePath("programs/queens.pl").
std::string sourcePath(std::string_view relative);

// A path in the folder of other people's programs: $ORRERY_SHARED, or else ../shared from the
// checkout. If it is absent the test is reported as skipped, and should return.
std::optional<std::string> sharedPathOrSkip(std::string_view relative);

// Whether builtins/formats/ and builtins/tabling/ are there. Either may be deleted.
bool hasFormats();
bool hasTabling();
bool hasConstraints();
/// Whether tabling is absent and the library of this name has calls to it. It makes them only for a
/// tabled predicate, but a check for unknown predicates cannot see that.
bool callsAbsentTabling(std::string_view library);

std::string readFile(const std::string& path);

// The names, without the extension and sorted, of a folder's files that end in `extension`.
std::vector<std::string> fileStems(const std::string& folder, std::string_view extension);

// A new, empty folder, removed with all it holds at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }

  // Writes a file, with the folders that lead to it, and gives its full path.
  std::string write(std::string_view name, std::string_view text) const;

 private:
  std::string path_;
};

}  // namespace orrery::test
