#include "parser/reader.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace orrery::syntax {
namespace {

// One word for each node, in the tree's own order.
std::string postOrder(const SyntaxTree& tree) {
  std::string words;
  for (const Node& node : tree.nodes) {
    if (!words.empty()) words += ' ';
    switch (node.kind) {
      case NodeKind::Variable: words += tree.text(tree.variables[node.count].name); break;
      case NodeKind::Integer: words += std::to_string(node.integer); break;
      case NodeKind::Float: words += std::to_string(node.real); break;
      case NodeKind::List: words += "list"; break;
      default: words += tree.text(node.text);
    }
    if (node.count > 0 && node.kind != NodeKind::Variable)
      words += "/" + std::to_string(node.count);
  }
  return words;
}

// For each clause, its tree or the place of its error.
std::vector<std::string> readEvery(std::string_view text) {
  const Dialect dialect;
  Reader reader;
  Cursor cursor;
  std::vector<std::string> results;
  while (true) {
    const Outcome outcome = reader.read(dialect, text, cursor);
    if (outcome == Outcome::EndOfFile) return results;
    results.push_back(outcome == Outcome::Term ? postOrder(reader.tree())
                                               : std::to_string(reader.error().line) + ":" +
                                                     std::to_string(reader.error().column));
  }
}

SyntaxError errorIn(std::string_view text) {
  Reader reader;
  REQUIRE_FALSE(reader.readWhole(Dialect(), text));
  return reader.error();
}

using Results = std::vector<std::string>;

TEST_CASE("a tree is in post-order") {
  CHECK(readEvery("f(X, [1, 2|X]) :- a, b.") == Results{"X 1 2 X list/2 f/2 a b ,/2 :-/2"});
  CHECK(readEvery("'.'(a, []).") == Results{"a [] list/1"});
}

TEST_CASE("integers outside 64 bits stay digits") {
  CHECK(readEvery("-9223372036854775808. 9223372036854775808. -0x1ffffffffffffffff.") ==
        Results{"-9223372036854775808", "9223372036854775808/10", "-1ffffffffffffffff/16"});
}

TEST_CASE("variables are counted, however many there are") {
  std::string text = "f(_, _";
  for (int index = 0; index < 200; ++index) text += ", V" + std::to_string(index % 101);
  Reader reader;
  REQUIRE(reader.readWhole(Dialect(), text + ")"));
  const SyntaxTree& tree = reader.tree();
  CHECK(tree.variables.size() == 103);
  std::string singletons;
  for (const Variable& variable : tree.variables) {
    if (tree.isSingleton(variable)) singletons += tree.text(variable.name);
  }
  CHECK(singletons == "V99V100");
}

TEST_CASE("reading goes on at the clause after an error") {
  CHECK(readEvery("a b.\nok.\nf('x).\nok.\n'\\z. ' b.\nok.\n é ).\nlast") ==
        Results{"1:3", "ok", "3:3", "ok", "5:2", "ok", "7:4", "8:5"});
  CHECK(readEvery("ok.\n/* open. a.") == Results{"ok", "2:1"});
}

TEST_CASE("an error shows its line and a caret") {
  CHECK(errorIn("a :-\n\tb c.").describe("f.pl") ==
        "f.pl:2:4: syntax error: expected an operator or a full stop before `c`\n"
        "     b c.\n"
        "       ^");
  CHECK(errorIn("語語 c.").excerpt == "    語語 c.\n         ^");
  CHECK(errorIn("e\u0301 c.").excerpt == "    e\u0301 c.\n      ^");
  const std::string padding(500, ' ');
  const SyntaxError far = errorIn(padding + "a b" + padding + ".");
  CHECK(far.column == 503);
  CHECK(far.excerpt.size() < 240);
}

TEST_CASE("characters pasted from a web page are named") {
  CHECK(errorIn("a(\u2018b\u2019).").message.starts_with("curly single quote (U+2018)"));
  CHECK(errorIn("a(\u201Cb\u201D).").message.starts_with("curly double quote (U+201C)"));
  CHECK(errorIn("a :\u2013 b.").message.starts_with("typographic dash (U+2013)"));
  CHECK(errorIn("a(\xFF).").message == "the text is not valid UTF-8");
}

TEST_CASE("only a first line may start with #!") {
  CHECK(readEvery("#!/usr/bin/env orrery\na.\n#!b\n.") == Results{"a", "3:2"});
}

TEST_CASE("no prefix of a clause is taken for a clause") {
  const std::string text =
      "f('a. b', \"c. \", 0'., 0''', 1.5e3, =.. , 'x\\\n. y') /* . */ % .\n.\n";
  const Dialect dialect;
  Reader reader;
  for (std::size_t size = 0; size < text.size(); ++size) {
    Cursor cursor;
    CAPTURE(size);
    CHECK(reader.read(dialect, text.substr(0, size), cursor, Ending::MoreMayFollow) ==
          Outcome::Incomplete);
    CHECK(cursor.offset == 0);
  }
  Cursor cursor;
  CHECK(reader.read(dialect, text, cursor, Ending::MoreMayFollow) == Outcome::Term);
  CHECK(cursor.offset == text.size() - 1);
  CHECK(cursor.line == 3);
}

TEST_CASE("a prompt can tell whether a clause is finished") {
  CHECK(completenessOf("  % nothing\n") == Completeness::Blank);
  CHECK(completenessOf("a :- b,") == Completeness::Partial);
  CHECK(completenessOf("a /* b. ") == Completeness::Partial);
  CHECK(completenessOf("X = 'a. b'") == Completeness::Partial);
  CHECK(completenessOf("a.") == Completeness::Complete);
  CHECK(completenessOf("a b). % wrong, but finished") == Completeness::Complete);
}

TEST_CASE("a copy of the operator table is its own") {
  const OperatorTable original;
  OperatorTable copy = original;
  copy.define("likes", 700, Specifier::Xfx);
  copy.define("+", 0, Specifier::Yfx);
  CHECK(copy.find("likes").infix.priority == 700);
  CHECK(copy.find("+").infix.priority == 0);
  CHECK_FALSE(original.find("likes").any());
  CHECK(original.find("+").infix.priority == 500);
}

}  // namespace
}  // namespace orrery::syntax
