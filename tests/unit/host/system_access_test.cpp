#include <doctest/doctest.h>

#include <string>

#include "api/orrery.hpp"
#include "tests/support/paths.hpp"

namespace orrery {
namespace {

TEST_CASE("an engine without system access refuses files, the shell and the environment") {
  const test::ScratchFolder folder;
  const std::string file = folder.write("kept.pl", "kept.");
  Engine engine({.workers = 1, .systemAccess = false});
  const std::string names = "F = '" + file + "', D = '" + folder.path() + "', ";
  for (const std::string goal : {"open(F, read, _)",
                                 "open(F, write, _)",
                                 "see(F)",
                                 "tell(F)",
                                 "consult(F)",
                                 "exists_file(F)",
                                 "exists_directory(D)",
                                 "access_file(F, read)",
                                 "size_file(F, _)",
                                 "time_file(F, _)",
                                 "delete_file(F)",
                                 "rename_file(F, F)",
                                 "make_directory(D)",
                                 "delete_directory(D)",
                                 "directory_files(D, _)",
                                 "absolute_file_name(F, _)",
                                 "working_directory(W, W)",
                                 "getenv('ORRERY_TEST', _)",
                                 "setenv('ORRERY_TEST', x)",
                                 "edit(file(F))",
                                 "edit(F)",
                                 "shell(true)"}) {
    CAPTURE(goal);
    CHECK(engine
              .once(names + "catch((" + goal +
                    ", fail), error(permission_error(access, _, _), _), true)")
              .has_value());
  }
  CHECK(test::readFile(file) == "kept.");
  CHECK(engine.once("open_string('a.', S), read(S, a), with_output_to(atom(b), write(b))")
            .has_value());
}

}  // namespace
}  // namespace orrery
