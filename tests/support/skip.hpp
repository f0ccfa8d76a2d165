#pragma once

#include <string_view>

namespace orrery::test {

// Says why a test case cannot run here. Unless another case of its file fails, CTest then lists
// the file as skipped, so keep such cases in files of their own.
void reportSkipped(std::string_view reason);

}  // namespace orrery::test
