// The process's environment variables, for any thread of any engine.
#pragma once

#include <optional>
#include <string>

namespace orrery {

std::optional<std::string> environmentVariable(const std::string& name);

/// False if no variable can have that name. A thread of the host may call getenv() meanwhile.
bool setEnvironmentVariable(const std::string& name, const std::string& value);
void removeEnvironmentVariable(const std::string& name);

}  // namespace orrery
