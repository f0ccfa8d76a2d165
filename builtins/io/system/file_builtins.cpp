// Files, folders, the environment and the shell. An engine without system access refuses all of
// these, except the two that only take a path apart.
#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "builtins/io/system/paths.hpp"
#include "builtins/io/system/pipes.hpp"
#include "engine/process/command.hpp"
#include "engine/process/environment.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery {
namespace {

namespace fs = std::filesystem;

template <bool wantFolder>
bool pathExists(Context& context, const Cell* arguments) {
  struct stat status {};
  return ::stat(expectPath(context, arguments[0]).c_str(), &status) == 0 &&
         S_ISDIR(status.st_mode) == wantFolder;
}

bool accessFile(Context& context, const Cell* arguments) {
  const fs::path path = expectPath(context, arguments[0]);
  const std::string_view mode = context.text(expectAtom(context, arguments[1]));
  const auto allows = [](const fs::path& file, int access) {
    return ::access(file.c_str(), access) == 0;
  };
  if (mode == "none") return true;
  if (mode == "exist") return allows(path, F_OK);
  if (mode == "read") return allows(path, R_OK);
  if (mode == "execute") return allows(path, X_OK);
  if (mode != "write" && mode != "append") domainError(context, "io_mode", arguments[1]);
  if (allows(path, F_OK)) return allows(path, W_OK);
  return allows(path.has_parent_path() ? path.parent_path() : ".", W_OK);
}

bool sizeFile(Context& context, const Cell* arguments) {
  return context.unify(arguments[1], context.integer(statusOf(context, arguments[0]).st_size));
}

bool timeFile(Context& context, const Cell* arguments) {
  return context.unify(arguments[1], stampOf(context, statusOf(context, arguments[0]).st_mtim));
}

bool deleteFile(Context& context, const Cell* arguments) {
  const std::string path = pathToChange(context, arguments[0]);
  checked(context, "delete", "file", arguments[0], ::unlink(path.c_str()));
  ioOf(context).temporaryFiles.forget(path);
  return true;
}

bool renameFile(Context& context, const Cell* arguments) {
  const std::string from = expectPath(context, arguments[0]);
  const std::string to = pathToChange(context, arguments[1]);
  return checked(context, "rename", "file", arguments[0], std::rename(from.c_str(), to.c_str()));
}

bool makeDirectory(Context& context, const Cell* arguments) {
  const std::string path = pathToChange(context, arguments[0]);
  return checked(context, "create", "directory", arguments[0], ::mkdir(path.c_str(), 0777));
}

bool deleteDirectory(Context& context, const Cell* arguments) {
  const std::string path = pathToChange(context, arguments[0]);
  return checked(context, "delete", "directory", arguments[0], ::rmdir(path.c_str()));
}

bool directoryFiles(Context& context, const Cell* arguments) {
  const std::string path = expectPath(context, arguments[0]);
  std::vector<std::string> names{".", ".."};
  try {
    for (const auto& entry :
         withDescriptor(context, [&] { return fs::directory_iterator(path); })) {
      names.push_back(entry.path().filename());
    }
  } catch (const fs::filesystem_error& failure) {
    raiseFileError(context, "access", arguments[0], failure.code(), "file");
  }
  std::sort(names.begin(), names.end());
  std::vector<Cell> atoms;
  atoms.reserve(names.size());
  for (const std::string& name : names) atoms.push_back(atomFromSystem(context, name));
  return context.unify(arguments[1], context.list(atoms));
}

std::string absolutePath(Context& context, Cell name, const fs::path& path) {
  std::error_code failure;
  const fs::path absolute = fs::absolute(path.empty() ? "." : path, failure);
  if (failure) raiseFileError(context, "access", name, failure);
  return withoutFinalSlashes(absolute.lexically_normal());
}

bool absoluteFileName(Context& context, const Cell* arguments) {
  const std::string path = absolutePath(context, arguments[0], expectPath(context, arguments[0]));
  return context.unify(arguments[1], atomFromSystem(context, path));
}

bool workingDirectory(Context& context, const Cell* arguments) {
  requireSystemAccess(context, "."_cell);
  std::string old = absolutePath(context, "."_cell, ".");
  if (!old.ends_with('/')) old += '/';
  if (!context.unify(arguments[0], atomFromSystem(context, old))) return false;
  const Cell wanted = context.deref(arguments[1]);
  const std::string path = expectPath(context, wanted);
  if (path != old) context.writes(kFileSystem);
  return checked(context, "access", "directory", wanted, ::chdir(path.c_str()));
}

bool fileBaseName(Context& context, const Cell* arguments) {
  const fs::path path = withoutFinalSlashes(requireText(context, arguments[0]));
  return context.unify(arguments[1], context.atom(path.filename().string()));
}

bool fileDirectoryName(Context& context, const Cell* arguments) {
  const fs::path path = withoutFinalSlashes(requireText(context, arguments[0]));
  const std::string folder = path.has_parent_path() ? path.parent_path().string() : ".";
  return context.unify(arguments[1], context.atom(folder));
}

bool sameFile(Context& context, const Cell* arguments) {
  const std::string one = expectPath(context, arguments[0]);
  const std::string other = expectPath(context, arguments[1]);
  std::error_code failure;
  return one == other || fs::equivalent(one, other, failure);
}

bool readLink(Context& context, const Cell* arguments) {
  const fs::path path = expectPath(context, arguments[0]);
  std::error_code failure;
  const fs::path link = fs::read_symlink(path, failure);
  if (failure) return false;
  const fs::path target = fs::weakly_canonical(path.parent_path() / link, failure);
  return !failure && context.unify(arguments[1], atomFromSystem(context, link.string())) &&
         context.unify(arguments[2], atomFromSystem(context, target.string()));
}

// '$new_file'(+Start, +End, +Kept, -Path): a name that has something new between, whose file is
// deleted when the run ends. If Kept is true that file is now there, and only its owner may use it.
bool newFile(Context& context, const Cell* arguments) {
  const std::string end = requireText(context, arguments[1]);
  const std::string start = pathToChange(context, arguments[0]);
  std::string path = absolutePath(context, arguments[0], start + "XXXXXX") + end;
  reserveStandardDescriptors();
  const Descriptor file(::mkostemps(path.data(), static_cast<int>(end.size()), O_CLOEXEC));
  checked(context, "create", "file", arguments[0], std::min(file.number(), 0));
  if (arguments[2] != "true"_cell) ::unlink(path.c_str());
  ioOf(context).temporaryFiles.add(context, path);
  return context.unify(arguments[3], atomFromSystem(context, path));
}

bool deleteTemporaryFiles(Context& context, const Cell* /*arguments*/) {
  context.writes(kFileSystem);
  ioOf(context).temporaryFiles.deleteAll();
  return true;
}

// '$home_of'(+User, -Directory)
bool homeOfUser(Context& context, const Cell* arguments) {
  constexpr std::size_t kLongestEntry = 1 << 16;
  const std::string user = expectPath(context, arguments[0]);
  std::vector<char> texts(kLongestEntry);
  passwd entry{};
  passwd* found = nullptr;
  ::getpwnam_r(user.c_str(), &entry, texts.data(), texts.size(), &found);
  return found != nullptr && context.unify(arguments[1], atomFromSystem(context, found->pw_dir));
}

// '$local_zone'(+Seconds, -West, -Name, -IsSummer): the time zone at that moment. An engine with no
// access to the system is in UTC.
bool localZone(Context& context, const Cell* arguments) {
  const std::time_t moment = expectInteger(context, arguments[0]);
  context.reads(kFileSystem);
  std::tm local{};
  local.tm_zone = "UTC";
  if (context.prolog().options.systemAccess && ::localtime_r(&moment, &local) == nullptr) {
    representationError(context, "time");
  }
  return context.unify(arguments[1], Cell::integer(-local.tm_gmtoff)) &&
         context.unify(arguments[2], atomFromSystem(context, local.tm_zone)) &&
         context.unify(arguments[3], local.tm_isdst > 0 ? "true"_cell : "false"_cell);
}

bool getEnvironment(Context& context, const Cell* arguments) {
  const std::string name = requireText(context, arguments[0]);
  requireSystemAccess(context, arguments[0]);
  const std::optional<std::string> value = environmentVariable(name);
  return value && context.unify(arguments[1], atomFromSystem(context, *value));
}

bool setEnvironment(Context& context, const Cell* arguments) {
  const std::string name = requireText(context, arguments[0]);
  const std::string value = requireText(context, arguments[1]);
  requireSystemAccess(context, arguments[0]);
  context.writes(kFileSystem);
  // No value is ever freed, since another thread may be reading it. The C library reuses equal
  // ones.
  constexpr std::size_t kEntryBytes = 128;
  const std::string entry = name + '=' + value;
  if (std::unordered_set<std::size_t>& known = context.prolog().environmentHashes;
      !known.contains(std::hash<std::string>{}(entry))) {
    chargeSetting(context, 0, kEntryBytes + entry.size());
    known.insert(std::hash<std::string>{}(entry));
  }
  if (!setEnvironmentVariable(name, value)) domainError(context, "variable_name", arguments[0]);
  return true;
}

bool unsetEnvironment(Context& context, const Cell* arguments) {
  const std::string name = requireText(context, arguments[0]);
  requireSystemAccess(context, arguments[0]);
  context.writes(kFileSystem);
  // Its entry is not freed, and setting it again makes a new one.
  if (const std::optional<std::string> value = environmentVariable(name)) {
    context.prolog().environmentHashes.erase(std::hash<std::string>{}(name + '=' + *value));
    removeEnvironmentVariable(name);
  }
  return true;
}

bool runShell(Context& context, const Cell* arguments) {
  const std::string command = expectWord(context, arguments[0]);
  requireSystemAccess(context, arguments[0]);
  prepareForChild(context);
  int status = 0;
  try {
    status = runShellCommand(command, waiterOf(context));
  } catch (const std::system_error& failure) {
    raiseFileError(context, "execute", arguments[0], failure.code());
  }
  return context.builtin->arity == 1 ? status == 0
                                     : context.unify(arguments[1], Cell::integer(status));
}

constexpr Builtin kFileTable[] = {
    {"exists_file", 1, Effect::Reads, pathExists<false>,
     "exists_file(+File): The file exists, and is no directory."},
    {"exists_directory", 1, Effect::Reads, pathExists<true>,
     "exists_directory(+Directory): The directory exists."},
    {"access_file", 2, Effect::Reads, accessFile,
     "access_file(+File, +Mode): Mode is allowed: read, write, append, execute, exist or none."},
    {"size_file", 2, Effect::Ordered, sizeFile, "size_file(+File, -Bytes): The size of a file."},
    {"time_file", 2, Effect::Ordered, timeFile,
     "time_file(+File, -Time): When a file last changed, in seconds since 1970."},
    {"delete_file", 1, Effect::Ordered, deleteFile, "delete_file(+File): Deletes a file."},
    {"rename_file", 2, Effect::Ordered, renameFile, "rename_file(+Old, +New): Renames a file."},
    {"make_directory", 1, Effect::Ordered, makeDirectory,
     "make_directory(+Directory): Creates a directory."},
    {"delete_directory", 1, Effect::Ordered, deleteDirectory,
     "delete_directory(+Directory): Deletes an empty directory."},
    {"directory_files", 2, Effect::Ordered, directoryFiles,
     "directory_files(+Directory, -Names): The names in a directory, sorted."},
    {"absolute_file_name", 2, Effect::Reads, absoluteFileName,
     "absolute_file_name(+File, -Path): The file's path from the root."},
    {"working_directory", 2, Effect::Ordered, workingDirectory,
     "working_directory(-Old, +New): Changes the process's working directory."},
    {"file_base_name", 2, Effect::Pure, fileBaseName,
     "file_base_name(+Path, -Name): The last part of a path."},
    {"file_directory_name", 2, Effect::Pure, fileDirectoryName,
     "file_directory_name(+Path, -Directory): A path without its last part."},
    {"same_file", 2, Effect::Reads, sameFile,
     "same_file(+Path1, +Path2): The two paths lead to one file."},
    {"read_link", 3, Effect::Reads, readLink,
     "read_link(+File, -Link, -Target): File is a symbolic link that holds Link and leads to "
     "Target."},
    {"$new_file", 4, Effect::Ordered, newFile},
    {"$delete_temporary_files", 0, Effect::Ordered, deleteTemporaryFiles},
    {"$home_of", 2, Effect::Ordered, homeOfUser},
    {"$local_zone", 4, Effect::Reads, localZone},
    {"getenv", 2, Effect::Ordered, getEnvironment,
     "getenv(+Name, -Value): The value of an environment variable."},
    {"setenv", 2, Effect::Ordered, setEnvironment,
     "setenv(+Name, +Value): Sets an environment variable."},
    {"unsetenv", 1, Effect::Ordered, unsetEnvironment,
     "unsetenv(+Name): Removes an environment variable."},
    {"shell", 1, Effect::Ordered, runShell,
     "shell(+Command): Runs a command, and succeeds if it does."},
    {"shell", 2, Effect::Ordered, runShell, "shell(+Command, -Status): Runs a command."},
};

}  // namespace

BuiltinTable fileBuiltins() { return kFileTable; }

}  // namespace orrery
