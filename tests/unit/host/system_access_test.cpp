#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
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

TEST_CASE("an engine without system access refuses processes and trees of files, and is in UTC") {
  const test::ScratchFolder folder;
  const std::string file = folder.write("kept.pl", "kept.");
  Engine engine({.workers = 1, .systemAccess = false});
  engine.consultText("opt_type(i, input, file(read)).");
  const std::string names = "F = '" + file + "', D = '" + folder.path() +
                            "', atom_concat(F, '.new', N), Own = " + std::to_string(::getpid()) +
                            ", ";
  // Signal 0 only asks whether a process exists.
  for (const std::string goal : {"process_create(path(true), [], [])",
                                 "process_create('/bin/true', [], [process(_)])",
                                 "'$process_create'('/bin/true', [], [], [null, null, null], _, _)",
                                 "process_which(path(sh), _)",
                                 "process_wait(Own, _)",
                                 "process_wait(Own, _, [timeout(0)])",
                                 "process_release(Own)",
                                 "process_kill(Own, 0)",
                                 "process_group_kill(Own, 0)",
                                 "process_id(_)",
                                 "open(pipe(true), read, _)",
                                 "open(pipe(true), write, _, [])",
                                 "see(pipe(true))",
                                 "tell(pipe(true))",
                                 "shell(true, _)",
                                 "unsetenv('ORRERY_TEST')",
                                 "copy_file(F, N)",
                                 "copy_directory(D, N)",
                                 "make_directory_path(N)",
                                 "directory_member(D, _, [file_errors(fail)])",
                                 "delete_directory_and_contents(D)",
                                 "delete_directory_contents(D)",
                                 "link_file(F, N, symbolic)",
                                 "read_link(F, _, _)",
                                 "same_file(F, F)",
                                 "chmod(F, 0)",
                                 "set_time_file(F, _, [])",
                                 "'$set_file_times'(F, now, now)",
                                 "relative_file_name(a, b, _)",
                                 "chdir(D)",
                                 "expand_file_search_path(path(sh), _)",
                                 "expand_file_name('*', _)",
                                 "expand_file_name('{a,b}', _)",
                                 "expand_file_name('$PATH', _)",
                                 "expand_file_name('~', _)",
                                 "expand_file_name('~root', _)",
                                 "tmp_file(a, _)",
                                 "tmp_file_stream(text, _, _)",
                                 "'$new_file'(N, '', true, _)",
                                 "argv_options(['-i', F], _, _)"}) {
    CAPTURE(goal);
    CHECK(engine
              .once(names + "catch((" + goal +
                    ", fail), error(permission_error(access, source_sink, _), _), true)")
              .has_value());
  }
  CHECK(test::readFile(file) == "kept.");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  CHECK(engine
            .once("parse_time('1970-01-02', S), stamp_date_time(S, D, 'UTC'), "
                  "format_time(atom('Fri +0000'), '%a %z', D), wildcard_match('a*', ab), "
                  "format_time(atom('00:00 UTC'), '%R %Z', 0), "
                  "date_time_stamp(date(1970, 1, 2), S), "
                  "argv_options([a], [a], []), at_halt(true)")
            .has_value());
}

}  // namespace
}  // namespace orrery
