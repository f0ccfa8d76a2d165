// What the builtins that act on files share.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "builtins/io/arguments.hpp"

namespace orrery {

inline std::error_code lastFailure() { return {errno, std::generic_category()}; }

/// A file's name need not be UTF-8, but an atom's text must be.
inline Cell atomFromSystem(const Store& store, std::string_view bytes) {
  Decoder decoder(Encoding::Utf8, false, false);
  std::string text;
  decoder.decode(bytes, text);
  decoder.decode({}, text);
  return store.atom(text);
}

/// As permissionError, with the reason in its context.
[[noreturn]] inline void raiseRefusal(Context& context, std::string_view action,
                                      std::string_view kind, Cell culprit,
                                      std::string_view reason) {
  const Cell formal =
      context.compound("permission_error", {context.atom(action), context.atom(kind), culprit});
  raiseWithReason(context, formal, reason);
}

/// Raises the error of a system call whose result is not 0.
inline bool checked(Context& context, std::string_view action, std::string_view kind, Cell file,
                    int result) {
  if (result != 0) raiseFileError(context, action, file, lastFailure(), kind);
  return true;
}

inline std::string pathToChange(Context& context, Cell file) {
  std::string path = expectPath(context, file);
  context.writes(kFileSystem);
  return path;
}

inline std::string withoutFinalSlashes(std::string path) {
  while (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return path;
}

inline struct stat statusOf(Context& context, Cell file) {
  struct stat status {};
  checked(context, "access", "file", file, ::stat(expectPath(context, file).c_str(), &status));
  return status;
}

inline Cell stampOf(Store& store, timespec time) {
  return store.floating(static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9);
}

}  // namespace orrery
