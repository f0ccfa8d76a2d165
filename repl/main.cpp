// The executable's entry point.
#include "repl/program.hpp"

int main(int count, char** words) {
  orrery::repl::prepareProcess();
  return orrery::repl::run({words + 1, words + count});
}
