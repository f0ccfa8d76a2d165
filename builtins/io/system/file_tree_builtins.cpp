// The part of library(filesex) that needs the system: links, modes, times, and deleting trees.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "builtins/io/system/paths.hpp"

namespace orrery {
namespace {

bool linkFile(Context& context, const Cell* arguments) {
  const std::string target = expectPath(context, arguments[0]);
  const std::string link = pathToChange(context, arguments[1]);
  const std::string_view kind = context.text(expectAtom(context, arguments[2]));
  if (kind != "hard" && kind != "symbolic") domainError(context, "link_type", arguments[2]);
  if (kind == "hard") statusOf(context, arguments[0]);
  if ((kind == "hard" ? ::link : ::symlink)(target.c_str(), link.c_str()) == 0) return true;
  const std::error_code failure = lastFailure();
  if (failure != std::errc::file_exists) {
    raiseFileError(context, "create", arguments[1], failure, "file");
  }
  raiseRefusal(context, "create", "file", arguments[1], failure.message());
}

// '$change_mode'(+File, +Removed, +Added): both are bits.
bool changeMode(Context& context, const Cell* arguments) {
  const std::string path = pathToChange(context, arguments[0]);
  const auto removed = static_cast<mode_t>(expectInteger(context, arguments[1]));
  const auto added = static_cast<mode_t>(expectInteger(context, arguments[2]));
  const mode_t mode = ((statusOf(context, arguments[0]).st_mode & ~removed) | added) & ALLPERMS;
  return checked(context, "change", "file", arguments[0], ::chmod(path.c_str(), mode));
}

// '$file_times'(+File, -Accessed, -Modified, -Changed)
bool fileTimes(Context& context, const Cell* arguments) {
  const struct stat status = statusOf(context, arguments[0]);
  return context.unify(arguments[1], stampOf(context, status.st_atim)) &&
         context.unify(arguments[2], stampOf(context, status.st_mtim)) &&
         context.unify(arguments[3], stampOf(context, status.st_ctim));
}

timespec expectFileTime(Context& context, Cell time) {
  constexpr double kFarthest = 1e18;
  if (time.isAtom()) return {0, context.text(time) == "now" ? UTIME_NOW : UTIME_OMIT};
  if (!context.isFloat(time)) rejectTerm(context, "time", time);
  const double stamp = context.floatOf(time);
  if (std::isnan(stamp) || std::abs(stamp) > kFarthest) representationError(context, "time");
  const double whole = std::floor(stamp);
  return {static_cast<std::time_t>(whole),
          std::min(std::lround((stamp - whole) * 1e9), 999'999'999L)};
}

// '$set_file_times'(+File, +Accessed, +Modified): each is a float, `now` or `unchanged`.
bool setFileTimes(Context& context, const Cell* arguments) {
  const std::string path = pathToChange(context, arguments[0]);
  const std::array times{expectFileTime(context, arguments[1]),
                         expectFileTime(context, arguments[2])};
  return checked(context, "change", "file", arguments[0],
                 ::utimensat(AT_FDCWD, path.c_str(), times.data(), 0));
}

// The names in the tree never become atoms, so each is deleted whatever its bytes are.
template <bool keepsTop>
bool deleteTree(Context& context, const Cell* arguments) {
  namespace fs = std::filesystem;
  // With a final slash, a link would stand for the directory that it leads to.
  const fs::path top = withoutFinalSlashes(pathToChange(context, arguments[0]));
  context.stopSpeculation();
  try {
    if (keepsTop || !fs::is_symlink(top)) {
      for (const fs::directory_entry& entry : fs::directory_iterator(top)) {
        waiterOf(context).throwIfGivenUp();
        fs::remove_all(entry.path());
      }
    }
    if (!keepsTop) fs::remove(top);
  } catch (const fs::filesystem_error& failure) {
    const fs::path& culprit = failure.path2().empty() ? failure.path1() : failure.path2();
    const bool isTop = culprit.empty() || culprit == top;
    raiseFileError(context, "delete",
                   isTop ? arguments[0] : atomFromSystem(context, culprit.string()), failure.code(),
                   "file");
  }
  return true;
}

constexpr Builtin kFileTreeTable[] = {
    {"link_file", 3, Effect::Ordered, linkFile,
     "link_file(+Target, +Link, +Kind): Makes a link to Target, which is hard or symbolic."},
    {"$change_mode", 3, Effect::Ordered, changeMode},
    {"$file_times", 4, Effect::Ordered, fileTimes},
    {"$set_file_times", 3, Effect::Ordered, setFileTimes},
    {"delete_directory_and_contents", 1, Effect::Ordered, deleteTree<false>,
     "delete_directory_and_contents(+Directory): Deletes a tree of files; no link is followed."},
    {"delete_directory_contents", 1, Effect::Ordered, deleteTree<true>,
     "delete_directory_contents(+Directory): Leaves a directory empty; no link in it is followed."},
};

}  // namespace

BuiltinTable fileTreeBuiltins() { return kFileTreeTable; }

}  // namespace orrery
