#include "engine/process/environment.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <new>
#include <vector>

#include "engine/process/process_lock.hpp"

namespace orrery {
namespace {

/// setenv() frees the array of variables to add one, while the host or the C library itself may be
/// reading it. These arrays and entries are never freed, not even at exit.
struct AddedVariables {
  void add(std::string entry) {
    std::size_t count = 0;
    while (environ != nullptr && environ[count] != nullptr) ++count;
    if (arrays.empty() || arrays.back().data() != environ || count + 1 == arrays.back().size()) {
      std::copy_n(environ, count, arrays.emplace_back(2 * count + 2).begin());
    }
    char** array = arrays.back().data();
    array[count + 1] = nullptr;
    __atomic_store_n(&array[count], entries.emplace_back(std::move(entry)).data(),
                     __ATOMIC_RELEASE);
    __atomic_store_n(&environ, array, __ATOMIC_RELEASE);
  }

  std::deque<std::vector<char*>> arrays;
  std::deque<std::string> entries;
};

/// The C library reads the time zone only once, unless it is told to.
void noteChangeOf(const std::string& name) {
  if (name == "TZ") ::tzset();
}

}  // namespace

std::optional<std::string> environmentVariable(const std::string& name) {
  const ProcessLock lock;
  const char* value = name.find('\0') == std::string::npos ? std::getenv(name.c_str()) : nullptr;
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

bool setEnvironmentVariable(const std::string& name, const std::string& value) {
  if (name.empty() || name.find_first_of({'=', '\0'}) != std::string::npos) return false;
  const ProcessLock lock;
  if (std::getenv(name.c_str()) == nullptr) {
    static auto* const added = new AddedVariables;
    added->add(name + '=' + value);
  } else if (::setenv(name.c_str(), value.c_str(), 1) != 0) {
    throw std::bad_alloc();
  }
  noteChangeOf(name);
  return true;
}

void removeEnvironmentVariable(const std::string& name) {
  const ProcessLock lock;
  if (name.find('\0') == std::string::npos) ::unsetenv(name.c_str());
  noteChangeOf(name);
}

}  // namespace orrery
