// What an engine has made outside the process, and must see to when it ends.
#pragma once

#include <sys/types.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/process/command.hpp"
#include "engine/task/context.hpp"
#include "engine/terms/budget.hpp"

namespace orrery {

/// The files of tmp_file/2 and tmp_file_stream/3.
class TemporaryFiles {
 public:
  TemporaryFiles() = default;
  ~TemporaryFiles() { deleteAll(); }
  TemporaryFiles(const TemporaryFiles&) = delete;
  TemporaryFiles& operator=(const TemporaryFiles&) = delete;

  /// Deletes the file at once if the engine has no room to remember it.
  void add(Context& context, const std::string& path);
  void forget(const std::string& path) { files_.erase(path); }
  /// After a fork, each process deletes only those that it made.
  void deleteAll();

 private:
  struct Entry {
    explicit Entry(Budget& storage) : charge(storage) {}
    pid_t maker = 0;
    Charge charge;
  };
  std::map<std::string, Entry> files_;
};

/// The processes whose ids the program has asked for, and which it has yet to wait for.
class Children {
 public:
  void add(std::unique_ptr<Child> child);
  Child* find(pid_t id) const;
  void remove(pid_t id);

 private:
  std::map<pid_t, std::unique_ptr<Child>> all_;
  /// Those that may still run. One that has ended keeps only its status, and is no zombie.
  std::vector<Child*> running_;
};

}  // namespace orrery
