// The published magic squares program gives its known results, with select/3 shared.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

void checkSquares(const std::string& goal, const std::string& expected) {
  const auto listing = sharedPathOrSkip("listings/magic_squares.pl");
  if (!listing) return;
  for (const std::string workers : {"1", "2"}) {
    const RunResult result =
        runProgram(":- parallel select/3.\n", {*listing, "-w", workers, "-g", goal});
    INFO(workers, " workers: ", result.err);
    CHECK(result.status == 0);
    CHECK(result.out == expected);
  }
}

}  // namespace

TEST_CASE("the eight squares of order 3 come in order") {
  checkSquares("forall(saturn(Square), (write(Square), nl))",
               "[2,7,6,9,5,1,4,3,8]\n[2,9,4,7,5,3,6,1,8]\n[4,3,8,9,5,1,2,7,6]\n"
               "[4,9,2,3,5,7,8,1,6]\n[6,1,8,7,5,3,2,9,4]\n[6,7,2,1,5,9,8,3,4]\n"
               "[8,1,6,3,5,7,4,9,2]\n[8,3,4,1,5,9,6,7,2]\n");
}

TEST_CASE("the first square of order 4") {
  checkSquares("jupiter_digits(Digits), jupiter_3(Square, Digits, []), write(Square)",
               "[1,2,15,16,12,14,3,5,13,7,10,4,8,11,6,9]");
}

TEST_CASE("416 squares of order 4 start with 1") {
  checkSquares(
      "jupiter_digits(Digits), findall(Rest, jupiter_3([1|Rest], Digits, []), Squares),"
      "length(Squares, Count), write(Count)",
      "416");
}

}  // namespace orrery::test
