// scripts/check-layout, on small trees that each have one fault.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

RunResult checkLayout(const ScratchFolder& tree) {
  return runCommand({sourcePath("scripts/check-layout"), tree.path()});
}

std::string faultOfInclude(std::string_view file, const std::string& included) {
  const ScratchFolder tree;
  tree.write(file, "#include <vector>\n#include " + included + "\n");
  const RunResult result = checkLayout(tree);
  CHECK((result.status == 0) == result.err.empty());
  return result.err;
}

}  // namespace

TEST_CASE("an include may point to its own layer or an earlier one") {
  CHECK(faultOfInclude("engine/machine/memory/a.cpp", R"("engine/machine/b.hpp")") == "");
  CHECK(faultOfInclude("engine/native/a.cpp", R"("engine/native/b.hpp")") == "");
  CHECK(faultOfInclude("builtins/io/a.cpp", R"("engine/terms/b.hpp")") == "");
}

TEST_CASE("an include that points the wrong way is named, with its place") {
  CHECK(faultOfInclude("engine/program/a.cpp", R"("engine/machine/b.hpp")") ==
        "engine/program/a.cpp:2: may not include engine/machine/b.hpp: "
        "engine/machine comes after engine/program\n");
  CHECK(contains(faultOfInclude("parser/a.hpp", "<api/b.hpp>"), "comes after"));
  CHECK(contains(faultOfInclude("engine/code/a.cpp", R"("../machine/b.hpp")"), "from the top"));
  CHECK(contains(faultOfInclude("engine/runtime/a.cpp", R"("engine/native/b.hpp")"), "optional"));
  CHECK(contains(faultOfInclude("builtins/a.cpp", "<string>"), "in no layer"));
}

TEST_CASE("a folder may hold 30 files") {
  const ScratchFolder tree;
  for (int file = 0; file < 30; ++file) tree.write("programs/" + std::to_string(file) + ".pl", "");
  CHECK(checkLayout(tree).status == 0);
  tree.write("programs/another.pl", "");
  const RunResult result = checkLayout(tree);
  CHECK(result.status == 1);
  CHECK(result.err == "programs: 31 files, and 30 is the most\n");
}

}  // namespace orrery::test
