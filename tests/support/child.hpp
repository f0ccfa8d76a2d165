// Runs part of a test in a forked process, where it may change what belongs to the whole process.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace orrery::test {

// Assertions in the child are not counted, so it gives a text for the parent to judge.
class Child {
 public:
  explicit Child(const std::function<std::string()>& work);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Waits for the text. An exception gives its message, and a death "signal N".
  std::string result() const;

 private:
  pid_t process_ = 0;
  int reader_ = -1;
};

inline std::string inChild(const std::function<std::string()>& work) {
  return Child(work).result();
}

}  // namespace orrery::test
