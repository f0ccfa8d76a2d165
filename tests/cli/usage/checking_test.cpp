// `orrery --check` and edit/1. tests/language/program/checking.pl has the finer points of check/0.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

std::vector<std::string> prologFilesBelow(std::string_view folder) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
    if (entry.path().extension() == ".pl") files.push_back(entry.path().string());
  }
  return files;
}

void checkFindsNothing(std::vector<std::string> files) {
  INFO(files.back());
  files.insert(files.begin(), "--check");
  const RunResult result = runOrrery(files);
  CHECK(result.err == "");
  CHECK(result.out == "");
  CHECK(result.status == 0);
}

// Runs the goal on a file that defines old/1 on its third line. The editor prints its arguments.
RunResult runEditing(const std::string& file, const std::string& goal, const std::string& editing,
                     std::vector<std::string> environment = {"VISUAL=", "EDITOR=sh editor.sh"}) {
  const ScratchFolder folder;
  folder.write(file, "first.\n\nold(1).\nword --> [].\n");
  folder.write("editor.sh", "for word; do echo \"${word##*/}\"; done\n" + editing);
  RunResult result = runOrrery({file, "-g", goal},
                               {.environment = std::move(environment), .folder = folder.path()});
  CHECK_FALSE(std::filesystem::exists(folder.path() + "/made"));
  return result;
}

}  // namespace

TEST_CASE("--check finds each kind of mistake, at its line, in both dialects") {
  const std::string program = R"(:- initialization(main).
:- parallel total/2.
:- parallel pik/1.
main :-
    write(started),
    lenght([a], N),
    total([N]),
    format("~w of ~w~n", [N]),
    format("~d~n", [many]),
    format(user_error, "~z", [N]),
    forall(pick(X),
           shwo(X)),
    foldl([A, B, C]>>plsu(A, B, C), [1], 0, _),
    phrase(greeting, _).
total(Xs, Sum) :- sum_list(Xs, Sum).
pick(1).
pick(2).
show(X) :- print(X).
greeting --> [hello],
    planet(_).
planet --> [world].
:- nl,
   format("~w~n").
)";
  for (const std::string dialect : {"iso", "swi"}) {
    const RunResult result = runProgram(program, {"--check", "--dialect", dialect});
    CHECK(result.status == 1);
    CHECK(result.out == "");
    CHECK('\n' + result.err == R"(
program.pl:2: warning: total/2 is declared parallel but has no choice of its own for workers to take
    Declare the predicate that makes the choices, or use concurrent_maplist/3.
program.pl:3: warning: pik/1 is declared parallel but not defined
    Did you mean pick/1?
program.pl:6: warning: unknown predicate lenght/2, called from main/0
    Did you mean length/2?
program.pl:7: warning: unknown predicate total/1, called from main/0
    Wrong number of arguments? There is total/2.
program.pl:8: warning: format: the template takes 2 arguments but is given 1, called from main/0
program.pl:9: warning: format: ~d cannot take many, called from main/0
program.pl:10: warning: format: there is no directive ~z, called from main/0
program.pl:12: warning: unknown predicate shwo/1, called from main/0
    Did you mean show/1?
program.pl:13: warning: unknown predicate plsu/3, called from main/0
    Did you mean plus/3?
program.pl:20: warning: unknown predicate planet/3, called from greeting/2
    Wrong number of arguments? There is planet/2.
program.pl:23: warning: format: the template takes 1 argument but is given 0, called from a directive
)");
  }
}

TEST_CASE("--check reports nothing on our programs") {
  const std::vector<std::string> files = prologFilesBelow("programs");
  REQUIRE(files.size() > 90);
  for (const std::string& file : files) {
    if (!hasFormats() && file.find("/benchmarks/data/") != std::string::npos) continue;
    if (!hasTabling() && file.find("/benchmarks/tabling/") != std::string::npos) continue;
    if (!hasConstraints() && file.find("/constraints/") != std::string::npos) continue;
    if (file.find("/constraints/gnu/") != std::string::npos) continue;
    checkFindsNothing({file});
  }
}

TEST_CASE("--check reports nothing on our libraries") {
  std::vector<std::string> files = prologFilesBelow("builtins");
  REQUIRE(files.size() > 130);
  std::erase_if(files, [](const std::filesystem::path& file) {
    return callsAbsentTabling(file.stem().string());
  });
  checkFindsNothing(files);
}

TEST_CASE("the status of --check tells warnings from errors") {
  CHECK(runProgram("p.\n", {"--check"}).status == 0);
  CHECK(runProgram("p :- q.\n", {"--check"}).status == 1);
  CHECK(runProgram("p(Single).\n", {"--check"}).status == 1);
  CHECK(runProgram(":- parallel p/0.\np :- nl.\n", {"--check"}).status == 1);
  CHECK(runProgram("p(.\n", {"--check"}).status == 2);
  CHECK(runProgram(":- _.\n", {"--check"}).status == 2);
  CHECK(runProgram("p.\n", {"--check", "absent.pl"}).status == 2);
  CHECK(runProgram("p.\n", {"--check", "-g", "p"}).status == 2);
  CHECK(runOrrery({"--check"}).status == 2);

  const RunResult noted =
      runProgram("load(File) :- consult(File).\np :- out_of_the_file.\n", {"--check"});
  CHECK(noted.status == 0);
  CHECK(noted.err ==
        "% program.pl:2: out_of_the_file/0 is not defined, unless the program loads or asserts it "
        "as it runs\n");
}

