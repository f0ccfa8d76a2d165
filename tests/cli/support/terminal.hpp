// Runs the executable on a pseudo-terminal, and types at it as a person would.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/paths.hpp"

namespace orrery::test {

// A wait that does not end in time throws, with all that the screen has shown.
class Terminal {
 public:
  // The folder is both the working folder and the home.
  Terminal(const ScratchFolder& folder, std::vector<std::string> arguments,
           std::vector<std::string> environment = {});
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  void type(std::string_view keys) const;

  // Waits for text after that of the last wait, and gives what came between the two. Escape
  // sequences and carriage returns are left out.
  std::string expect(std::string_view text);

  // Waits for the prompt, types a line and Enter, and waits for their echo.
  void enter(std::string_view line, std::string_view prompt = "?- ");

  // Waits for the process to end, and gives its status as a shell would.
  int finish();

  pid_t process() const { return child_; }

  // Every byte so far.
  const std::string& raw() const { return raw_; }

 private:
  bool receive();
  void addPlain(char byte);

  int master_ = -1;
  pid_t child_ = 0;
  std::string raw_;
  std::string plain_;
  bool inSequence_ = false;
  std::size_t seen_ = 0;
};

}  // namespace orrery::test
