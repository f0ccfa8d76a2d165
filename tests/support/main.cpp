// The entry point of every doctest executable.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <iostream>

#include "tests/support/skip.hpp"

namespace {

constexpr int kSkippedStatus = 77;  // CTest's SKIP_RETURN_CODE.

bool& anySkipped() {
  static bool skipped = false;
  return skipped;
}

}  // namespace

void orrery::test::reportSkipped(std::string_view reason) {
  std::cout << "SKIPPED: " << reason << '\n';
  anySkipped() = true;
}

int main(int argc, char** argv) {
  const int status = doctest::Context(argc, argv).run();
  return status == 0 && anySkipped() ? kSkippedStatus : status;
}