TEST_CASE("--check runs the directives that build a program, and none that start it") {
  const ScratchFolder folder;
  const std::string kept = folder.write("kept.txt", "kept");
  folder.write("part.pl", ":- module(part, [part/0]).\npart.\n:- initialization(halt(7)).\n");
  folder.write("later.pl", "wipe_later :- delete_file('kept.txt').\n");
  folder.write("script", R"(#!/usr/bin/env -S orrery --script
:- op(700, xfx, likes), write(declared).
:- use_module(part).
define(Prefix) :- atom_concat(Prefix, '_rule', Name), assertz(Name).
:- maplist(define, [first, second]).
ada likes prolog :- first_rule, second_rule, part.
start :- consult(later), wipe_later.
:- start.
:- consult(later), wipe_later.
main :- assertz(ran), delete_file('kept.txt').
wipe :- assertz(ran), open('kept.txt', write, Stream), close(Stream).
forever :- repeat, fail.
:- initialization(main, main).
:- initialization(main).
:- initialization(wipe, now).
:- wipe.
:- forever.
:- Goal = wipe, call(Goal).
:- shell('rm kept.txt').
:- format(atom(_), '~w~@', [a, wipe]).
:- assertz((asserted :- wipe)), asserted.
:- at_halt(wipe).
:- read(Term), assertz(Term).
:- if(exists_source(library(csv))).
:- csv_load_file('rows.csv', row, []).
:- parallel row/2.
name_in_row(Name) :- row(Name, _).
:- endif.
:- halt(9).
)");
  const RunResult result = runOrrery({"--check", "script"}, {.folder = folder.path()});
  CHECK(result.err == "");
  CHECK(result.out == "");
  CHECK(result.status == 0);
  CHECK(readFile(kept) == "kept");
}

TEST_CASE("--check reports once an initialization goal that is not there") {
  for (const std::string arguments : {"main", "main, main"}) {
    const RunResult result = runProgram(":- initialization(" + arguments + ").\n", {"--check"});
    CHECK(result.status == 1);
    CHECK(linesOf(result.err).at(0) ==
          "program.pl:1: warning: unknown predicate main/0, called from a directive");
  }
  CHECK(runProgram(":- initialization(main, main).\nmain(_).\n", {"--check"}).status == 0);
  CHECK(runProgram(":- initialization(nowhere).\n", {"--check"}).err ==
        "program.pl:1: warning: unknown predicate nowhere/0, called from a directive\n");
}

TEST_CASE("edit/1 opens the editor at the line") {
  CHECK(runEditing("a.pl", "edit(old)", "").out == "+3\na.pl\n");
  CHECK(runEditing("a.pl", "edit(old/1)", "").out == "+3\na.pl\n");
  CHECK(runEditing("a.pl", "edit(word//0)", "").out == "+4\na.pl\n");
  CHECK(runEditing("a.pl", "edit(a), edit, edit('a.pl':2), edit(file('b.pl'))", "").out ==
        "+1\na.pl\n+1\na.pl\n+2\na.pl\n+1\nb.pl\n");
  CHECK(runEditing("a.pl", "edit(old)", "", {"VISUAL=sh editor.sh -v", "EDITOR=false"}).out ==
        "-v\n+3\na.pl\n");
}

TEST_CASE("edit/1 passes any file name as text") {
  const std::string file = "it's $(touch made) `touch made`; \"*\".pl";
  CHECK(runEditing(file, "edit(old)", "").out == "+3\n" + file + "\n");
}

TEST_CASE("edit/1 loads and checks what was saved") {
  const RunResult result =
      runEditing("a.pl", "edit(old), old(X), write(X)",
                 "echo 'old(2). p :- nowhere.' >a.pl; touch -d 2001-01-01 a.pl");
  CHECK(result.out == "+3\na.pl\n2");
  CHECK(result.err ==
        "% reloaded a.pl\na.pl:1: warning: unknown predicate nowhere/0, called from p/0\n");
}

TEST_CASE("edit/1 says why it cannot") {
  CHECK(contains(runEditing("a.pl", "edit(old)", "", {"VISUAL=", "EDITOR="}).err, "EDITOR"));
  CHECK(contains(runEditing("a.pl", "edit(old)", "exit 3").err, "ended with status 3"));
  CHECK(contains(runEditing("a.pl", "edit(append/3)", "").err, "help/1"));
  CHECK(contains(runEditing("a.pl", "edit(absent)", "").err, "edit(file(Name))"));
  CHECK(contains(runEditing("a.pl", "assertz(new), edit(new)", "").err, "from a file"));
}

}  // namespace orrery::test
