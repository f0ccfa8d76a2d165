// Moving about in a traced query. Each line is what the tracer shows, with the key that is pressed.
#include <doctest/doctest.h>

#include "tests/cli/support/terminal.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kTraced = R"(top(X) :-
    middle(X),
    X > 1.
middle(X) :-
    true,
    (   fail
    ;   leaf(X)
    ).
leaf(1).
leaf(2).
guarded(Xs) :-
    catch(findall(X, setup_call_cleanup(true, leaf(X), writeln(cleaned)), Xs), _, Xs = caught).
broken :- leaf(X), atom_length(X, _).
down(0) :- !, leaf(1).
down(N) :- M is N - 1, down(M).
)";

struct Tracing {
  ScratchFolder folder;
  std::string program = folder.write("traced.pl", kTraced);
  Terminal terminal{folder, {"-w", "2", "traced.pl"}};

  // Checks that this port is the next to be shown, and gives what was written before it.
  std::string at(const std::string& port, std::string_view keys) {
    std::string before = terminal.expect(port + " ? ");
    CHECK_FALSE(contains(before, " ? "));
    terminal.type(keys);
    return before;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Tracing, "g lists the ancestors with their places, and u goes up") {
  terminal.enter("spy(leaf/1), top(Top).");
  at("Call: (3) leaf(Top)", "g");
  CHECK(at("Call: (3) leaf(Top)", "u") ==
        "goals\n     (3) leaf(Top) at traced.pl:7\n     (2) middle(Top) at traced.pl:2\n"
        "     (1) top(Top)\n * ");
  at("Exit: (2) middle(1)", "u");
  at("Exit: (1) top(2)", "c");
  terminal.expect("Top = 2.");
}

TEST_CASE_FIXTURE(Tracing, "a long list of ancestors is cut short") {
  terminal.enter("spy(leaf/1), down(5000).");
  at("Call: (5002) leaf(1)", "g");
  CHECK(contains(at("Call: (5002) leaf(1)", "2g"), "down(18) at traced.pl:15\n     ... and 4,982"));
  CHECK(contains(at("Call: (5002) leaf(1)", "5000r"), "... and 5,000 more"));
  at("Call: (5000) down(1)", "n");
  terminal.expect("true");
}

TEST_CASE_FIXTURE(Tracing, "r starts a goal again from each port, with the same names") {
  terminal.enter("trace, leaf(_), middle(3).");
  at("Call: (1) leaf(_1)", "r");
  at("Call: (1) leaf(_1)", "s");
  at("Exit: (1) leaf(1)", "r");
  at("Call: (1) leaf(_1)", "c");
  at("Exit: (1) leaf(1)", "c");
  at("Call: (1) middle(3)", "s");
  at("Fail: (1) middle(3)", "r");
  at("Call: (1) middle(3)", "s");
  at("Fail: (1) middle(3)", "c");
  at("Redo: (1) leaf(1)", "r");
  at("Call: (1) leaf(_1)", "f");
  at("Fail: (1) leaf(_1)", "f");
  terminal.expect("false.");
}

TEST_CASE_FIXTURE(Tracing, "r goes back from an exception, and from a goal that left no choice") {
  terminal.enter("trace, leaf(2), broken.");
  at("Call: (1) leaf(2)", "c");
  at("Exit: (1) leaf(2)", "r");
  at("Call: (1) leaf(2)", "c");
  at("Exit: (1) leaf(2)", "c");
  at("Call: (1) broken", "s");
  terminal.expect("Exception: (1) broken raised error(type_error(atom, 1)");
  at("", "r");
  at("Call: (1) broken", "c");
  at("Call: (2) leaf(_1)", "7r");
  CHECK(contains(at("Call: (2) leaf(_1)", "1f"), "No goal is at depth 7"));
  at("Fail: (1) broken", "c");
  terminal.expect("false.");
}

TEST_CASE_FIXTURE(Tracing, "a retry passes catch/3, empties findall/3 and runs cleanups") {
  terminal.enter("spy(leaf/1), findall(Xs, ( Xs = first ; guarded(Xs) ), All).");
  at("Call: (6) leaf(_1)", "l");
  at("Exit: (6) leaf(1)", "l");
  at("Redo: (6) leaf(1)", "g");
  CHECK(contains(at("Redo: (6) leaf(1)", "2r"), "(6) leaf(1) at traced.pl:12\n"));
  CHECK(contains(at("Call: (2) guarded(Xs)", "n"), "cleaned\n"));
  terminal.expect("All = [first, [1, 2]].");
}

TEST_CASE_FIXTURE(Tracing, "f gives up what a goal has collected") {
  terminal.enter("spy(leaf/1), findall(N, ( aggregate_all(count, leaf(_), N) ; N = last ), All).");
  at("Call: (3) leaf(_1)", "l");
  at("Exit: (3) leaf(1)", "l");
  at("Redo: (3) leaf(1)", "2f");
  at("Fail: (2) aggregate_all(count, leaf(_1), N)", "n");
  terminal.expect("All = [last].");
}

TEST_CASE_FIXTURE(Tracing, "other keys write a goal, set a spy point, and list the keys") {
  terminal.enter("numlist(1, 30, _L), trace, length(_L, _), leaf(1), top(2).");
  terminal.expect("Call: (1) length([1, 2, ");
  at("", "w");
  terminal.expect("29, 30], _1)\n");
  at("", "?");
  CHECK(contains(at("", "h"), "retry this goal"));
  CHECK(contains(at("", "c"), "retry this goal"));
  at("", "c");
  at("   Call: (1) leaf(1)", "+");
  at(" * Call: (1) leaf(1)", "l");
  at(" * Exit: (1) leaf(1)", "l");
  at(" * Call: (3) leaf(2)", "-");
  at("   Call: (3) leaf(2)", "l");
  terminal.expect("true");
}

}  // namespace orrery::test
