// All that the executable does.
#pragma once

#include <string>
#include <vector>

#include "api/orrery.hpp"

namespace orrery::repl {

/// Call first.
void prepareProcess();

/// `words` follow the program's name, and change the options. Gives the exit status.
int run(const std::vector<std::string>& words, const EngineOptions& options = {});

}  // namespace orrery::repl
