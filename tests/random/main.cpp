#include "tests/random/tester.hpp"

int main(int argc, char** argv) { return orrery::test::runTester(argc, argv); }
