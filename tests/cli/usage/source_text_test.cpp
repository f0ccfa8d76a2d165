// Source files as people save them, and terms read from standard input.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

// In Latin-1, so that each byte is a character's code.
const std::string kLatinProgram = "% Sj\xF6land\nname('Sj\xF6land').\nmain :-\n name(N), write(N).";

std::string widened(std::string_view latin, bool bigEndian) {
  std::string bytes = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char byte : latin)
    bytes += bigEndian ? std::string{'\0', byte} : std::string{byte, '\0'};
  return bytes;
}

std::string withLineEnds(std::string_view text, std::string_view ending) {
  std::string changed;
  for (const char& byte : text) changed += byte == '\n' ? ending : std::string_view(&byte, 1);
  return changed;
}

TEST_CASE("a program means the same however it was saved") {
  for (const std::string& saved :
       {kLatinProgram, kLatinProgram + "\x1A",
        "\xEF\xBB\xBF#!/usr/bin/env orrery\n" + kLatinProgram, withLineEnds(kLatinProgram, "\r\n"),
        withLineEnds(kLatinProgram, "\r"), widened(kLatinProgram, true),
        widened(withLineEnds(kLatinProgram, "\r\n"), false)}) {
    const RunResult result = runProgram(saved, {"-g", "main"});
    CHECK(result.out == "Sjöland");
    CHECK(result.err.empty());
  }
}

TEST_CASE("curly quotes are named, in UTF-8 and in Windows-1252") {
  for (const std::string_view program : {"a(\u2018x\u2019).", "a(\x91x\x92)."}) {
    const RunResult result = runProgram(program, {"-g", "true"});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "program.pl:1:3"));
    CHECK(contains(result.err, "curly single quote"));
  }
}

TEST_CASE("terms, characters and lines share standard input") {
  const RunResult result = runOrrery(
      {"-g", "read(T), get_char(C), read_line_to_string(user_input, L), read(E), writeq(T/C/L/E)"},
      {.input = "f(\n1).\nthe rest\r\n"});
  CHECK(result.out == "f(1)/'\\n'/'the rest'/end_of_file");
}

}  // namespace
}  // namespace orrery::test
